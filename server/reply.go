package server

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/kb"
	"precedent/server/auth"
	"precedent/server/view"
)

// visitKey is where guard leaves a visit, for the frame around the page.
const visitKey = "visit"

type visit struct {
	login    string
	indexing bool
}

// render sends a page.
func render[T any](c echo.Context, status int, template view.Template[T], title string, content T) error {
	visitor, known := c.Get(visitKey).(visit)
	section, _, _ := strings.Cut(strings.TrimPrefix(c.Path(), "/"), "/")
	page, err := template.Render(view.Frame{
		Title: title, Section: "/" + section, Nav: known, Login: visitor.login, Indexing: visitor.indexing,
	}, content)
	if err != nil {
		return err
	}
	return c.HTMLBlob(status, page)
}

func sendAsset(c echo.Context) error {
	data, err := view.Asset(c.Param("name"))
	if err != nil {
		return errNotFound
	}
	c.Response().Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	return c.Blob(http.StatusOK, mime.TypeByExtension(path.Ext(c.Param("name"))), data)
}

// A refusal is an error whose message is meant for the visitor. Any other error
// is logged, and the visitor is told only that there was one.
type refusal struct {
	Status  int    `json:"-"`
	Message string `json:"error"`
}

func refuse(status int, message string) *refusal { return &refusal{status, message} }

func (r *refusal) Error() string { return r.Message }

// Title heads the error page.
func (r *refusal) Title() string { return http.StatusText(r.Status) }

// errNotFound is also the answer for what the visitor may not see, so that they
// cannot learn whether it exists.
var errNotFound = refuse(http.StatusNotFound, "There is nothing here, or it is in a repository that you cannot see.")

// unreadable is the error for a request whose body or query could not be read.
func unreadable(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return err
	}
	return refuse(http.StatusBadRequest, "The request could not be read: "+err.Error())
}

// explain puts an error in the visitor's terms.
func explain(err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("The request is larger than the limit of %d MB.", e.Limit>>20))
	}
	if _, ok := errors.AsType[*auth.GitHubError](err); ok {
		return refuse(http.StatusBadGateway, "GitHub could not be asked what you may see. Try again in a minute.")
	}
	if errors.Is(err, kb.ErrNotFound) || errors.Is(err, echo.ErrNotFound) {
		return errNotFound
	}
	if e, ok := errors.AsType[*echo.HTTPError](err); ok {
		return refuse(e.Code, http.StatusText(e.Code)+".")
	}
	return refuse(http.StatusInternalServerError, "Something went wrong on the server. Its log has the cause.")
}

var errorTemplate = view.Page[*refusal]("error")

// sendError answers in the form that the route speaks.
func (s *Server) sendError(cause error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	r := explain(cause)
	if r.Status >= http.StatusInternalServerError && !errors.Is(cause, r) && !errors.Is(cause, context.Canceled) {
		// The route, not the address, which may hold a token or a pasted secret.
		s.Log.Error("request failed", "method", c.Request().Method, "route", c.Path(), "error", cause)
	}
	var err error
	switch {
	case isAPI(c):
		err = c.JSON(r.Status, r)
	case strings.Contains(c.Request().Header.Get("Accept"), "text/html"):
		err = render(c, r.Status, errorTemplate, r.Title(), r)
	default:
		err = c.String(r.Status, r.Message+"\n")
	}
	if err != nil {
		s.Log.Debug("sending an error failed", "error", err)
	}
}

func isAPI(c echo.Context) bool { return strings.HasPrefix(c.Request().URL.Path, "/api/") }
