package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/app/roster"
	"precedent/kb"
)

// sync fetches a repository's history for a turn, then goes to the back of its
// lane. So every repository advances, and a crash loses a page at most.
func (a *App) sync(ctx context.Context, job roster.Sync, _ *slog.Logger) error {
	repo, err := a.watched(ctx, job.Repo)
	if err != nil {
		return err
	}
	turnEnds := time.Now().Add(a.tuning.JobTimeout / turnsPerTimeout)
	for {
		progress, err := a.history.Step(ctx, a.github.Client(job.Installation), repo.ID)
		switch {
		case errors.Is(err, gh.ErrNotFound): // deleted, or private to others now
			return errors.Join(a.store.Seclude(ctx, job.Repo), a.store.MarkReady(ctx, repo.ID))
		case err != nil:
			return err
		case !progress.Running:
			return a.synced(ctx, repo)
		case time.Now().After(turnEnds):
			return queue.ErrMore
		}
	}
}

// turnsPerTimeout leaves a turn's last page most of the job's time.
const turnsPerTimeout = 15

func (a *App) synced(ctx context.Context, repo kb.Watch) error {
	if repo.Installation == 0 { // a source, which is only ever quoted
		return a.store.MarkReady(ctx, repo.ID)
	}
	stats, err := a.store.RepoStats(ctx, repo.ID)
	if err != nil {
		return err
	}
	origin := queue.Origin{Installation: repo.Installation, Repo: repo.GitHubID}
	if err := a.queue.Add(ctx, learn{Origin: origin, large: stats.Posts >= largeHistory}); err != nil {
		return err
	}
	return a.desk.Sweep(ctx, repo)
}

func (a *App) watched(ctx context.Context, gitHubID int64) (kb.Watch, error) {
	repo, err := a.store.Watch(ctx, gitHubID)
	if errors.Is(err, kb.ErrNotFound) {
		err = roster.ErrNotInstalled
	}
	return repo, err
}

// A learn job brings a repository's labels and thresholds up to date, which takes
// no time unless it has changed enough.
type learn struct {
	queue.Origin
	large bool
}

// largeHistory is the number of reports from which learning takes a turn of its
// own. Most repositories have far fewer, and so wait for none that has more.
const largeHistory = 2000

func (learn) Kind() string { return "learn" }

func (l learn) InsertOpts() river.InsertOpts {
	if l.large {
		return queue.Single(queue.Learning)
	}
	return queue.Single(queue.Backfill)
}

// learnTimeouts allows for indexing a whole history and then learning from it.
const learnTimeouts = 20

func (a *App) learn(ctx context.Context, job learn, _ *slog.Logger) error {
	repo, err := a.watched(ctx, job.Repo)
	if err != nil {
		return err
	}
	if err := a.index.Update(ctx, nil); err != nil {
		return err
	}
	// Reports do better without a model than by waiting for one that fails.
	return errors.Join(a.matcher.Learn(ctx, repo.Repo), a.store.MarkReady(ctx, repo.ID))
}
