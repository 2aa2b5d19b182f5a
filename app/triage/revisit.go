package triage

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"precedent/app/event"
	"precedent/app/queue"
	"precedent/kb"
)

// A Revisit job is a visit that no webhook asked for.
type Revisit struct {
	queue.Origin
	Of     kb.Kind   `json:"of"`
	Number int       `json:"number" river:"unique"`
	At     time.Time `json:"at"`
}

// Kind implements [queue.Job].
func (Revisit) Kind() string { return "revisit" }

// InsertOpts implements [river.JobArgsWithInsertOpts].
func (Revisit) InsertOpts() river.InsertOpts { return queue.Single(queue.Backfill) }

// Thread returns the visit.
func (r Revisit) Thread() event.Thread {
	return event.Thread{Origin: r.Origin, Of: r.Of, Number: r.Number, At: r.At}
}

// Reactions have no webhook, so they are polled.
const (
	watchedFor = 30 * 24 * time.Hour
	minPollGap = 30 * time.Minute
)

// Sweep queues a visit to each of a repository's stored threads that is owed
// one, which makes up for whatever webhooks were lost.
func (d *Desk) Sweep(ctx context.Context, repo kb.Watch) error {
	now := time.Now()
	ids, err := d.Store.Unsettled(ctx, repo.ID, now.Add(-maxAge), now.Add(-watchedFor))
	if err != nil {
		return err
	}
	var jobs []queue.Job
	for _, id := range ids {
		thread, err := d.Store.Thread(ctx, id)
		if err != nil {
			return err
		}
		owed, err := d.owed(ctx, repo, thread)
		if err != nil {
			return err
		}
		if owed {
			origin := queue.Origin{Installation: repo.Installation, Repo: repo.GitHubID}
			jobs = append(jobs, Revisit{Origin: origin, Of: thread.Kind, Number: thread.Ref.Number, At: now})
		}
	}
	return d.Queue.Add(ctx, jobs...)
}

func (d *Desk) owed(ctx context.Context, repo kb.Watch, t *kb.Thread) (bool, error) {
	actions, err := d.Store.Actions(ctx, t.ID)
	if err != nil || len(commands(t, repo.Since, actions)) > 0 {
		return true, err
	}
	last, err := d.Store.DecisionOn(ctx, t.ID)
	switch {
	case errors.Is(err, kb.ErrNotFound):
		return isNew(t, repo.Since), nil
	case err != nil, final(last.Status):
		return false, err
	case last.Status == kb.StatusDue, last.Status == kb.StatusFailed, last.Evidence != digest(t).String():
		return true, nil
	}
	// The older a comment, the more rarely its reactions are looked at.
	age := time.Since(last.DueAt)
	return last.Status == kb.StatusPosted && age < watchedFor && time.Since(last.Outcome.CheckedAt) > max(age/2, minPollGap), nil
}
