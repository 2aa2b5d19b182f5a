package triage

import (
	"context"
	"strings"
	"time"

	"precedent/app/queue"
	"precedent/kb"
)

// observe squares the record with what the thread shows.
func (v *visit) observe(ctx context.Context) error {
	if v.job.Unlabeled != "" {
		// As if Precedent had added it already, which it does only once.
		if err := v.note(ctx, true, labelAction(v.job.Unlabeled)); err != nil {
			return err
		}
	}
	switch {
	case len(v.own) > 0:
		return v.observeComment(ctx)
	case v.decision != nil:
		return v.observeNoComment(ctx)
	}
	return nil
}

func (v *visit) observeComment(ctx context.Context) error {
	if v.decision == nil {
		d := v.open()
		d.Reason, d.Evidence = "its comment came with a transfer, or from before this store", digest(v.thread).String()
	}
	d := v.decision
	if err := v.note(ctx, true, postAction(d.Round)); err != nil {
		return err
	}
	d.CommentURL = v.own[0].URL
	switch d.Status {
	case kb.StatusWithdrawn:
		return v.deleteOwn(ctx, 0)
	case kb.StatusHeld, kb.StatusSilent, kb.StatusDeleted:
		d.Status = kb.StatusPosted
	}
	return v.deleteOwn(ctx, 1) // a second could come only of a request that outlived Settle
}

func (v *visit) observeNoComment(ctx context.Context) error {
	d := v.decision
	post, begun := v.actions[postAction(d.Round)]
	switch {
	case !begun:
		return nil
	case post.Done, v.job.DeletedOf == v.login:
		if d.Status != kb.StatusWithdrawn {
			d.Status = kb.StatusDeleted
		}
		return v.note(ctx, true, post.Name)
	}
	// The reply was lost, or the process killed. GitHub has no idempotency key, so
	// only a look taken after the request must have ended shows that it failed.
	if settled := post.BegunAt.Add(v.Settle); v.fetchedAt.Before(settled) {
		return queue.Later(time.Until(settled))
	}
	return nil
}

// deleteOwn deletes Precedent's comments, but for the first few.
func (v *visit) deleteOwn(ctx context.Context, keep int) error {
	for len(v.own) > keep {
		last := v.own[len(v.own)-1]
		err := v.logged(ctx, func() error { return v.repo.Client.DeleteComment(ctx, v.thread, last) }, deleteAction(last))
		if err != nil {
			return err
		}
		v.own = v.own[:len(v.own)-1]
	}
	return nil
}

// posted returns the text of Precedent's comment, or "" if there is none.
func (v *visit) posted() string {
	if len(v.own) == 0 {
		return ""
	}
	return strings.TrimSuffix(v.own[0].Body, marker)
}
