package kb_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/kb"
	"precedent/kb/kbtest"
)

func march(day int) time.Time { return time.Date(2024, time.March, day, 12, 0, 0, 0, time.UTC) }

func widget(number int) kb.Ref { return kb.Ref{Repo: "acme/widget", Number: number} }

func post(number int, body string) *kb.Thread {
	return &kb.Thread{Ref: widget(number), Kind: kb.Issue, Title: "It breaks", Body: body, CreatedAt: march(1), UpdatedAt: march(1)}
}

// got unwraps a result that must not have failed: got(f())(t).
func got[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		succeed(tb, err)
		return value
	}
}

func succeed(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, have, want T) {
	t.Helper()
	if diff := cmp.Diff(want, have); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func putThreads(tb testing.TB, s *kb.Store, threads ...*kb.Thread) {
	tb.Helper()
	succeed(tb, s.PutThreads(tb.Context(), threads))
}

func fullThread() *kb.Thread {
	return &kb.Thread{
		Ref: widget(7), Kind: kb.Pull, GitHubID: 1 << 40, NodeID: "PR_7", URL: "https://github.com/acme/widget/pull/7",
		Title: "Retry ☃", Body: "Fixes #3", Author: kb.Person{Login: "ann", Bot: true, Association: "MEMBER"},
		Comments: []kb.Comment{
			{GitHubID: 1, NodeID: "C_1", URL: "u", Author: kb.Person{Login: "bo", Bot: true, Association: "NONE"}, Body: "one", CreatedAt: march(2), UpdatedAt: march(3)},
			{GitHubID: 2, Answer: true, CreatedAt: march(4)},
		},
		Labels: []string{"bug", `a "b", c`}, OwnLabels: []string{"bug"}, Milestone: "v1", Category: "Q&A", Base: "main", Locked: true,
		CreatedAt: march(1), UpdatedAt: march(6), ClosedAt: march(5), MergedAt: march(5), StateReason: "completed",
		Correction: kb.Correction{Resolution: "Retry.", URL: "u", Hidden: true, By: "ann", At: march(7)},
	}
}

func TestThreadRoundTrips(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		given, want := fullThread(), fullThread()
		putThreads(t, s, given)
		want.ID, want.RepoID = given.ID, given.RepoID
		same(t, "by id", got(s.Thread(t.Context(), given.ID))(t), want)
		same(t, "by ref", got(s.ThreadByRef(t.Context(), kb.Ref{Repo: "ACME/Widget", Number: 7}))(t), want)
		if _, err := s.ThreadByRef(t.Context(), widget(8)); !errors.Is(err, kb.ErrNotFound) {
			t.Errorf("a missing thread gave %v", err)
		}

		seq := got(s.Seq(t.Context()))(t)
		putThreads(t, s, fullThread())
		same(t, "Seq after the same again", got(s.Seq(t.Context()))(t), seq)
	})
}

func TestTextIsCleaned(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2c3", 6)
	text := "a\x00b \xff " + secret[:9] + "\x00" + secret[9:]
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		ctx, thread := t.Context(), post(1, text)
		thread.Title, thread.Comments = text, []kb.Comment{{GitHubID: 1, Body: text}}
		putThreads(t, s, thread)
		succeed(t, s.PutComments(ctx, thread.RepoID, map[int][]kb.Comment{1: {{GitHubID: 2, Body: text}}}))
		succeed(t, s.Correct(ctx, widget(1), kb.Correction{Resolution: text}))
		succeed(t, s.PutReleases(ctx, thread.RepoID, kb.Release{Tag: "v1", Name: text, Body: text}))

		have, release := got(s.Thread(ctx, thread.ID))(t), got(s.Releases(ctx, thread.RepoID))(t)[0]
		for i, field := range []string{have.Title, have.Body, have.Comments[0].Body, have.Comments[1].Body, have.Correction.Resolution, release.Name, release.Body} {
			if !strings.HasPrefix(field, "ab \uFFFD ") || strings.Contains(field, secret[9:]) {
				t.Errorf("field %d is stored as %q", i, field)
			}
		}
	})
}

