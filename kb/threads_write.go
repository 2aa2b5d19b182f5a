package kb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"
)

// PutThreads stores the threads, each with all of its comments, in one
// transaction. A copy that is older than the stored one is ignored, and one that
// is the same is no change. Corrections and own labels are only ever added to.
//
// A thread's repository is added as needed, unless its RepoID is set: a write
// that races an uninstall or a rename must not bring the old one back.
//
// Each thread is left as the store now has it: with its IDs, and secrets masked.
func (s *Store) PutThreads(ctx context.Context, threads []*Thread) error {
	return s.put(ctx, threads, false)
}

// PutThreadHeads is like [Store.PutThreads], but keeps the stored comments.
func (s *Store) PutThreadHeads(ctx context.Context, threads []*Thread) error {
	return s.put(ctx, threads, true)
}

func (s *Store) put(ctx context.Context, threads []*Thread, keepComments bool) error {
	for _, t := range threads {
		t.clean() // the slow part, so it comes before the lock
	}
	return s.edit(ctx, func(e *edit) error {
		for _, t := range threads {
			if err := e.put(ctx, t, keepComments); err != nil {
				return fmt.Errorf("storing %s: %w", t.Ref, err)
			}
		}
		return nil
	})
}

func (e *edit) put(ctx context.Context, t *Thread, keepComments bool) error {
	if t.RepoID != 0 {
		repo, err := repoByID(ctx, e, t.RepoID)
		if err != nil {
			return err
		}
		t.Ref.Repo = repo.Name
	}
	stored, err := threadByRef(ctx, e, t.Ref)
	if errors.Is(err, ErrNotFound) {
		return e.insert(ctx, t)
	}
	if err != nil {
		return err
	}
	if keepComments {
		t.Comments = stored.Comments
	}
	*t = merge(stored, t)
	return e.update(ctx, stored, t)
}

// merge returns what is known of a thread, given another copy of it.
func merge(stored, given *Thread) Thread {
	t := *given
	if given.UpdatedAt.Before(stored.UpdatedAt) {
		t = *stored
	}
	t.ID, t.RepoID, t.Ref = stored.ID, stored.RepoID, stored.Ref
	// GitHub's listing of issues leaves out what only a pull request has.
	t.Base, t.MergedAt = cmp.Or(t.Base, stored.Base), cmp.Or(t.MergedAt, stored.MergedAt)
	t.OwnLabels = union(stored.OwnLabels, given.OwnLabels)
	t.Correction = stored.Correction
	if given.Correction != (Correction{}) && !given.Correction.At.Before(stored.Correction.At) {
		t.Correction = given.Correction
	}
	return t
}

func union(have, more []string) []string {
	have = slices.Clip(have)
	for _, name := range more {
		if !slices.Contains(have, name) {
			have = append(have, name)
		}
	}
	return have
}

const threadValues = `$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13,
	$14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26`

func (e *edit) insert(ctx context.Context, t *Thread) error {
	if t.Ref.Number <= 0 {
		return errors.New("its number is not positive")
	}
	repo, err := e.ensureRepo(ctx, t.Ref.Repo)
	if err != nil {
		return err
	}
	t.RepoID, t.Ref.Repo = repo.ID, repo.Name
	t.ID, err = one(ctx, e, scanValue[ThreadID],
		`INSERT INTO threads (`+threadColumns+`, comments, repo_id, number) VALUES (`+threadValues+`, $27, $28) RETURNING id`,
		append(t.columns(), t.RepoID, t.Ref.Number)...)
	if err != nil {
		return err
	}
	e.posts[t.RepoID] += t.posts()
	return e.announce(ctx, t)
}

// update replaces the stored thread with t, unless they are the same.
func (e *edit) update(ctx context.Context, stored, t *Thread) error {
	if reflect.DeepEqual(stored, t) {
		return nil
	}
	err := e.exec(ctx, `UPDATE threads SET (`+threadColumns+`, comments) = (`+threadValues+`) WHERE id = $27`,
		append(t.columns(), t.ID)...)
	if err != nil {
		return err
	}
	if err := e.exec(ctx, `DELETE FROM links WHERE thread_id = $1`, t.ID); err != nil {
		return err
	}
	e.posts[t.RepoID] += t.posts() - stored.posts()
	e.erased = e.erased || !t.keepsTextOf(stored)
	return e.announce(ctx, t)
}

