package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"precedent/app/githubtest"
	"precedent/kb"
)

// A hub is the fake GitHub, outside a test.
type hub struct {
	*githubtest.Server
	cleanups []func()
}

func newHub() *hub {
	h := new(hub)
	h.Server = githubtest.New(h)
	const unlimited = 1 << 30
	h.SetRateLimit(unlimited, time.Hour)
	return h
}

func (h *hub) Helper()                           {}
func (h *hub) Cleanup(cleanup func())            { h.cleanups = append(h.cleanups, cleanup) }
func (h *hub) Errorf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
func (h *hub) Fatal(args ...any)                 { panic(fmt.Sprint(args...)) }
func (h *hub) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func (h *hub) close() {
	for _, cleanup := range h.cleanups {
		cleanup()
	}
}

// maintainer is who signs in.
const maintainer = "bench-maintainer"

// repoWith creates a repository with a history.
func (h *hub) repoWith(name string, threads []*kb.Thread) *githubtest.Repo {
	repo := h.Repo(name)
	repo.Grant(maintainer, "admin")
	for _, t := range threads {
		repo.Backlog(*t)
	}
	return repo
}

// install starts a server as the App, and returns once it has synced the
// repositories, with the maintainer signed in.
func (b *bench) install(ctx context.Context, h *hub, data string, repos ...*githubtest.Repo) (*site, error) {
	h.Install(repos[0], repos[1:]...)
	// The second between writes is a courtesy to GitHub, and would be all that was measured.
	s, err := b.serve(ctx, b.path(data), append(h.Env(), "PRECEDENT_TUNING=write_gap: 1us"))
	if err != nil {
		return nil, err
	}
	h.SendWebhooksTo(s.url + "/webhook")
	h.SetCallbackURL(s.url + "/signin/callback")
	h.SignInAs(maintainer)
	s.token = h.UserToken(maintainer)
	if err = s.awaitSync(ctx, b.path(data), len(repos)); err == nil {
		s.startup = time.Since(s.began)
		err = s.ask(ctx, request{path: "/signin/github"})
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *site) awaitSync(ctx context.Context, data string, repos int) error {
	store, err := kb.Open(ctx, kb.Location{Dir: data})
	if err != nil {
		return err
	}
	defer store.Close()
	return s.await(100*time.Millisecond, func() (bool, error) {
		watches, err := store.Watches(ctx)
		return len(watches) == repos && !slices.ContainsFunc(watches, func(w kb.Watch) bool { return !w.Ready }), err
	})
}
