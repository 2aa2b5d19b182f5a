package gh_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"precedent/app/gh"
	"precedent/app/githubtest"
)

func TestRateLimits(t *testing.T) {
	for name, fault := range map[string]githubtest.Fault{
		"primary": githubtest.PrimaryLimit, "secondary": githubtest.SecondaryLimit, "429": githubtest.TooManyRequests,
	} {
		t.Run(name, func(t *testing.T) {
			eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
				w.FailOnce(fault, "Hello")
				_, err := w.client.CreateComment(t.Context(), thread.State(), "Hello")
				limited := failsAs[*gh.RateLimitError](t, err)
				if limited.Wait() > 2*time.Second || gh.Permanent(err) {
					t.Fatalf("%v: want to try again within two seconds", err)
				}
				time.Sleep(limited.Wait())
				got(w.client.CreateComment(t.Context(), thread.State(), "Hello"))(t)
				same(t, len(thread.AppComments()), 1)
			})
		})
	}
}

func TestExhaustedQuotaIsLeftAlone(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		w.SetRateLimit(20, time.Hour)
		post := func() error { return errOf(w.client.CreateComment(t.Context(), thread.State(), "Hello")) }
		for range 19 {
			succeed(t, w.client.Spare())
			succeed(t, post())
		}
		_ = failsAs[*gh.RateLimitError](t, w.client.Spare())
		succeed(t, post())

		sent := len(w.Requests())
		if wait := failsAs[*gh.RateLimitError](t, post()).Wait(); wait < 30*time.Minute {
			t.Errorf("told to wait %v, want the rest of the hour", wait)
		}
		same(t, len(w.Requests()), sent)
	})
}

func TestGraphQLLimitSparesREST(t *testing.T) {
	w := newWorld(t)
	w.SetRateLimit(1, time.Hour)
	got(w.client.QuestionCategories(t.Context(), repoName))(t)
	_ = failsAs[*gh.RateLimitError](t, errOf(w.client.QuestionCategories(t.Context(), repoName)))
	got(w.client.Repo(t.Context(), repoName))(t)
}

func TestMissingPermissionIsNamed(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		permission := string(thread.State().Kind) + "s"
		post := func() error { return errOf(w.client.CreateComment(t.Context(), thread.State(), "Hello")) }
		w.installation.Accept(permission, "read")
		same(t, failsAs[*gh.PermissionError](t, post()).Permission, permission+": write")

		// The token in hand does not gain the permission.
		w.installation.Accept(permission, "write")
		succeed(t, post())
	})
}

func TestTokenIsSharedAndRenewed(t *testing.T) {
	w := newWorld(t)
	issue := w.repo.Open("ann", "It stops", "")
	for range 2 {
		var group sync.WaitGroup
		for range 5 {
			group.Go(func() {
				if _, err := w.app.Client(w.installation.ID).CreateComment(t.Context(), issue.State(), "Hello"); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		w.ExpireTokens()
	}
	minted := 0
	for _, r := range w.Requests() {
		if strings.HasSuffix(r.Path, "/access_tokens") {
			minted++
		}
	}
	same(t, []int{minted, len(issue.AppComments())}, []int{2, 10})
}

func TestUncertainWritesAreNotRepeated(t *testing.T) {
	for fault, landed := range map[githubtest.Fault]int{githubtest.ServerError: 0, githubtest.LostReply: 1} {
		eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
			w.FailOnce(fault, "Hello")
			if _, err := w.client.CreateComment(t.Context(), thread.State(), "Hello"); err == nil || gh.Permanent(err) {
				t.Errorf("got the error %v, want one that leaves the outcome open", err)
			}
			same(t, len(thread.AppComments()), landed)
		})
	}
}

func TestHangEnds(t *testing.T) {
	w := newWorld(t)
	w.host.Timeout = 50 * time.Millisecond
	w.FailOnce(githubtest.Hang)
	if _, err := w.host.Client(w.PersonalToken("ann")).User(t.Context()); err == nil || gh.Permanent(err) {
		t.Errorf("got the error %v, want a timeout", err)
	}
}

func TestTokenStaysOnItsHost(t *testing.T) {
	w := newWorld(t)
	if _, err := w.client.Issues(t.Context(), repoName, gh.Position{Next: elsewhere(t) + "/issues"}); err == nil {
		t.Error("a link to another host was followed")
	}
}
