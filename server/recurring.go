package server

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/indexer/search"
	"precedent/server/auth"
	"precedent/server/view"
)

type recurringPage struct {
	Lists    []view.Link
	Problems []search.Problem
	About    string
}

var recurringTemplate = view.Page[recurringPage]("recurring")

func (s *Server) showRecurring(c echo.Context, viewer auth.Viewer) error {
	found, err := s.Index.Recurring(c.Request().Context(), viewer.Read, time.Now())
	if err != nil {
		return err
	}
	var page recurringPage
	for _, list := range []struct {
		key, name, about string
		problems         []search.Problem
	}{
		{"", "Most reported", "The errors that the most threads report.", found.MostReported},
		{"rising", "Rising", "Errors reported more often since their repository's latest release.", found.Rising},
		{"unanswered", "Unanswered", "Errors that keep being reported, and are resolved nowhere.", found.Unanswered},
	} {
		chosen := c.QueryParam("show") == list.key
		page.Lists = append(page.Lists, view.Link{Text: list.name, URL: "/recurring?show=" + list.key, Current: chosen})
		if chosen {
			page.Problems, page.About = list.problems, list.about
		}
	}
	if page.About == "" {
		return errNotFound
	}
	return render(c, http.StatusOK, recurringTemplate, "Recurring problems", page)
}
