package history_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/app/gh"
	"precedent/app/githubtest"
	"precedent/app/history"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// A world is a store and a GitHub, with the App installed on one repository.
type world struct {
	*githubtest.Server

	t            *testing.T
	repo         *githubtest.Repo
	installation *githubtest.Installation
	client       *gh.Client
	store        *kb.Store
	id           kb.RepoID
}

func newWorld(t *testing.T, store *kb.Store) *world {
	github := githubtest.New(t)
	return install(t, github, github.Repo("acme/widgets"), store)
}

func install(t *testing.T, github *githubtest.Server, repo *githubtest.Repo, store *kb.Store) *world {
	w := &world{Server: github, t: t, repo: repo, installation: github.Install(repo), store: store}
	app := got(got(gh.NewHost(w.URL))(t).App(w.App().ID, w.App().PrivateKey))(t)
	w.client = app.Client(w.installation.ID)
	w.id = got(store.EnsureRepo(t.Context(), repo.Name()))(t).ID
	return w
}

// step has a new Syncer each time, as a restart would.
func (w *world) step() (history.Progress, error) {
	return history.New(w.store).Step(w.t.Context(), w.client, w.id)
}

func (w *world) pass() history.Progress {
	w.t.Helper()
	for {
		if progress := got(w.step())(w.t); !progress.Running {
			return progress
		}
	}
}

// holds checks that the store has the threads as GitHub does.
func (w *world) holds(threads ...*githubtest.Thread) {
	w.t.Helper()
	for _, thread := range threads {
		stored := got(w.store.ThreadByRef(w.t.Context(), thread.Ref()))(w.t)
		same(w.t, stored, thread.State(), cmpopts.IgnoreFields(kb.Thread{}, "ID", "RepoID"))
	}
}

// old adds a thread from long ago, with so many comments.
func (w *world) old(kind kb.Kind, comments int) *githubtest.Thread {
	author := kb.Person{Login: "ann", Association: "NONE"}
	t := kb.Thread{Kind: kind, Title: "It stops", Body: "At start.", Author: author}
	switch kind {
	case kb.Pull:
		t.Base = "release-1.2"
	case kb.Discussion:
		t.Category = githubtest.Questions
	}
	for i := range comments {
		t.Comments = append(t.Comments, kb.Comment{Author: author, Body: fmt.Sprint("Comment ", i)})
	}
	return w.repo.Backlog(t)
}

func got[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func same[T any](t *testing.T, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFirstPassFetchesEverything(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		w := newWorld(t, store)
		threads := []*githubtest.Thread{w.old(kb.Issue, 2), w.old(kb.Pull, 1)}
		threads[1].Merge("max")
		for range 30 {
			threads = append(threads, w.old(kb.Discussion, 1))
		}
		threads[2].Comment("max", "Like so.").Accept("ann")
		for i := range 60 {
			w.repo.Publish(kb.Release{Tag: fmt.Sprint("v1.0.", i)})
		}

		progress := got(w.step())(t)
		same(t, progress, history.Progress{Running: true, Stage: "releases"})
		got(w.step())(t)
		same(t, got(history.New(store).Progress(t.Context(), w.id))(t), history.Progress{Running: true, Stage: "releases", Fetched: 50})

		same(t, w.pass().SyncedAt.IsZero(), false)
		w.holds(threads...)
		same(t, len(got(store.Releases(t.Context(), w.id))(t)), 60)
		same(t, got(store.Repo(t.Context(), w.id))(t), kb.Repo{ID: w.id, Name: "acme/widgets", GitHubID: w.repo.ID, Public: true})
	})
}

func TestQuietSweepIsCheap(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	for range 110 {
		w.old(kb.Issue, 1)
		w.old(kb.Pull, 0)
		w.old(kb.Discussion, 0)
	}
	w.repo.Open("ann", "Recent", "").Comment("bob", "Indeed.")
	w.pass()
	requests, seq := len(w.Requests()), got(w.store.Seq(t.Context()))(t)

	w.pass()
	same(t, len(w.Requests())-requests, 6) // the repository and five listings
	same(t, got(w.store.Seq(t.Context()))(t), seq)
}

func TestSweepFindsWhatWebhooksMissed(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	untouched, edited, pruned, pull, discussion := w.old(kb.Issue, 1), w.old(kb.Issue, 1), w.old(kb.Issue, 1), w.old(kb.Pull, 0), w.old(kb.Discussion, 1)
	regretted := pruned.Comment("bob", "I regret this.")
	elsewhere := w.Repo("acme/gadgets").Backlog(*untouched.State())
	w.pass()

	edited.Edit("It halts", "At the end.")
	regretted.Delete("bob")
	pruned.Comment("bob", "As many comments as before.")
	pull.Comment("max", "Thanks.")
	pull.Merge("max")
	discussion.Comment("max", "Like so.").Accept("ann")
	opened := w.repo.Open("bob", "New", "")
	elsewhere.Transfer("max", w.repo)
	w.repo.Rename("acme/sprockets")
	w.repo.MakePrivate()
	w.pass()

	w.holds(edited, pruned, pull, discussion, opened, elsewhere)
	same(t, got(w.store.Repos(t.Context()))(t), []kb.Repo{{ID: w.id, Name: "acme/sprockets", GitHubID: w.repo.ID}})
}

