package history

import (
	"context"
	"errors"

	"precedent/app/gh"
	"precedent/kb"
)

// A stage is one listing. Its fetch stores a page, and returns how many items
// that had and where the next begins, which is nil after the last.
type stage struct {
	name      string
	fetch     func(*step, context.Context) (int, *gh.Position, error)
	commented bool // its threads' comments come in the comments stage
}

const (
	issues      = "issues"
	comments    = "comments"
	discussions = "discussions"
)

// stages are in order. Comments are listed for the whole repository, a hundred
// to a request, and so must come after the threads that they belong to.
var stages = []stage{
	{name: "releases", fetch: (*step).releases},
	{name: issues, fetch: (*step).issues, commented: true},
	{name: "pull requests", fetch: (*step).pulls, commented: true},
	{name: comments, fetch: (*step).comments},
	{name: discussions, fetch: (*step).discussions},
}

func (s *step) releases(ctx context.Context) (int, *gh.Position, error) {
	page, err := s.client.Releases(ctx, s.repo.Name, s.At)
	if err != nil {
		return 0, nil, err
	}
	return len(page.Items), page.Next, s.store.PutReleases(ctx, s.repo.ID, page.Items...)
}

func (s *step) issues(ctx context.Context) (int, *gh.Position, error) {
	page, err := s.client.Issues(ctx, s.repo.Name, s.At)
	if err != nil {
		return 0, nil, err
	}
	var heads, whole []*kb.Thread
	for _, listed := range page.Items {
		stored, err := s.stored(ctx, listed.Thread)
		if err != nil {
			return 0, nil, err
		}
		changed := listed.UpdatedAt.After(stored.UpdatedAt)
		// A sweep of comments shows neither deleted ones, nor the old ones of an
		// issue that was transferred here.
		if s.sweeping() && (listed.CommentCount != len(stored.Comments) || changed && listed.CommentCount > 0) {
			whole = append(whole, listed.Thread)
		} else {
			heads = append(heads, listed.Thread)
		}
	}
	return len(page.Items), page.Next, s.put(ctx, heads, whole)
}

func (s *step) pulls(ctx context.Context) (int, *gh.Position, error) {
	page, err := s.client.Pulls(ctx, s.repo.Name, s.At)
	if err != nil {
		return 0, nil, err
	}
	var heads, whole []*kb.Thread
	for _, listed := range page.Items {
		stored, err := s.stored(ctx, listed)
		if err != nil {
			return 0, nil, err
		}
		// One that was updated during the last pass jumped ahead of it, and its
		// comments found no thread.
		if stored.ID == 0 && listed.CreatedAt.Before(s.At.Since) {
			whole = append(whole, listed)
		} else {
			heads = append(heads, listed)
		}
	}
	return len(page.Items), page.Next, s.put(ctx, heads, whole)
}

func (s *step) comments(ctx context.Context) (int, *gh.Position, error) {
	page, err := s.client.RepoComments(ctx, s.repo.Name, s.At)
	if err != nil {
		return 0, nil, err
	}
	byThread := map[int][]kb.Comment{}
	for _, c := range page.Items {
		byThread[c.Number] = append(byThread[c.Number], c.Comment)
	}
	return len(page.Items), page.Next, s.store.PutComments(ctx, s.repo.ID, byThread)
}

func (s *step) discussions(ctx context.Context) (int, *gh.Position, error) {
	page, err := s.client.Discussions(ctx, s.repo.Name, s.At)
	if err != nil {
		return 0, nil, err
	}
	for _, listed := range page.Items {
		s.claim(listed)
	}
	return len(page.Items), page.Next, s.store.PutThreads(ctx, page.Items)
}

// claim ties a listed thread to the repository, whatever GitHub has come to call that.
func (s *step) claim(listed *kb.Thread) { listed.RepoID, listed.Ref.Repo = s.repo.ID, s.repo.Name }

// stored claims a listed thread, and returns the store's copy of it, or an empty one.
func (s *step) stored(ctx context.Context, listed *kb.Thread) (*kb.Thread, error) {
	s.claim(listed)
	stored, err := s.store.ThreadByRef(ctx, listed.Ref)
	if errors.Is(err, kb.ErrNotFound) {
		return &kb.Thread{}, nil
	}
	return stored, err
}

// put stores heads as they are, and the others with their comments. Each of those
// is stored as it arrives, so that a step that runs out of time has still advanced.
func (s *step) put(ctx context.Context, heads, whole []*kb.Thread) error {
	if err := s.store.PutThreadHeads(ctx, heads); err != nil {
		return err
	}
	for _, t := range whole {
		var err error
		t.Comments, err = s.client.Comments(ctx, t.Ref)
		if errors.Is(err, gh.ErrGone) || errors.Is(err, gh.ErrNotFound) {
			continue // since it was listed
		}
		if err == nil {
			err = s.store.PutThreads(ctx, []*kb.Thread{t})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
