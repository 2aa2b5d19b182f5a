package server

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/indexer/search"
	"precedent/server/auth"
)

//go:embed openapi.yaml
var openAPI []byte

func sendOpenAPI(c echo.Context, _ auth.Viewer) error {
	return c.Blob(http.StatusOK, "application/yaml", openAPI)
}

func (s *Server) apiSearch(c echo.Context, viewer auth.Viewer) error {
	_, results, err := s.search(c, viewer)
	if refused, ok := errors.AsType[search.QueryError](err); ok {
		return refuse(http.StatusBadRequest, refused.Error())
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, results)
}

func (s *Server) apiCase(c echo.Context, viewer auth.Viewer) error {
	file, err := s.addressedCase(c, viewer)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, file)
}

func (s *Server) apiDiagnose(c echo.Context, viewer auth.Viewer) error {
	body, err := readBody(c, maxRequest)
	if err != nil {
		return err
	}
	var request trial
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return unreadable(err)
	}
	if decoder.More() {
		return refuse(http.StatusBadRequest, "Send one report a request.")
	}
	diagnosis, err := s.try(c.Request().Context(), request, viewer)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, diagnosis)
}
