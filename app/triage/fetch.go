package triage

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/kb"
)

// marker ends Precedent's comment. Anyone can paste it, so it counts only in a
// comment of the App's own.
const marker = "\n\n<!-- precedent -->"

// fetch stores the thread as it now is, or forgets it if it is gone.
func (v *visit) fetch(ctx context.Context) error {
	ref := kb.Ref{Repo: v.repo.Name, Number: v.job.Number}
	v.fetchedAt = time.Now()
	thread, err := v.repo.Client.Thread(ctx, ref, v.job.Of)
	moved, _ := errors.AsType[*gh.MovedError](err)
	switch {
	case errors.Is(err, gh.ErrNotFound) && v.job.Opened && time.Since(v.job.At) < v.Settle:
		return queue.Later(v.Settle / 4) // the webhook can be ahead of the API
	case errors.Is(err, gh.ErrGone) && v.job.Of == kb.Issue && !v.repo.HasIssues:
		return nil // hidden along with the whole tracker, and not deleted
	case errors.Is(err, gh.ErrNotFound), errors.Is(err, gh.ErrGone), moved != nil && !moved.Renamed:
		return v.forget(ctx, ref)
	case err != nil:
		return err
	}
	for _, c := range thread.Comments {
		if c.Author.Login == v.login && strings.Contains(c.Body, strings.TrimSpace(marker)) {
			v.own = append(v.own, c)
		}
	}
	thread.RepoID = v.repo.ID
	if err := v.Store.PutThreads(ctx, []*kb.Thread{thread}); err != nil {
		return err
	}
	v.thread = thread
	if v.job.DeletedOf != "" && v.job.DeletedOf != v.login {
		return v.retract(ctx, thread.Comments)
	}
	return nil
}

func (v *visit) forget(ctx context.Context, ref kb.Ref) error {
	if err := v.retract(ctx, nil); err != nil {
		return err
	}
	return v.Store.DeleteThread(ctx, ref)
}

// retract removes the copies of what was deleted from the thread: quotations in
// decisions, and resolutions that a command took from a comment that is not left.
func (v *visit) retract(ctx context.Context, left []kb.Comment) error {
	corrected, err := v.Store.CorrectedFromComments(ctx, v.repo.ID)
	if err != nil {
		return err
	}
	for _, t := range corrected {
		source, id, _ := parseCommentLink(t.Correction.URL)
		if source.Number != v.job.Number || slices.ContainsFunc(left, func(c kb.Comment) bool { return c.GitHubID == id }) {
			continue
		}
		if err := v.Store.Retract(ctx, v.repo.GitHubID, t.Ref.Number); err != nil {
			return err
		}
		if err := v.Store.Correct(ctx, t.Ref, kb.Correction{Hidden: t.Correction.Hidden, By: t.Correction.By}); err != nil {
			return err
		}
	}
	return v.Store.Retract(ctx, v.repo.GitHubID, v.job.Number)
}
