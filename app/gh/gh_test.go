package gh_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/app/gh"
	"precedent/app/githubtest"
)

// A world is a GitHub with the App installed on one repository.
type world struct {
	*githubtest.Server

	repo         *githubtest.Repo
	installation *githubtest.Installation
	host         *gh.Host
	app          *gh.App
	client       *gh.Client
}

const repoName = "acme/widgets"

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{Server: githubtest.New(t)}
	w.OnWebhook(func(githubtest.Webhook) error { return nil })
	w.repo = w.Repo(repoName)
	w.installation = w.Install(w.repo)
	w.host = got(gh.NewHost(w.URL))(t)
	w.app = got(w.host.App(w.App().ID, w.App().PrivateKey))(t)
	w.client = w.app.Client(w.installation.ID)
	return w
}

// eachKind runs a test on an issue and on a discussion.
func eachKind(t *testing.T, test func(*testing.T, *world, *githubtest.Thread)) {
	t.Run("issue", func(t *testing.T) {
		w := newWorld(t)
		test(t, w, w.repo.Open("ann", "It stops", "At start."))
	})
	t.Run("discussion", func(t *testing.T) {
		w := newWorld(t)
		test(t, w, w.repo.Discuss("ann", githubtest.Questions, "It stops", "At start."))
	})
}

func got[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		succeed(t, err)
		return value
	}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func errOf[T any](_ T, err error) error { return err }

func failsWith(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got error %v, want %v", err, want)
	}
}

func failsAs[E error](t *testing.T, err error) E {
	t.Helper()
	e, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got error %v, want a %T", err, e)
	}
	return e
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
