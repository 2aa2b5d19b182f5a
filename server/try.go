package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/app/gh"
	"precedent/kb"
	"precedent/matcher"
	"precedent/server/auth"
	"precedent/server/view"
)

// A trial is a report to diagnose without posting: a named thread, or text.
type trial struct {
	Issue string `json:"issue"`
	Title string `json:"title"`
	Body  string `json:"body"`
	Repo  string `json:"repo"`
}

type tryPage struct {
	trial

	Repos     []kb.Repo
	Problem   string // why there is no diagnosis
	Diagnosis *matcher.Diagnosis
}

var tryTemplate = view.Page[tryPage]("try")

func (s *Server) showTry(c echo.Context, viewer auth.Viewer) error {
	ctx := c.Request().Context()
	repos, err := s.reposIn(ctx, viewer.Read)
	if err != nil {
		return err
	}
	page, status := tryPage{Repos: repos, trial: trial{
		Issue: typed(c, "issue"), Title: typed(c, "title"), Body: typed(c, "body"), Repo: typed(c, "repo"),
	}}, http.StatusOK
	if page.trial != (trial{}) || c.Request().Method == http.MethodPost {
		page.Diagnosis, err = s.try(ctx, page.trial, viewer)
	}
	if r, ok := errors.AsType[*refusal](err); ok {
		page.Problem, status = r.Message, r.Status
	} else if err != nil {
		return err
	}
	return render(c, status, tryTemplate, "Try a report", page)
}

// try diagnoses as the App would, but from no more than the viewer may see.
func (s *Server) try(ctx context.Context, t trial, viewer auth.Viewer) (*matcher.Diagnosis, error) {
	thread, err := s.trialThread(ctx, t, viewer)
	if errors.Is(err, kb.ErrNotFound) {
		return nil, refuse(http.StatusNotFound, fmt.Sprintf("%.200s was not found, or is not yours to see. You can paste the report instead.", t.Issue+t.Repo))
	}
	if err != nil {
		return nil, err
	}
	query := matcher.Query{Thread: thread, Scope: viewer.Read, Explain: true}
	if conn := s.connection.Load(); conn != nil && thread.RepoID != 0 {
		return conn.app.Simulate(ctx, query)
	}
	return s.Matcher.Diagnose(ctx, query)
}

func (s *Server) trialThread(ctx context.Context, t trial, viewer auth.Viewer) (*kb.Thread, error) {
	if t.Issue != "" {
		refs := kb.Mentions(t.Issue, "")
		if len(refs) != 1 || refs[0].Repo == "" || t != (trial{Issue: t.Issue}) {
			return nil, refuse(http.StatusBadRequest, "Name one issue, as owner/name#12 or by its address, and give nothing else.")
		}
		return s.namedThread(ctx, refs[0], viewer)
	}
	if strings.TrimSpace(t.Title+t.Body) == "" {
		return nil, refuse(http.StatusBadRequest, "Give a report's title or body, or name an issue.")
	}
	thread := &kb.Thread{Kind: kb.Issue, Title: t.Title, Body: t.Body, CreatedAt: time.Now()}
	if t.Repo == "" {
		return thread, nil
	}
	repo, err := s.visibleRepo(ctx, t.Repo, viewer.Read)
	thread.RepoID, thread.Ref.Repo = repo.ID, repo.Name
	return thread, err
}

// namedThread returns the stored thread, or else fetches it with the viewer's own
// token, which leaves it to GitHub whether they may see it.
func (s *Server) namedThread(ctx context.Context, ref kb.Ref, viewer auth.Viewer) (*kb.Thread, error) {
	thread, err := s.visibleThread(ctx, ref, viewer.Read)
	if !errors.Is(err, kb.ErrNotFound) || viewer.GitHub == nil {
		return thread, err
	}
	if thread, err = viewer.GitHub.Thread(ctx, ref, ""); gh.Permanent(err) {
		return nil, kb.ErrNotFound
	} else if err != nil {
		return nil, &auth.GitHubError{Err: err}
	}
	repo, err := s.visibleRepo(ctx, ref.Repo, viewer.Read)
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return nil, err
	}
	thread.RepoID = repo.ID
	return thread, nil
}

// visibleRepo returns a repository, or [kb.ErrNotFound] if it is out of scope.
func (s *Server) visibleRepo(ctx context.Context, name string, scope kb.Scope) (kb.Repo, error) {
	repo, err := s.Store.RepoByName(ctx, name)
	if err == nil && !scope.Contains(repo.ID) {
		return kb.Repo{}, kb.ErrNotFound
	}
	return repo, err
}

func (s *Server) reposIn(ctx context.Context, scope kb.Scope) ([]kb.Repo, error) {
	repos, err := s.Store.Repos(ctx)
	return slices.DeleteFunc(repos, func(r kb.Repo) bool { return !scope.Contains(r.ID) }), err
}