func TestCopiesAreMerged(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		ctx := t.Context()
		putThreads(t, s, fullThread())

		stale := post(7, "stale")
		stale.Correction = kb.Correction{Resolution: "Newer.", At: march(9)}
		putThreads(t, s, stale)
		have := got(s.ThreadByRef(ctx, widget(7)))(t)
		same(t, "body after an older copy", have.Body, "Fixes #3")
		same(t, "its later correction", have.Correction.Resolution, "Newer.")

		head := post(7, "edited")
		head.UpdatedAt = march(10)
		succeed(t, s.AddOwnLabels(ctx, widget(7), []string{"bug", "docs"}))
		succeed(t, s.PutThreadHeads(ctx, []*kb.Thread{head}))
		have = got(s.ThreadByRef(ctx, widget(7)))(t)
		same(t, "after a newer head", []any{have.Body, len(have.Comments), have.Base, have.OwnLabels, have.Correction.Resolution},
			[]any{"edited", 2, "main", []string{"bug", "docs"}, "Newer."})

		head.Comments = nil
		succeed(t, s.Correct(ctx, widget(7), kb.Correction{}))
		putThreads(t, s, head, fullThread())
		have = got(s.ThreadByRef(ctx, widget(7)))(t)
		same(t, "comments after a whole copy without them", len(have.Comments), 0)
		same(t, "a withdrawn correction after an old export", have.Correction.Resolution, "")
	})
}

func TestPutComments(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		thread := post(1, "")
		thread.Comments = []kb.Comment{
			{Author: kb.Person{Login: "ann"}, Body: "from an archive", CreatedAt: march(2)},
			{GitHubID: 4, Body: "edited", CreatedAt: march(4), UpdatedAt: march(9)},
		}
		putThreads(t, s, thread)
		succeed(t, s.PutComments(t.Context(), thread.RepoID, map[int][]kb.Comment{
			1: {
				{GitHubID: 4, Body: "stale", CreatedAt: march(4), UpdatedAt: march(4)},
				{GitHubID: 3, Body: "see #5", CreatedAt: march(3)},
				{GitHubID: 2, Author: kb.Person{Login: "ann"}, Body: "from GitHub", CreatedAt: march(2)},
			},
			99: {{GitHubID: 9}},
		}))
		var bodies []string
		for _, c := range got(s.Thread(t.Context(), thread.ID))(t).Comments {
			bodies = append(bodies, c.Body)
		}
		same(t, "comments", bodies, []string{"from GitHub", "see #5", "edited"})
		same(t, "threads mentioning #5", len(got(s.Mentioning(t.Context(), widget(5)))(t)), 1)
	})
}

func TestListingsCrossPages(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		var threads []*kb.Thread
		for n := 1; n <= 450; n++ {
			thread := post(n, "")
			thread.CreatedAt, thread.Comments = march(20-n/100), []kb.Comment{{Body: "hello"}}
			if n%10 == 0 {
				thread.Kind = kb.Pull
			}
			threads = append(threads, thread)
		}
		putThreads(t, s, threads...)
		repo := threads[0].RepoID

		var last time.Time
		var comments, posts int
		for thread, err := range s.Threads(t.Context(), repo) {
			if succeed(t, err); thread.CreatedAt.Before(last) {
				t.Errorf("%s is out of order", thread.Ref)
			}
			last, comments = thread.CreatedAt, comments+len(thread.Comments)
		}
		for thread, err := range s.Posts(t.Context(), repo) {
			succeed(t, err)
			posts, comments = posts+1, comments+len(thread.Comments)
		}
		same(t, "comments, posts and their count", []int{comments, posts, got(s.RepoStats(t.Context(), repo))(t).Posts}, []int{450, 405, 405})
	})
}

func TestFailedBatchStoresNothing(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		if err := s.PutThreads(t.Context(), []*kb.Thread{post(1, ""), {Ref: kb.Ref{Repo: "nameless", Number: 1}}}); err == nil {
			t.Error("a repository without an owner was accepted")
		}
		same(t, "repositories", len(got(s.Repos(t.Context()))(t)), 0)
	})
}
