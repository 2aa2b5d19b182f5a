package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/indexer/cases"
	"precedent/indexer/report"
	"precedent/indexer/search"
	"precedent/kb"
	"precedent/matcher"
	"precedent/server/auth"
	"precedent/server/view"
)

// A caseFile is all that one viewer may know of a case. It is the Case page's
// content, and the API's reply.
type caseFile struct {
	threadLink
	thread *kb.Thread

	Canonical   *threadLink         `json:"canonical,omitempty"` // of a duplicate or a backport
	Hidden      bool                `json:"hidden"`
	Labels      []string            `json:"labels,omitempty"`
	Body        string              `json:"body"`
	Resolution  kb.Resolution       `json:"resolution"`
	FixedIn     []string            `json:"fixed_in,omitempty"`
	Fixes       []threadLink        `json:"fixes,omitempty"`
	Duplicates  []threadLink        `json:"duplicates,omitempty"`
	Errors      []string            `json:"errors,omitempty"`
	Versions    []report.Version    `json:"versions,omitempty"`
	Environment report.Environment  `json:"environment"`
	Similar     []matcher.Match     `json:"similar,omitempty"`
	Recurrences *search.Recurrences `json:"recurrences"`
}

type threadLink struct {
	Ref       kb.Ref    `json:"ref"`
	Kind      kb.Kind   `json:"kind"`
	Title     string    `json:"title"`
	URL       string    `json:"url"`
	Closed    bool      `json:"closed"`
	CreatedAt time.Time `json:"created_at"`
}

func linkTo(t *kb.Thread) threadLink {
	return threadLink{t.Ref, t.Kind, t.Title, t.URL, t.Closed(), t.CreatedAt}
}

type casePage struct {
	*caseFile

	Author      string
	Replies     []kb.Comment // by people
	MoreReplies int
	Entry       string // the case as a playbook entry; empty if it would make none
	MayChange   bool
}

const maxReplies = 50

var caseTemplate = view.Page[casePage]("case")

func (s *Server) showCase(c echo.Context, viewer auth.Viewer) error {
	file, err := s.addressedCase(c, viewer)
	if err != nil {
		return err
	}
	entry, err := playbookEntry(file)
	if err != nil {
		return err
	}
	thread := file.thread
	replies := slices.DeleteFunc(slices.Clone(thread.Comments), cases.Automated)
	shown := min(len(replies), maxReplies)
	page := casePage{
		caseFile: file, Author: thread.Author.Login, Replies: replies[:shown], MoreReplies: len(replies) - shown,
		Entry: entry, MayChange: viewer.Triage.Contains(thread.RepoID),
	}
	return render(c, http.StatusOK, caseTemplate, thread.Title, page)
}

// addressedThread returns the thread that the route's parameters name.
func (s *Server) addressedThread(c echo.Context, viewer auth.Viewer) (*kb.Thread, error) {
	repo, escapeErr := url.PathUnescape(c.Param("owner") + "/" + c.Param("name"))
	number, numberErr := strconv.Atoi(c.Param("number"))
	if escapeErr != nil || numberErr != nil {
		return nil, errNotFound
	}
	return s.visibleThread(c.Request().Context(), kb.Ref{Repo: repo, Number: number}, viewer.Read)
}

// visibleThread returns a thread, or [kb.ErrNotFound] if it is out of scope.
func (s *Server) visibleThread(ctx context.Context, ref kb.Ref, scope kb.Scope) (*kb.Thread, error) {
	thread, err := s.Store.ThreadByRef(ctx, ref)
	if err == nil && !scope.Contains(thread.RepoID) {
		return nil, kb.ErrNotFound
	}
	return thread, err
}

func (s *Server) addressedCase(c echo.Context, viewer auth.Viewer) (*caseFile, error) {
	thread, err := s.addressedThread(c, viewer)
	if err != nil {
		return nil, err
	}
	return s.openCase(c.Request().Context(), thread, viewer.Read)
}

func (s *Server) openCase(ctx context.Context, thread *kb.Thread, scope kb.Scope) (*caseFile, error) {
	mined, err := s.Index.Miner().Case(ctx, thread, time.Time{})
	if err != nil {
		return nil, err
	}
	if !scope.Contains(mined.Thread.RepoID) {
		mined = &kb.Case{Thread: thread, Resolution: kb.Resolution{Grade: kb.Unresolved}}
	}
	today := *thread
	today.CreatedAt = time.Now() // so that later threads count as similar too
	read, err := s.Matcher.Diagnose(ctx, matcher.Query{Thread: &today, Scope: scope})
	if err != nil {
		return nil, err
	}
	file := &caseFile{
		threadLink: linkTo(thread), thread: thread, Hidden: thread.Correction.Hidden, Labels: thread.Labels, Body: thread.Body,
		Resolution: mined.Resolution, FixedIn: mined.FixedIn,
		Errors: read.Errors, Versions: read.Versions, Environment: read.Environment, Similar: similar(read.Matches, mined),
	}
	if mined.Thread.ID != thread.ID {
		file.Canonical = new(linkTo(mined.Thread))
	}
	if file.Fixes, err = s.links(ctx, mined.Fixes, scope); err != nil {
		return nil, err
	}
	if file.Duplicates, err = s.links(ctx, mined.Duplicates, scope); err != nil {
		return nil, err
	}
	file.Recurrences, err = s.Index.Recurrences(ctx, scope, mined)
	return file, err
}

const maxSimilar = 5

// similar returns the best matches that are not part of the case itself.
func similar(matches []matcher.Match, c *kb.Case) []matcher.Match {
	matches = slices.DeleteFunc(matches, func(m matcher.Match) bool {
		ref, err := kb.ParseRef(m.Ref)
		return err == nil && (ref.Is(c.Thread.Ref) || slices.ContainsFunc(c.Duplicates, ref.Is))
	})
	slices.SortStableFunc(matches, func(a, b matcher.Match) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return matches[:min(len(matches), maxSimilar)]
}

// links describes those of the threads that are stored and in scope.
func (s *Server) links(ctx context.Context, refs []kb.Ref, scope kb.Scope) ([]threadLink, error) {
	var links []threadLink
	for _, ref := range refs {
		thread, err := s.visibleThread(ctx, ref, scope)
		if errors.Is(err, kb.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		links = append(links, linkTo(thread))
	}
	return links, nil
}
