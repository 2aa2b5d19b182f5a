// Package history copies a repository from GitHub into the store.
//
// A pass goes through the repository's listings one page, or step, at a time.
// The first pass fetches everything, and each later one sweeps up what has
// changed. The place is saved after a page is stored, and storing a page twice
// is harmless, so a pass may be interrupted anywhere.
package history

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"precedent/app/gh"
	"precedent/kb"
)

// overlap is how far a sweep reaches back into the pass before it. It covers a
// clock that is ahead of GitHub's, and changes that are listed late.
const overlap = 5 * time.Minute

// A Syncer fetches repositories. Only one caller at a time should step through
// any one of them; a second would waste requests.
type Syncer struct {
	store *kb.Store
}

// New returns a Syncer that keeps threads, and its place, in the store.
func New(store *kb.Store) *Syncer { return &Syncer{store: store} }

// Progress is how far a repository's fetching has come.
type Progress struct {
	Running  bool      // a pass has begun and not ended
	Stage    string    // what it is fetching, such as "issues"
	Fetched  int       // about how many of those so far
	SyncedAt time.Time // when the last pass ended; zero until the first has
	Skipped  []string  // what the latest pass left out, and why
}

// A state is all that is kept between steps.
type state struct {
	Progress

	StartedAt time.Time
	At        gh.Position
	Since     map[string]time.Time // by stage: older changes are stored
	Disabled  []string             // stages for features that the repository has off
}

// Track returns the store's record of a repository, adding one if it is new, and
// leaving it with its installation if it is not.
func (s *Syncer) Track(ctx context.Context, found gh.Repo) (kb.Repo, error) {
	repos, err := s.store.Repos(ctx)
	if err != nil {
		return kb.Repo{}, err
	}
	var installation int64
	if i := slices.IndexFunc(repos, func(r kb.Repo) bool { return r.GitHubID == found.ID }); i >= 0 {
		installation = repos[i].Installation
	}
	return s.store.PutRepo(ctx, found.Stored(installation))
}

// Progress returns how far the repository has come.
func (s *Syncer) Progress(ctx context.Context, id kb.RepoID) (Progress, error) {
	st, err := s.load(ctx, id)
	return st.Progress, err
}

// Step fetches and stores one page, beginning a pass unless one is running. Call
// it again while the result is Running.
//
// It leaves a tenth of the rate limit to more urgent work, and fails with a
// [gh.RateLimitError] rather than use that.
func (s *Syncer) Step(ctx context.Context, client *gh.Client, id kb.RepoID) (Progress, error) {
	st, err := s.load(ctx, id)
	if err != nil {
		return Progress{}, err
	}
	before := st.Progress
	repo, err := s.store.Repo(ctx, id)
	if err != nil {
		return before, err
	}
	if err := client.Spare(); err != nil {
		return before, err
	}
	step := &step{store: s.store, client: client, repo: repo, state: &st}
	if st.Running {
		err = step.page(ctx)
	} else {
		err = step.begin(ctx)
	}
	if errors.Is(err, gh.ErrRejected) && st.At.Next != "" {
		// GitHub no longer takes its own cursor. The next step lists afresh.
		st.At.Next = ""
		return before, errors.Join(err, s.save(ctx, id, st))
	}
	if err != nil {
		return before, err
	}
	return st.Progress, s.save(ctx, id, st)
}

func (s *Syncer) load(ctx context.Context, id kb.RepoID) (state, error) {
	st := state{Since: map[string]time.Time{}}
	data, err := s.store.SyncState(ctx, id)
	if errors.Is(err, kb.ErrNotFound) {
		return st, nil
	}
	if err != nil {
		return st, err
	}
	return st, json.Unmarshal(data, &st)
}

func (s *Syncer) save(ctx context.Context, id kb.RepoID, st state) error {
	data, err := json.Marshal(st)
	if err != nil {
		return err
	}
	return s.store.PutSyncState(ctx, id, data)
}

// A step is one page of one repository.
type step struct {
	*state

	store  *kb.Store
	client *gh.Client
	repo   kb.Repo
}

// begin starts a pass, having brought the repository's name and visibility up to date.
func (s *step) begin(ctx context.Context) error {
	current, err := s.describe(ctx)
	if err != nil {
		return err
	}
	s.Running, s.StartedAt, s.Skipped, s.Disabled = true, time.Now(), nil, nil
	if !current.HasIssues {
		s.Disabled = append(s.Disabled, issues)
	}
	if !current.HasDiscussions {
		s.Disabled = append(s.Disabled, discussions)
	}
	s.enter(0)
	return nil
}

func (s *step) describe(ctx context.Context) (current gh.Repo, err error) {
	if s.repo.GitHubID == 0 {
		current, err = s.client.Repo(ctx, s.repo.Name)
	} else {
		current, err = s.client.RepoByID(ctx, s.repo.GitHubID)
	}
	updated := s.repo
	if err == nil {
		updated.Name, updated.GitHubID, updated.Public = current.Name, current.ID, current.Public
	} else if errors.Is(err, gh.ErrNotFound) {
		updated.Public = false // or anyone could have seen it
	}
	if s.repo.Public && !updated.Public {
		if err := s.store.Seclude(ctx, s.repo.GitHubID); err != nil {
			return current, err
		}
	}
	if updated != s.repo {
		_, putErr := s.store.PutRepo(ctx, updated)
		err = errors.Join(err, putErr)
	}
	return current, err
}

// page does the next page of the current stage.
func (s *step) page(ctx context.Context) error {
	i := slices.IndexFunc(stages, func(st stage) bool { return st.name == s.Stage })
	if i < 0 {
		return s.begin(ctx)
	}
	fetched, next, err := stages[i].fetch(s, ctx)
	denied, isDenied := errors.AsType[*gh.PermissionError](err)
	switch {
	case isDenied:
		s.Skipped = append(s.Skipped, fmt.Sprintf("%s: %v", s.Stage, denied))
	case errors.Is(err, gh.ErrNotFound), errors.Is(err, gh.ErrGone):
		// So GitHub answers for a feature that is off, and for some missing permissions.
		if _, err := s.describe(ctx); err != nil {
			return err // it is the whole repository that has gone
		}
		s.Skipped = append(s.Skipped, s.Stage+": turned off, or a permission is missing")
	case err != nil:
		return err
	case next != nil:
		s.Fetched, s.At = s.Fetched+fetched, *next
		return nil
	default:
		if stages[i].commented && !s.sweeping() {
			delete(s.Since, comments) // any fetched earlier had no thread to go to
		}
		s.Since[s.Stage] = s.StartedAt.Add(-overlap)
	}
	s.enter(i + 1)
	return nil
}

// sweeping reports whether the stage has been through everything before.
func (s *step) sweeping() bool { return !s.Since[s.Stage].IsZero() }

// enter moves to the first enabled stage from i on, or ends the pass.
func (st *state) enter(i int) {
	for _, next := range stages[i:] {
		if !slices.Contains(st.Disabled, next.name) {
			st.Stage, st.Fetched, st.At = next.name, 0, gh.Position{Since: st.Since[next.name]}
			return
		}
	}
	st.Progress, st.At = Progress{SyncedAt: time.Now(), Skipped: st.Skipped}, gh.Position{}
}
