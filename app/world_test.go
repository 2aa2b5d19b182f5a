package app_test

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"precedent/app"
	"precedent/app/gh"
	"precedent/app/githubtest"
	"precedent/indexer"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher"
)

// A world is an App that the fake GitHub sends its webhooks to, and a repository
// with one resolved case. The App is not yet installed there.
type world struct {
	*testing.T
	github *githubtest.Server
	repo   *githubtest.Repo
	solved *githubtest.Thread // of the fault lease
	tuning app.Tuning
	logs   kbtest.Log

	*replica
	installation *githubtest.Installation
}

type replica struct {
	store   *kb.Store
	index   *indexer.Index
	app     *app.App
	metrics *prometheus.Registry
	stop    func()
}

const maintainer = githubtest.Maintainer

func newWorld(t *testing.T) *world {
	t.Parallel()
	return newWorldAt(t, kbtest.SQLite(t), app.Tuning{})
}

func newWorldAt(t *testing.T, at kb.Location, tuning app.Tuning) *world {
	w := &world{T: t, github: githubtest.New(t), tuning: tuning}
	// Poll keeps its default: under the race detector, faster polls starve the jobs of SQLite's one writer.
	w.tuning.Retry = cmp.Or(tuning.Retry, 5*time.Millisecond)
	w.tuning.Settle, w.tuning.WriteGap = cmp.Or(tuning.Settle, 200*time.Millisecond), cmp.Or(tuning.WriteGap, time.Millisecond)
	w.repo = w.newRepo("acme/k3s")
	w.solved = lease.Solve(w.repo)
	w.replica = w.newReplica(at)
	w.github.OnWebhook(func(hook githubtest.Webhook) error { return w.receive(w.replica, hook) })
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(w.logs.String())
		}
	})
	return w
}

// installed returns a world in which the App has been installed, with that file.
func installed(t *testing.T, configuration string) *world {
	w := newWorld(t)
	if configuration != "" {
		w.configure(configuration)
	}
	w.install()
	return w
}

func (w *world) newRepo(name string) *githubtest.Repo {
	repo := w.github.Repo(name)
	repo.Grant(maintainer, "maintain")
	repo.CreateLabels("known-issue", "needs-info")
	return repo
}

func (w *world) newReplica(at kb.Location) *replica {
	r := &replica{store: kbtest.OpenAt(w, at)}
	var err error
	r.index, err = indexer.Open(w.Context(), w.TempDir(), r.store, slog.New(slog.DiscardHandler))
	w.must(err)
	w.Cleanup(func() { w.must(r.index.Close()) })
	w.start(r)
	w.Cleanup(func() { r.stop() })
	return r
}

func (w *world) gitHubApp() *gh.App {
	host, err := gh.NewHost(w.github.URL)
	w.must(err)
	github, err := host.App(w.github.App().ID, w.github.App().PrivateKey)
	w.must(err)
	return github
}

func (w *world) start(r *replica) {
	r.metrics = prometheus.NewRegistry()
	a, err := app.New(w.Context(), app.Options{
		Store: r.store, Index: r.index, Matcher: matcher.New(r.store, r.index), GitHub: w.gitHubApp(),
		Log: slog.New(slog.NewTextHandler(&w.logs, nil)), Metrics: r.metrics, Tuning: w.tuning,
	})
	w.must(err)
	r.app, r.stop = a, sync.OnceFunc(func() { w.must(a.Stop(context.WithoutCancel(w.Context()))) })
	w.must(a.Start(w.Context()))
}

func (w *world) receive(r *replica, hook githubtest.Webhook) error {
	return r.app.Receive(context.WithoutCancel(w.Context()), hook.Event, hook.GUID, hook.Payload)
}

func (w *world) restart() {
	w.Helper()
	w.stop()
	w.start(w.replica)
	w.drain()
}

func (w *world) install(more ...*githubtest.Repo) {
	w.Helper()
	w.installation = w.github.Install(w.repo, more...)
	w.drain()
}

func (w *world) configure(file string) { w.repo.Push(".github/precedent.yml", file) }

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) count(from string) int {
	w.Helper()
	return kbtest.Count(w, w.store, from)
}

