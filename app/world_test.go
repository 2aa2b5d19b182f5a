package app_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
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
	logs   lockedBuffer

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

const maintainer = "maya"

func newWorld(t *testing.T) *world {
	t.Parallel()
	return newWorldAt(t, kbtest.SQLite(t), app.Tuning{})
}

func newWorldAt(t *testing.T, at kb.Location, tuning app.Tuning) *world {
	w := &world{T: t, github: githubtest.New(t), tuning: tuning}
	w.tuning.Poll, w.tuning.Retry = 25*time.Millisecond, cmp.Or(tuning.Retry, 5*time.Millisecond)
	w.tuning.Settle, w.tuning.WriteGap = cmp.Or(tuning.Settle, 200*time.Millisecond), cmp.Or(tuning.WriteGap, time.Millisecond)
	w.repo = w.newRepo("acme/k3s")
	w.solved = lease.solve(w.repo)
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

func (w *world) until(what string, holds func() bool) {
	w.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("timed out waiting until %s", what)
		}
	}
}

func (w *world) count(from string) (n int) {
	w.Helper()
	w.must(w.store.DB().QueryRowContext(w.Context(), `SELECT count(*) FROM `+from).Scan(&n))
	return n
}

// drain waits until the App has done all that it will. The fake has sent every
// webhook by the time an act returns, so nothing can be on its way.
func (w *world) drain() {
	w.Helper()
	w.until("every job has ended", func() bool { return w.count(`river_job WHERE finalized_at IS NULL`) == 0 })
}

// report opens an issue about the fault, and waits for the App.
func (w *world) report(f fault) *githubtest.Thread {
	w.Helper()
	issue := f.report(w.repo, "rita")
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
func (w *world) wantUnquoted(t *githubtest.Thread, f fault) {
	w.Helper()
	for _, c := range t.AppComments() {
		if strings.Contains(c.Body(), f.remedy) {
			w.Fatalf("the comment on %s quotes what it should not:\n%s", t.Ref(), c.Body())
		}
	}
}

func (w *world) writes() (writes []githubtest.Request) {
	return slices.DeleteFunc(w.github.Requests(), func(r githubtest.Request) bool { return !r.Write })
}

// A fault is a problem with a telling error and a remedy.
type fault struct{ title, line, remedy string }

var (
	lease = fault{
		"Server exits at start over its lease journal",
		"failed to replay lease journal: segment checksum does not match the quorum ledger",
		"Set journal-repair to true",
	}
	tunnel = fault{
		"Agent cannot bring up the mesh tunnel",
		"unable to negotiate mesh tunnel: peer advertised an unsupported cipher bundle",
		"Remove the legacy-ciphers option",
	}
	mirror = fault{
		"Image pulls stop behind the registry mirror",
		"cannot resolve mirror manifest: digest index references a missing platform variant",
		"Turn on mirror-fallback",
	}
)

func (f fault) body() string {
	return fmt.Sprintf("I run k3s v1.30.4+k3s1 on Ubuntu 22.04. %s. The log ends with:\n\n```\nlevel=fatal msg=%q\n```\n", f.title, f.line)
}

func (f fault) report(repo *githubtest.Repo, login string) *githubtest.Thread {
	return repo.Open(login, f.title, f.body())
}

// solve adds an old report of the fault, with a remedy that its reporter confirmed.
func (f fault) solve(repo *githubtest.Repo) *githubtest.Thread {
	opened := time.Now().AddDate(0, -3, 0)
	olga := kb.Person{Login: "olga"}
	return repo.Backlog(kb.Thread{
		Title: f.title, Body: f.body(), Author: olga, CreatedAt: opened, ClosedAt: opened.Add(3 * time.Hour), StateReason: "completed",
		Comments: []kb.Comment{
			{
				Author: kb.Person{Login: maintainer, Association: "MEMBER"}, CreatedAt: opened.Add(time.Hour),
				Body: "This happens because the state on disk is from an older release. " + f.remedy + " in the config file and restart the service.",
			},
			{Author: olga, Body: "Thanks, that fixed it!", CreatedAt: opened.Add(2 * time.Hour)},
		},
	})
}

// predate adds a report of the fault from a minute before the App is installed.
func (f fault) predate(repo *githubtest.Repo) *githubtest.Thread {
	return repo.Backlog(kb.Thread{Title: f.title, Body: f.body(), Author: kb.Person{Login: "rita"}, CreatedAt: time.Now().Add(-time.Minute)})
}

// vague is a report with nothing to go on.
const vagueTitle, vagueBody = "k3s crashes", "My cluster crashed yesterday, please help."

type lockedBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
