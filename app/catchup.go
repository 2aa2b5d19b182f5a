package app

import (
	"context"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"precedent/app/event"
	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/app/roster"
	"precedent/app/triage"
)

// GitHub never retries a webhook, so two jobs make up for lost ones. redeliver is
// quick, and alone reveals deletions. catchUp depends on no record of GitHub's:
//
//	catchUp → each installation → each repository: refresh, sync → revisit, learn
type (
	catchUp   struct{ queue.Origin }
	redeliver struct {
		queue.Origin
		Window time.Duration `json:"window" river:"unique"`
	}
)

func (catchUp) Kind() string                   { return "catch_up" }
func (catchUp) InsertOpts() river.InsertOpts   { return queue.Single(queue.Live) }
func (redeliver) Kind() string                 { return "redeliver" }
func (redeliver) InsertOpts() river.InsertOpts { return queue.Single(queue.Live) }

func (a *App) catchUp(ctx context.Context, _ catchUp, _ *slog.Logger) error {
	if err := a.queue.Prune(ctx, time.Now()); err != nil {
		return err
	}
	ids, err := a.roster.Installations(ctx)
	if err != nil {
		return err
	}
	var jobs []queue.Job
	for _, id := range ids {
		jobs = append(jobs, event.Installation{Origin: queue.Origin{Installation: id}})
	}
	return a.queue.Add(ctx, jobs...)
}

func (a *App) refresh(ctx context.Context, job roster.Refresh, _ *slog.Logger) error {
	if err := a.github.Client(job.Installation).Spare(); err != nil {
		return err
	}
	repo, err := a.roster.Open(ctx, job.Origin)
	if err != nil {
		return err
	}
	return a.roster.ReadSettings(ctx, repo, false)
}

func (a *App) revisit(ctx context.Context, job triage.Revisit, log *slog.Logger) error {
	return a.desk.Visit(ctx, job.Thread(), log)
}

const (
	allDeliveries    = 3 * 24 * time.Hour // for as long as GitHub can send them again
	recentDeliveries = time.Hour
	// maxDeliveryAttempts gives up on a webhook that is refused every time.
	maxDeliveryAttempts = 10
	// redeliverTimeouts allows for listing three days of a busy App's deliveries.
	redeliverTimeouts = 4
)

func (a *App) redeliver(ctx context.Context, job redeliver, log *slog.Logger) error {
	failed, err := a.github.FailedDeliveries(ctx, time.Now().Add(-job.Window))
	if err != nil {
		return err
	}
	for _, d := range failed {
		// One may have been stored although its reply came too late.
		accepted, err := a.queue.Accepted(ctx, d.GUID)
		if err != nil {
			return err
		}
		if accepted || d.Attempts >= maxDeliveryAttempts {
			continue
		}
		log.Info("asking for a failed delivery again", "delivery", d.GUID, "event", d.Event)
		if err := a.github.Redeliver(ctx, d.ID); err != nil && !gh.Permanent(err) {
			return err
		}
	}
	return nil
}
