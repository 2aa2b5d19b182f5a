package app

import (
	"context"
	"errors"
	"log/slog"

	"github.com/riverqueue/river"

	"precedent/app/queue"
	"precedent/app/roster"
	"precedent/kb"
)

// sync takes one step through a repository's history, then goes to the back of
// its lane. So every repository advances, and a crash loses a page at most.
func (a *App) sync(ctx context.Context, job roster.Sync, _ *slog.Logger) error {
	repo, err := a.store.Watch(ctx, job.Repo)
	if errors.Is(err, kb.ErrNotFound) {
		return roster.ErrNotInstalled
	}
	if err != nil {
		return err
	}
	done, err := a.step(ctx, job, repo)
	if err != nil {
		return err
	}
	if !done {
		return queue.Later(0)
	}
	if repo.Installation == 0 { // a source, which is only ever quoted
		return a.store.MarkReady(ctx, repo.ID)
	}
	if err := a.queue.Add(ctx, learn(job)); err != nil {
		return err
	}
	return a.desk.Sweep(ctx, repo)
}

func (a *App) step(context.Context, roster.Sync, kb.Watch) (bool, error) { return true, nil }

// A learn job brings a repository's labels and thresholds up to date, which takes
// no time unless it has changed enough.
type learn struct{ queue.Origin }

func (learn) Kind() string                 { return "learn" }
func (learn) InsertOpts() river.InsertOpts { return queue.Single(queue.Learning) }

// learnTimeouts allows for indexing a whole history and then learning from it.
const learnTimeouts = 20

func (a *App) learn(ctx context.Context, job learn, _ *slog.Logger) error {
	repo, err := a.store.Watch(ctx, job.Repo)
	if errors.Is(err, kb.ErrNotFound) {
		return roster.ErrNotInstalled
	}
	if err != nil {
		return err
	}
	if err := a.index.Update(ctx, nil); err != nil {
		return err
	}
	// Reports do better without a model than by waiting for one that fails.
	return errors.Join(a.matcher.Learn(ctx, repo.Repo), a.store.MarkReady(ctx, repo.ID))
}