// drain waits until the App has done all that it will. The fake has sent every
// webhook by the time an act returns, so nothing can be on its way.
func (w *world) drain() {
	w.Helper()
	kbtest.Until(w, "every job has ended", func() bool { return w.count(kbtest.Unfinished) == 0 })
}

// report opens an issue about the fault, and waits for the App.
func (w *world) report(f githubtest.Problem) *githubtest.Thread {
	w.Helper()
	issue := f.Report(w.repo, "rita")
	w.drain()
	return issue
}

// say comments, and waits for the App.
func (w *world) say(t *githubtest.Thread, login, body string) *githubtest.Comment {
	w.Helper()
	c := t.Comment(login, body)
	w.drain()
	return c
}

func (w *world) deliver(hooks ...githubtest.Webhook) {
	w.Helper()
	for _, hook := range hooks {
		w.github.Deliver(hook)
	}
	w.drain()
}

// stored returns the store's copy of a thread, or nil.
func (w *world) stored(ref kb.Ref) *kb.Thread {
	w.Helper()
	thread, err := w.store.ThreadByRef(w.Context(), ref)
	if errors.Is(err, kb.ErrNotFound) {
		return nil
	}
	w.must(err)
	return thread
}

func (w *world) decision(t *githubtest.Thread) *kb.Decision {
	w.Helper()
	thread := w.stored(t.Ref())
	if thread == nil {
		w.Fatalf("%s is not stored", t.Ref())
	}
	d, err := w.store.DecisionOn(w.Context(), thread.ID)
	w.must(err)
	return d
}

func (w *world) status(repo *githubtest.Repo) *app.Status {
	w.Helper()
	stored, err := w.store.RepoByName(w.Context(), repo.Name())
	w.must(err)
	status, err := w.app.Status(w.Context(), stored)
	w.must(err)
	return status
}

// wantComment checks that the App has one comment on the thread, with those words.
func (w *world) wantComment(t *githubtest.Thread, words string) *githubtest.Comment {
	w.Helper()
	comments := t.AppComments()
	if len(comments) != 1 {
		w.Fatalf("%s has %d comments of the App's, want 1; its decision is %+v", t.Ref(), len(comments), w.decision(t))
	}
	if !strings.Contains(comments[0].Body(), words) {
		w.Fatalf("the comment on %s lacks %q:\n%s", t.Ref(), words, comments[0].Body())
	}
	return comments[0]
}

// wantNone checks that the App has no comment on the thread, and why.
func (w *world) wantNone(t *githubtest.Thread, status kb.Status, note string) {
	w.Helper()
	if d := w.decision(t); len(t.AppComments()) > 0 || d.Status != status || !strings.Contains(d.Note, note) {
		w.Fatalf("%s has %d comments of the App's and is %s (%q); want none and %s (%q)",
			t.Ref(), len(t.AppComments()), d.Status, d.Note, status, note)
	}
}

func (w *world) wantLabel(t *githubtest.Thread, label string, want bool) {
	w.Helper()
	if slices.Contains(t.Labels(), label) != want {
		w.Fatalf("%s has the labels %q; want %q among them: %v", t.Ref(), t.Labels(), label, want)
	}
}

// wantUnquoted checks that no comment on the thread gives away the fault's remedy.
func (w *world) wantUnquoted(t *githubtest.Thread, f githubtest.Problem) {
	w.Helper()
	for _, c := range t.AppComments() {
		if strings.Contains(c.Body(), f.Remedy) {
			w.Fatalf("the comment on %s quotes what it should not:\n%s", t.Ref(), c.Body())
		}
	}
}

func (w *world) writes() (writes []githubtest.Request) {
	return slices.DeleteFunc(w.github.Requests(), func(r githubtest.Request) bool { return !r.Write })
}

var lease, tunnel, mirror = githubtest.Lease, githubtest.Tunnel, githubtest.Mirror

// predate adds a report of the problem from a minute before the App is installed.
func predate(f githubtest.Problem, repo *githubtest.Repo) *githubtest.Thread {
	return repo.Backlog(kb.Thread{Title: f.Title, Body: f.Body(), Author: kb.Person{Login: "rita"}, CreatedAt: time.Now().Add(-time.Minute)})
}

// vague is a report with nothing to go on.
const vagueTitle, vagueBody = "k3s crashes", "My cluster crashed yesterday, please help."