// keepsTextOf reports whether t only adds comments to an earlier copy. An edit is
// how people take back what they should not have posted.
func (t *Thread) keepsTextOf(earlier *Thread) bool {
	kept := t.Comments[:min(len(t.Comments), len(earlier.Comments))]
	return t.Title == earlier.Title && t.Body == earlier.Body &&
		slices.EqualFunc(kept, earlier.Comments, func(a, b Comment) bool { return a.Body == b.Body })
}

// posts is what t adds to its repository's count of posts.
func (t *Thread) posts() int {
	if t.Kind == Pull {
		return 0
	}
	return 1
}

// announce records the links of a thread that was just written, and its change.
func (e *edit) announce(ctx context.Context, t *Thread) error {
	if err := e.link(ctx, t); err != nil {
		return err
	}
	if !t.MergedAt.IsZero() { // it may be the fix of what it mentions
		if err := e.touchMentioned(ctx, t.RepoID, t.ID); err != nil {
			return err
		}
	}
	return e.touch(ctx, t.RepoID, t.ID)
}

// amend applies change to a copy of a stored thread, and stores that.
func (e *edit) amend(ctx context.Context, ref Ref, change func(*Thread)) error {
	stored, err := threadByRef(ctx, e, ref)
	if err != nil {
		return err
	}
	t := *stored
	change(&t)
	return e.update(ctx, stored, &t)
}

// PutComments adds comments to the repository's threads, by thread number, or
// brings them up to date. Those of a thread that is not stored are dropped.
func (s *Store) PutComments(ctx context.Context, id RepoID, comments map[int][]Comment) error {
	repo, err := s.Repo(ctx, id)
	if err != nil {
		return err
	}
	cleaned := make(map[int][]Comment, len(comments))
	for number, given := range comments {
		part := Thread{Comments: given}
		part.clean()
		cleaned[number] = part.Comments
	}
	return s.edit(ctx, func(e *edit) error {
		for _, number := range slices.Sorted(maps.Keys(cleaned)) {
			ref := Ref{Repo: repo.Name, Number: number}
			err := e.amend(ctx, ref, func(t *Thread) { t.Comments = mergeComments(t.Comments, cleaned[number]) })
			if err != nil && !errors.Is(err, ErrNotFound) {
				return fmt.Errorf("storing the comments of %s: %w", ref, err)
			}
		}
		return nil
	})
}

// Correct replaces the thread's correction. One without a time is dated now, so
// that it outlasts the import of an earlier export, even if it withdraws all.
func (s *Store) Correct(ctx context.Context, ref Ref, c Correction) error {
	c.At = cmp.Or(c.At, time.Now())
	c.clean()
	err := s.edit(ctx, func(e *edit) error {
		return e.amend(ctx, ref, func(t *Thread) { t.Correction = c })
	})
	return wrap(err, "correcting %s", ref)
}

// AddOwnLabels records that Precedent added the labels to the thread.
func (s *Store) AddOwnLabels(ctx context.Context, ref Ref, names []string) error {
	names = cleanNames(names)
	err := s.edit(ctx, func(e *edit) error {
		return e.amend(ctx, ref, func(t *Thread) { t.OwnLabels = union(t.OwnLabels, names) })
	})
	return wrap(err, "recording the labels added to %s", ref)
}

// DeleteThread forgets a thread, if it is there.
func (s *Store) DeleteThread(ctx context.Context, ref Ref) error {
	err := s.edit(ctx, func(e *edit) error {
		t, err := threadByRef(ctx, e, ref)
		if err != nil {
			return err
		}
		if err := e.touchMentioned(ctx, t.RepoID, t.ID); err != nil {
			return err
		}
		if err := e.exec(ctx, `DELETE FROM threads WHERE id = $1`, t.ID); err != nil {
			return err
		}
		e.posts[t.RepoID] -= t.posts()
		e.erased = true
		return e.touch(ctx, t.RepoID, t.ID)
	})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return wrap(err, "deleting %s", ref)
}
