package triage

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"precedent/app/event"
	"precedent/app/queue"
	"precedent/kb"
)

// A Review is a maintainer's answer to a pending decision.
type Review struct {
	Decision int64
	Revision int64  // of the decision that they were shown
	By       string // login
	Comment  string // unless blank, it replaces the decision's on approval
}

// maxComment leaves room for the marker within GitHub's limit, in characters.
const maxComment = 65_000

// ErrTooLong is returned for an edited comment that GitHub would refuse.
var ErrTooLong = fmt.Errorf("a comment may have at most %d characters", maxComment)

// Approve has a pending decision carried out.
func (d *Desk) Approve(ctx context.Context, scope kb.Scope, review Review) error {
	if utf8.RuneCountInString(review.Comment) > maxComment {
		return ErrTooLong
	}
	decision, err := d.pending(ctx, scope, review)
	if err != nil {
		return err
	}
	repo, err := d.Store.Repo(ctx, decision.RepoID)
	if err != nil {
		return err
	}
	if edited := strings.TrimSpace(strings.ReplaceAll(review.Comment, "\r\n", "\n")); edited != "" {
		decision.Comment = edited
	}
	if decision.Status = kb.StatusDue; decision.Comment != "" && decision.DueAt.IsZero() {
		decision.DueAt = time.Now()
	}
	if err := d.Store.PutDecision(ctx, decision); err != nil {
		return err
	}
	// Should this fail, the next sweep finds the decision due.
	origin := queue.Origin{Installation: repo.Installation, Repo: repo.GitHubID}
	return d.Queue.Add(context.WithoutCancel(ctx), event.Thread{Origin: origin, Of: decision.Kind, Number: decision.Ref.Number, At: time.Now()})
}

// Reject ends Precedent's part in a thread whose decision is pending.
func (d *Desk) Reject(ctx context.Context, scope kb.Scope, review Review) error {
	decision, err := d.pending(ctx, scope, review)
	if err != nil {
		return err
	}
	decision.Status = kb.StatusRejected
	if err := d.Store.PutDecision(ctx, decision); err != nil {
		return err
	}
	d.Decided(decision)
	return nil
}

func (d *Desk) pending(ctx context.Context, scope kb.Scope, review Review) (*kb.Decision, error) {
	decision, err := d.Store.Decision(ctx, review.Decision)
	switch {
	case err != nil:
		return nil, err
	case !scope.Contains(decision.RepoID):
		return nil, fmt.Errorf("decision %d: %w", review.Decision, kb.ErrNotFound)
	case decision.Status != kb.StatusPending, decision.Revision != review.Revision:
		return nil, kb.ErrStale
	case review.By == "":
		return nil, errors.New("a review needs its reviewer's login")
	}
	decision.Maintainer = review.By
	return decision, nil
}
