package gh_test

import (
	"fmt"
	"strings"
	"testing"

	"precedent/app/gh"
	"precedent/app/githubtest"
	"precedent/kb"
)

func TestThreadIsFetchedWhole(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		w.repo.Grant("max", "maintain")
		thread.Label("max", "bug")
		thread.Comment("", "From a deleted account.")
		thread.Comment("stale[bot]", "Still there?")
		for i := range 140 {
			thread.Comment("max", fmt.Sprint("Comment ", i))
		}
		thread.Close("max", "not_planned")
		thread.Lock("max")
		want := thread.State()
		same(t, got(w.client.Thread(t.Context(), want.Ref, want.Kind))(t), want)
		same(t, got(w.client.Thread(t.Context(), want.Ref, ""))(t), want)
	})
}

func TestThreadOfDeletedAccountWithoutBody(t *testing.T) {
	w := newWorld(t)
	want := w.repo.Open("", "Nothing more to say", "").State()
	same(t, got(w.client.Thread(t.Context(), want.Ref, kb.Issue))(t), want)
}

func TestMergedPullHasItsBase(t *testing.T) {
	w := newWorld(t)
	pull := w.repo.Post(kb.Thread{Kind: kb.Pull, Title: "Fix it", Base: "release-1.2", Milestone: "v1.2.3", Author: kb.Person{Login: "max"}})
	pull.Comment("ann", "Thanks.")
	pull.Merge("max")
	same(t, got(w.client.Thread(t.Context(), pull.Ref(), kb.Issue))(t), pull.State())
}

func TestDiscussionHasRepliesAndAnswer(t *testing.T) {
	w := newWorld(t)
	discussion := w.repo.Discuss("ann", githubtest.Questions, "How?", "Tell me.")
	first := discussion.Comment("bob", "Like this?")
	discussion.Comment("max", "Like so.").Accept("ann")
	for i := range 125 {
		first.Reply("ann", fmt.Sprint("Reply ", i))
	}
	fetched := got(w.client.Thread(t.Context(), discussion.Ref(), kb.Discussion))(t)
	same(t, fetched, discussion.State())
	same(t, fetched.Comments[1].Answer, true)
	same(t, got(w.client.QuestionCategories(t.Context(), repoName))(t), []string{githubtest.Questions})
}

func TestDeletedThread(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		before := thread.State()
		thread.Delete("acme")
		want := map[kb.Kind]error{kb.Issue: gh.ErrGone, kb.Discussion: gh.ErrNotFound}[before.Kind]
		failsWith(t, errOf(w.client.Thread(t.Context(), before.Ref, before.Kind)), want)
		failsWith(t, errOf(w.client.Thread(t.Context(), before.Ref, "")), want)
		failsWith(t, errOf(w.client.CreateComment(t.Context(), before, "Hello")), want)
	})
}

func TestTransferredIssue(t *testing.T) {
	w := newWorld(t)
	other := w.Repo("acme/gadgets")
	w.installation.Add(other)
	other.Open("bob", "Earlier", "")
	issue := w.repo.Open("ann", "It stops", "")
	before := issue.State()
	issue.Transfer("acme", other)

	moved := failsAs[*gh.MovedError](t, errOf(w.client.Thread(t.Context(), before.Ref, kb.Issue)))
	same(t, *moved, gh.MovedError{To: kb.Ref{Repo: "acme/gadgets", Number: 2}})
	// Following the redirect would turn each write into a read that succeeds.
	_ = failsAs[*gh.MovedError](t, errOf(w.client.AddLabels(t.Context(), before, []string{"bug"})))
	_ = failsAs[*gh.MovedError](t, errOf(w.client.CreateComment(t.Context(), before, "Hello")))
}

