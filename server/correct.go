package server

import (
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/kb"
	"precedent/server/auth"
	"precedent/server/view"
)

// maxResolution keeps a resolution well within what GitHub allows a comment.
const maxResolution = 32 << 10

// correctCase sets a case's resolution. An empty one restores what was mined.
func (s *Server) correctCase(c echo.Context, viewer auth.Viewer) error {
	text := typed(c, "resolution")
	if len(text) > maxResolution {
		return refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("A resolution may have at most %d KB. Go back and shorten it.", maxResolution>>10))
	}
	return s.amend(c, viewer, func(correction *kb.Correction) { correction.Resolution, correction.URL = text, "" })
}

func (s *Server) hideCase(c echo.Context, viewer auth.Viewer) error {
	return s.amend(c, viewer, func(correction *kb.Correction) { correction.Hidden = c.FormValue("hidden") == "true" })
}

// amend changes the addressed thread's correction, and returns to its page.
func (s *Server) amend(c echo.Context, viewer auth.Viewer, change func(*kb.Correction)) error {
	thread, err := s.addressedThread(c, viewer)
	if err != nil {
		return err
	}
	if !viewer.Triage.Contains(thread.RepoID) {
		return errNoRight
	}
	correction := thread.Correction
	change(&correction)
	correction.By, correction.At = viewer.Login, time.Now()
	if err := s.Store.Correct(c.Request().Context(), thread.Ref, correction); err != nil {
		return err
	}
	s.Log.Info("case corrected", "case", thread.Ref, "by", viewer.Login, "hidden", correction.Hidden)
	return c.Redirect(http.StatusSeeOther, view.CasePath(thread.Ref))
}
