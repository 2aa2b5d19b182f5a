package server

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/app"
	"precedent/kb"
	"precedent/server/auth"
	"precedent/server/view"
)

type repositoriesPage struct {
	Local  bool
	Repos  []repository
	Failed []app.FailedJob
	Triage kb.Scope // where the viewer may retry a job
}

type repository struct {
	kb.Repo

	Posts  int
	Status *app.Status // nil unless the App is installed on it
}

var repositoriesTemplate = view.Page[repositoriesPage]("repositories")

func (s *Server) showRepositories(c echo.Context, viewer auth.Viewer) error {
	ctx := c.Request().Context()
	repos, err := s.reposIn(ctx, viewer.Read)
	if err != nil {
		return err
	}
	page := repositoriesPage{Local: viewer.Read.All, Repos: make([]repository, len(repos)), Triage: viewer.Triage}
	for i, repo := range repos {
		if page.Repos[i], err = s.describe(ctx, repo, viewer); err != nil {
			return err
		}
	}
	if conn := s.connection.Load(); conn != nil {
		if page.Failed, err = conn.app.FailedJobs(ctx, viewer.Member); err != nil {
			return err
		}
	}
	return render(c, http.StatusOK, repositoriesTemplate, "Repositories", page)
}

func (s *Server) describe(ctx context.Context, repo kb.Repo, viewer auth.Viewer) (repository, error) {
	stats, err := s.Store.RepoStats(ctx, repo.ID)
	described := repository{Repo: repo, Posts: stats.Posts}
	if conn := s.connection.Load(); err == nil && conn != nil && viewer.Member.Contains(repo.ID) {
		described.Status, err = conn.app.Status(ctx, repo)
	}
	return described, err
}

func (s *Server) retryJob(c echo.Context, viewer auth.Viewer) error {
	conn := s.connection.Load()
	if conn == nil {
		return errNoApp
	}
	if err := conn.app.RetryJob(c.Request().Context(), viewer.Triage, integer(c.Param("id"))); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/repositories")
}
