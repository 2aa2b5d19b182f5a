package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"precedent/app/config"
	"precedent/app/history"
	"precedent/app/triage"
	"precedent/kb"
	"precedent/matcher"
)

// This file is the App as the web UI sees it. Each call is given the scope in
// which its user has the right, and finds nothing outside it. Decisions are read
// from the store.

// A Review is a maintainer's answer to a pending decision.
type Review = triage.Review

// ErrTooLong is returned for an edited comment that GitHub would refuse.
var ErrTooLong = triage.ErrTooLong

// Approve has a pending decision carried out. It fails with [kb.ErrStale] if that
// is no longer the one that the reviewer saw.
func (a *App) Approve(ctx context.Context, scope kb.Scope, r Review) error {
	return a.desk.Approve(ctx, scope, r)
}

// Reject drops a pending decision. It fails as Approve does.
func (a *App) Reject(ctx context.Context, scope kb.Scope, r Review) error {
	return a.desk.Reject(ctx, scope, r)
}

// Simulate diagnoses a report under the settings of the repository that its RepoID
// names, from no more than the query's scope. It writes nothing.
func (a *App) Simulate(ctx context.Context, query matcher.Query) (*matcher.Diagnosis, error) {
	return a.desk.Simulate(ctx, query)
}

// A Status is how the App is getting on in a repository.
type Status struct {
	Installation kb.Installation // zero unless the App is installed there
	Sync         history.Progress
	Ready        bool // its history has been fetched and learned from

	Mode config.Mode // in force
	// Settings has the file in force, unless that is private to another
	// repository, and what is wrong with the present one.
	Settings kb.Settings
	// Unavailable are the sources that it names and that GitHub does not show as public.
	Unavailable []string
}

// Status returns a repository's status.
func (a *App) Status(ctx context.Context, repo kb.Repo) (*Status, error) {
	setup, err := a.roster.Setup(ctx, repo)
	if err != nil {
		return nil, err
	}
	s := &Status{Mode: setup.Config.Mode, Settings: setup.Settings}
	if len(setup.Settings.Sources) < len(setup.Config.Sources) && setup.Settings.Text != "" {
		s.Unavailable = slices.DeleteFunc(slices.Clone(setup.Config.Sources), func(name string) bool {
			return slices.ContainsFunc(setup.Settings.Sources, func(found string) bool { return strings.EqualFold(found, name) })
		})
	}
	if s.Sync, err = a.history.Progress(ctx, repo.ID); err != nil {
		return nil, err
	}
	watch, err := a.store.Watch(ctx, repo.GitHubID)
	if s.Ready = watch.Ready; err == nil {
		s.Installation, err = a.store.Installation(ctx, repo.Installation)
	}
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return nil, err
	}
	return s, nil
}
