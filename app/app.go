// Package app is the GitHub App. A webhook takes this way through it:
//
//	event    names the job that the webhook calls for
//	queue    stores the job before the webhook is answered, and runs it
//	roster   finds the repository, its settings and its scope
//	triage   fetches the thread, decides, comments and labels
//
// Beside that, history fetches what came before, and this package catches up
// with whatever was missed.
package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"precedent/app/event"
	"precedent/app/gh"
	"precedent/app/history"
	"precedent/app/queue"
	"precedent/app/roster"
	"precedent/app/triage"
	"precedent/indexer"
	"precedent/kb"
	"precedent/matcher"
)

// Options are what an App is made of.
type Options struct {
	Store   *kb.Store
	Index   *indexer.Index // of Store; the App updates it before each diagnosis
	Matcher *matcher.Matcher
	GitHub  *gh.App
	Log     *slog.Logger
	Metrics prometheus.Registerer // may be nil
	Tuning  Tuning
}

// An App answers webhooks. Any number may share one PostgreSQL store.
type App struct {
	store   *kb.Store
	index   *indexer.Index
	matcher *matcher.Matcher
	github  *gh.App
	queue   *queue.Queue
	roster  *roster.Roster
	history *history.Syncer
	desk    *triage.Desk
	log     *slog.Logger
	tuning  Tuning

	stopTidying func()
}

// New returns an App that accepts webhooks. It acts on them once started.
func New(ctx context.Context, o Options) (*App, error) {
	t := o.Tuning.withDefaults()
	q, err := queue.New(ctx, o.Store, t.timing(), o.Log)
	if err != nil {
		return nil, err
	}
	a := &App{store: o.Store, index: o.Index, matcher: o.Matcher, github: o.GitHub, queue: q, log: o.Log, tuning: t, stopTidying: func() {}}
	m := newMetrics(a)
	if o.Metrics != nil {
		if err := o.Metrics.Register(m); err != nil {
			return nil, fmt.Errorf("registering metrics: %w", err)
		}
	}
	a.history = history.New(o.Store)
	a.roster = roster.New(o.Store, o.GitHub, q, o.Log)
	a.desk = &triage.Desk{
		Store: o.Store, Index: o.Index, Matcher: o.Matcher, GitHub: o.GitHub, Roster: a.roster, Queue: q,
		Caps: kb.Caps{Repo: t.RepoCap, Author: t.AuthorCap}, SyncWait: t.SyncWait, Settle: t.Settle, WriteGap: t.WriteGap,
		Decided: m.decided,
	}
	handle(q, 0, a.desk.Visit)
	handle(q, 0, a.revisit)
	handle(q, 0, a.installationChanged)
	handle(q, 0, a.settingsPushed)
	handle(q, 0, a.releaseChanged)
	handle(q, 0, a.refresh)
	handle(q, 0, a.sync)
	handle(q, learnTimeouts*t.JobTimeout, a.learn)
	handle(q, 0, a.catchUp)
	handle(q, redeliverTimeouts*t.JobTimeout, a.redeliver)
	q.Every(t.Sweep, catchUp{})
	q.Every(t.Redeliver, redeliver{Window: recentDeliveries})
	return a, nil
}

// Start begins to work, first on whatever happened while nobody was listening.
func (a *App) Start(ctx context.Context) error {
	if err := a.queue.Add(ctx, catchUp{}, redeliver{Window: allDeliveries}); err != nil {
		return err
	}
	if err := a.queue.Start(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var tidying sync.WaitGroup
	tidying.Go(func() { a.tidyIndex(ctx) })
	a.stopTidying = func() { cancel(); tidying.Wait() }
	return nil
}

// Stop ends work. What is unfinished is taken up by another replica, or at the next start.
func (a *App) Stop(ctx context.Context) error {
	a.stopTidying()
	return a.queue.Stop(ctx)
}

// ErrBadPayload is returned, wrapped, for a webhook that GitHub cannot have sent.
var ErrBadPayload = event.ErrMalformed

// Receive takes a webhook whose signature has been verified. Once it has returned
// nil the webhook will be acted on, whatever becomes of this process. The same
// delivery again changes nothing.
func (a *App) Receive(ctx context.Context, name, delivery string, payload []byte) error {
	job, err := event.Parse(name, delivery, payload)
	if err != nil || job == nil {
		return err
	}
	return a.queue.Accept(ctx, job)
}

// Permissions returns the least that the App must be granted.
func Permissions() gh.Permissions { return roster.Permissions() }

// Events returns the events that the App must subscribe to.
func Events() []string { return event.Subscriptions() }

// handle registers a kind of job, with what every job does about a refusal.
func handle[J queue.Job](q *queue.Queue, timeout time.Duration, work func(context.Context, J, *slog.Logger) error) {
	queue.Handle(q, timeout, func(ctx context.Context, job J, log *slog.Logger) error {
		err := work(ctx, job, log)
		if limit, ok := errors.AsType[*gh.RateLimitError](err); ok {
			wait := limit.Wait()
			return queue.Later(wait + rand.N(wait/10)) //nolint:gosec // so that not all wake at once
		}
		if _, ok := errors.AsType[*gh.PermissionError](err); ok {
			return queue.GiveUp(err)
		}
		switch {
		case errors.Is(err, kb.ErrStale):
			return queue.Later(0)
		case errors.Is(err, roster.ErrNotInstalled), errors.Is(err, gh.ErrUninstalled), errors.Is(err, gh.ErrSuspended):
			log.Debug("job dropped", "reason", err) // a sweep makes up for it, should access return
			return nil
		}
		return err
	})
}