func TestRenamedRepository(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		before := thread.State()
		w.repo.Rename("acme/sprockets")
		moved := failsAs[*gh.MovedError](t, errOf(w.client.Thread(t.Context(), before.Ref, before.Kind)))
		same(t, *moved, gh.MovedError{To: thread.Ref(), Renamed: true})
		got(w.client.CreateComment(t.Context(), before, "Hello"))(t)
		same(t, len(thread.AppComments()), 1)
		same(t, got(w.client.Repo(t.Context(), repoName))(t).Name, "acme/sprockets")
	})
}

func TestCommentLife(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		ctx, state := t.Context(), thread.State()
		comment := got(w.client.CreateComment(ctx, state, "First"))(t)
		posted := thread.AppComments()[0]
		same(t, comment, posted.State())
		same(t, comment.Author.Login, got(w.app.Registration(ctx))(t).Login())

		succeed(t, w.client.EditComment(ctx, state, comment, "Second"))
		same(t, posted.Body(), "Second")

		for i := range 101 {
			posted.React(fmt.Sprint("fan", i), githubtest.Heart)
		}
		posted.React("ann", githubtest.ThumbsUp)
		posted.React("bob", githubtest.ThumbsDown)
		same(t, got(w.client.Thumbs(ctx, comment))(t), gh.Thumbs{Up: 1, Down: 1})

		succeed(t, w.client.ThumbsUp(ctx, comment))
		same(t, posted.Reacted(w.App().Login(), githubtest.ThumbsUp), true)

		succeed(t, w.client.DeleteComment(ctx, state, comment))
		succeed(t, w.client.DeleteComment(ctx, state, comment))
		same(t, len(thread.AppComments()), 0)
		failsWith(t, w.client.EditComment(ctx, state, comment, "Third"), gh.ErrNotFound)
		failsWith(t, errOf(w.client.Thumbs(ctx, comment)), gh.ErrNotFound)
	})
}

func TestRefusedComments(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		post := func(body string) error { return errOf(w.client.CreateComment(t.Context(), thread.State(), body)) }
		failsWith(t, post(strings.Repeat("é", 65_537)), gh.ErrRejected)
		thread.Lock("acme")
		failsWith(t, post("Hello"), gh.ErrLocked)
		thread.Unlock("acme")
		w.repo.Archive()
		failsWith(t, post("Hello"), gh.ErrLocked)
	})
}

func TestLabels(t *testing.T) {
	eachKind(t, func(t *testing.T, w *world, thread *githubtest.Thread) {
		for i := range 100 {
			w.repo.CreateLabels(fmt.Sprint("area/", i))
		}
		w.repo.CreateLabels("c", "c#", "kind/Bug")
		existing := w.repo.Labels()

		added := got(w.client.AddLabels(t.Context(), thread.State(), []string{"c", "c#", "KIND/bug", "unknown"}))(t)
		same(t, added, []string{"c", "c#", "kind/Bug"})
		same(t, thread.Labels(), added)
		same(t, got(w.client.Labels(t.Context(), repoName))(t), existing)

		for _, label := range []string{"c#", "question", "kind/Bug"} {
			succeed(t, w.client.RemoveLabel(t.Context(), thread.State(), label))
		}
		same(t, thread.Labels(), []string{"c"})
	})
}

func TestTimelineAndDuplicate(t *testing.T) {
	w := newWorld(t)
	original, issue := w.repo.Open("ann", "It stops", ""), w.repo.Open("bob", "It halts", "")
	got(w.client.AddLabels(t.Context(), issue.State(), []string{"bug"}))(t)
	issue.Unlabel("max", "bug")
	w.repo.OpenPull("max", "main", "Keep going", "Fixes #2") // an event of another shape
	same(t, got(w.client.RemovedLabels(t.Context(), issue.Ref()))(t), []string{"bug"})

	same(t, got(w.client.DuplicateOf(t.Context(), issue.Ref()))(t), kb.Ref{})
	issue.CloseAsDuplicate("max", original)
	same(t, got(w.client.DuplicateOf(t.Context(), issue.Ref()))(t), original.Ref())
}
