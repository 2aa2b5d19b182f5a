package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"precedent/app"
	"precedent/kb"
	"precedent/server/auth"
	"precedent/server/view"
)

type decisionPage struct {
	*kb.Decision

	Report    string
	Withheld  bool // the comment quotes what the viewer cannot see
	MayReview bool
}

var decisionTemplate = view.Page[decisionPage]("decision")

func (s *Server) showDecision(c echo.Context, viewer auth.Viewer) error {
	decision, err := s.addressedDecision(c, viewer)
	if err != nil {
		return err
	}
	thread, err := s.Store.Thread(c.Request().Context(), decision.ThreadID)
	if err != nil {
		return err
	}
	visible, err := s.reposIn(c.Request().Context(), viewer.Read)
	if err != nil {
		return err
	}
	page := decisionPage{Decision: decision, Report: thread.Body, MayReview: viewer.Triage.Contains(decision.RepoID)}
	// A quoted repository may have turned private, and the App not have heard yet.
	page.Withheld = !viewer.Read.All && slices.ContainsFunc(decision.Citations, func(quoted kb.Citation) bool {
		return quoted.Number != 0 && !slices.ContainsFunc(visible, func(r kb.Repo) bool { return r.GitHubID == quoted.Source })
	})
	if page.Withheld {
		decision.Comment, page.MayReview = "", false
	}
	return render(c, http.StatusOK, decisionTemplate, decision.Title, page)
}

func (s *Server) addressedDecision(c echo.Context, viewer auth.Viewer) (*kb.Decision, error) {
	decision, err := s.Store.Decision(c.Request().Context(), integer(c.Param("id")))
	if err == nil && !viewer.Member.Contains(decision.RepoID) {
		return nil, errNotFound
	}
	return decision, err
}

func (s *Server) approve(c echo.Context, viewer auth.Viewer) error {
	return s.review(c, viewer, (*app.App).Approve)
}

func (s *Server) reject(c echo.Context, viewer auth.Viewer) error {
	return s.review(c, viewer, (*app.App).Reject)
}

func (s *Server) review(c echo.Context, viewer auth.Viewer, answer func(*app.App, context.Context, kb.Scope, app.Review) error) error {
	decision, err := s.addressedDecision(c, viewer)
	if err != nil {
		return err
	}
	if !viewer.Triage.Contains(decision.RepoID) {
		return errNoRight
	}
	conn := s.connection.Load()
	if conn == nil {
		return errNoApp
	}
	err = answer(conn.app, c.Request().Context(), viewer.Triage, app.Review{
		Decision: decision.ID, Revision: integer(c.FormValue("revision")), By: viewer.Login, Comment: typed(c, "comment"),
	})
	switch {
	case errors.Is(err, kb.ErrStale):
		return refuse(http.StatusConflict, "The report changed, or someone else reviewed it, while you were looking. Go back and reload it.")
	case errors.Is(err, app.ErrTooLong):
		return refuse(http.StatusRequestEntityTooLarge, "Go back and shorten it: "+err.Error()+".")
	case err != nil:
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/activity?show=review")
}

// integer reads an id or a revision. Anything else is zero, which names none.
func integer(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0
	}
	return n
}
