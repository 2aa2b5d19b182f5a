// Package triage is Precedent's part in a thread's conversation. Each event about
// a thread leads to one visit, which looks at the thread as it now is and does
// whatever is still owed. So a visit may be repeated, or cut short, at any point.
package triage

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"precedent/app/event"
	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/app/roster"
	"precedent/indexer"
	"precedent/kb"
	"precedent/matcher"
)

// A Desk visits threads.
type Desk struct {
	Store   *kb.Store
	Index   *indexer.Index
	Matcher *matcher.Matcher
	GitHub  *gh.App
	Roster  *roster.Roster
	Queue   *queue.Queue

	Caps kb.Caps
	// SyncWait is the longest that a report waits for a first sync.
	SyncWait time.Duration
	// Settle is how long GitHub may take to show a write.
	Settle time.Duration
	// WriteGap is the least time between two of an installation's writes.
	WriteGap time.Duration
	// Decided is told of each decision whose action or status has changed.
	Decided func(*kb.Decision)

	self atomic.Pointer[identity]
}

// A visit is one job's view of a thread. It holds the thread's lock.
type visit struct {
	*Desk
	job   event.Thread
	log   *slog.Logger
	login string // the App's own
	repo  *roster.Repo

	profile   *roster.Profile
	thread    *kb.Thread
	fetchedAt time.Time
	own       []kb.Comment // Precedent's comments, of which there should be one at most
	actions   map[string]kb.Action
	decision  *kb.Decision // nil while the thread is not Precedent's concern
	saved     kb.Decision
	roles     map[string]gh.Role
}

// Visit brings a thread up to date in the store, and acts on it.
func (d *Desk) Visit(ctx context.Context, job event.Thread, log *slog.Logger) error {
	login, err := d.login(ctx)
	if err != nil {
		return err
	}
	if job.Sender == login && job.DeletedOf == "" {
		return nil // the echo of Precedent's own write
	}
	return d.Queue.Exclusively(ctx, fmt.Sprint("thread/", job.Repo, "/", job.Number), func(ctx context.Context) error {
		repo, err := d.Roster.Open(ctx, job.Origin)
		if err != nil {
			return err
		}
		log := log.With("thread", kb.Ref{Repo: repo.Name, Number: job.Number})
		v := &visit{Desk: d, job: job, log: log, login: login, repo: repo, roles: map[string]gh.Role{}}
		return v.run(ctx)
	})
}

func (v *visit) run(ctx context.Context) error {
	if err := v.fetch(ctx); err != nil || v.thread == nil || v.thread.Kind == kb.Pull {
		return err
	}
	for _, step := range []func(context.Context) error{
		v.recall,   // what is on record
		v.observe,  // what has become of the comment and the labels
		v.obey,     // maintainers' commands
		v.decide,   // diagnose, if the evidence is new
		v.carryOut, // comment and label
		v.measure,  // what people made of it
	} {
		if err := step(ctx); err != nil {
			return err
		}
		if err := v.save(ctx); err != nil {
			return err
		}
	}
	return nil
}

// An identity is the login under which the App writes. It follows the App's name.
type identity struct {
	login string
	at    time.Time
}

const identityLife = 10 * time.Minute

func (d *Desk) login(ctx context.Context) (string, error) {
	if self := d.self.Load(); self != nil && time.Since(self.at) < identityLife {
		return self.login, nil
	}
	registration, err := d.GitHub.Registration(ctx)
	if err != nil {
		return "", err
	}
	d.self.Store(&identity{registration.Login(), time.Now()})
	return registration.Login(), nil
}

// hasRights reports whether GitHub lets the person triage the repository.
func (v *visit) hasRights(ctx context.Context, login string) (bool, error) {
	role, known := v.roles[login]
	if !known && login != "" {
		var err error
		if role, err = v.repo.Client.Role(ctx, v.repo.Name, login); err != nil {
			return false, err
		}
		v.roles[login] = role
	}
	return role >= gh.RoleTriage, nil
}