func TestARepositoryFoundPrivateIsNoLongerQuoted(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	w.pass()
	report := &kb.Thread{Ref: kb.Ref{Repo: "other/app", Number: 1}, Kind: kb.Issue}
	same(t, w.store.PutThreads(t.Context(), []*kb.Thread{report}), nil)
	quoting := &kb.Decision{ThreadID: report.ID, RepoID: report.RepoID, Comment: "Try this.", Citations: []kb.Citation{{Source: w.repo.ID, Number: 1}}}
	same(t, w.store.PutDecision(t.Context(), quoting), nil)
	w.repo.MakePrivate()
	w.pass()
	same(t, got(w.store.Decision(t.Context(), quoting.ID))(t).Comment, "")
}

func TestEditsDuringAPassHideNothing(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	var issues, pulls []*githubtest.Thread
	for range 150 {
		issues, pulls = append(issues, w.old(kb.Issue, 1)), append(pulls, w.old(kb.Pull, 1))
	}
	seen := map[string]int{}
	w.Intercept(func(r githubtest.Request) githubtest.Fault {
		// Before each second page, a row jumps to the other end of its listing.
		listing := r.Path[strings.LastIndex(r.Path, "/"):]
		if seen[listing]++; seen[listing] == 2 {
			switch listing {
			case "/issues":
				issues[0].Label("max", "bug")
			case "/pulls":
				pulls[0].Label("max", "bug")
			}
		}
		return githubtest.NoFault
	})
	w.pass()
	w.holds(issues...)
	w.pass()
	w.holds(pulls...)
}

func TestMissingPermissionSkipsOnlyItsStage(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	issue, pull, discussion := w.old(kb.Issue, 1), w.old(kb.Pull, 1), w.old(kb.Discussion, 1)
	w.installation.Accept("pull_requests", "")
	w.installation.Accept("discussions", "")
	skipped := strings.Join(w.pass().Skipped, "\n")
	if !strings.Contains(skipped, `"pull_requests: read"`) || !strings.Contains(skipped, `"discussions: read"`) {
		t.Errorf("skipped %q, want both permissions named", skipped)
	}
	w.holds(issue)

	w.installation.Accept("pull_requests", "read")
	w.installation.Accept("discussions", "read")
	same(t, w.pass().Skipped, nil)
	w.holds(issue, pull, discussion)
}

func TestAHiddenListingSkipsOnlyItsStage(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	issue, pull, discussion := w.old(kb.Issue, 1), w.old(kb.Pull, 1), w.old(kb.Discussion, 1)
	w.FailAlways(githubtest.Hidden, "/pulls")
	same(t, w.pass().Skipped, []string{"pull requests: turned off, or a permission is missing"})
	w.holds(issue, discussion)

	w.Intercept(nil)
	same(t, w.pass().Skipped, nil)
	w.holds(pull)

	got(w.step())(t)
	w.FailAlways(githubtest.Hidden, "/repos")
	_, err := w.step()
	same(t, err, gh.ErrNotFound, cmpopts.EquateErrors())
}

func TestDisabledFeaturesAreNotAskedFor(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	pull := w.old(kb.Pull, 1)
	w.repo.DisableIssues()
	w.repo.DisableDiscussions()
	w.pass()
	w.holds(pull)
	for _, r := range w.Requests() {
		if strings.HasSuffix(r.Path, "/issues") || strings.HasSuffix(r.Path, "/graphql") {
			t.Errorf("asked for %s", r)
		}
	}
}

func TestSourceThatVanishesIsNoLongerPublic(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	w.installation.Remove(w.repo)
	issue := w.old(kb.Issue, 1)
	w.pass()
	w.holds(issue)

	w.repo.MakePrivate()
	_, err := w.step()
	same(t, err, gh.ErrNotFound, cmpopts.EquateErrors())
	same(t, got(w.store.Repo(t.Context(), w.id))(t).Public, false)
}

func TestStepLeavesQuotaForLiveWork(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	w.SetRateLimit(40, time.Hour)
	var err error
	for err == nil {
		_, err = w.step()
	}
	if _, limited := errors.AsType[*gh.RateLimitError](err); !limited {
		t.Fatalf("got the error %v, want a rate limit", err)
	}
	got(w.client.Repo(t.Context(), "acme/widgets"))(t)
}

func TestTrackKeepsTheInstallation(t *testing.T) {
	w := newWorld(t, kbtest.Open(t))
	found := got(w.client.Repo(t.Context(), "acme/widgets"))(t)
	installed := got(w.store.PutRepo(t.Context(), found.Stored(7)))(t)
	same(t, got(history.New(w.store).Track(t.Context(), found))(t), installed)
}
