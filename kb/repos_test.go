package kb_test

import (
	"errors"
	"testing"

	"precedent/kb"
	"precedent/kb/kbtest"
)

func TestImportedRepositoryIsInstalledAndRenamed(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		ctx, f := t.Context(), follower{store: s}
		thread := post(2, "Like #1")
		thread.URL = "https://github.com/acme/widget/issues/2"
		putThreads(t, s, thread)
		f.news(t)
		same(t, "imported", got(s.EnsureRepo(ctx, "Acme/Widget"))(t), kb.Repo{ID: thread.RepoID, Name: "acme/widget"})

		want := kb.Repo{Name: "acme/widget", GitHubID: 70, Installation: 8, Public: true}
		same(t, "installed", got(s.PutRepo(ctx, want))(t).ID, thread.RepoID)

		want.Name = "Tools/Gadget"
		want = got(s.PutRepo(ctx, want))(t)
		same(t, "renamed", got(s.Repos(ctx))(t), []kb.Repo{want})
		same(t, "changes", f.news(t), []string{"Tools/Gadget#2"})
		mentioning := got(s.Mentioning(ctx, kb.Ref{Repo: "tools/gadget", Number: 1}))(t)
		if len(mentioning) != 1 || mentioning[0].URL != "https://github.com/Tools/Gadget/issues/2" {
			t.Errorf("after the rename, #1 is mentioned by %v", mentioning)
		}
	})
}

func TestReusedNameInheritsNothing(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		ctx := t.Context()
		private := got(s.PutRepo(ctx, kb.Repo{Name: "acme/widget", GitHubID: 1}))(t)
		putThreads(t, s, post(1, "confidential"))
		got(s.PutRepo(ctx, kb.Repo{Name: "acme/widget", GitHubID: 2, Public: true}))(t)
		if _, err := s.ThreadByRef(ctx, widget(1)); !errors.Is(err, kb.ErrNotFound) {
			t.Errorf("the new holder of the name has the old one's thread: %v", err)
		}

		private.Name = "acme/attic"
		got(s.PutRepo(ctx, private))(t)
		same(t, "the old one's thread", got(s.ThreadByRef(ctx, kb.Ref{Repo: "acme/attic", Number: 1}))(t).Body, "confidential")
	})
}

func TestLearned(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		ctx := t.Context()
		repo := got(s.EnsureRepo(ctx, "acme/widget"))(t)
		want := kb.Learned{Version: 2, Seq: 9, Data: []byte{0, 0xff, 1}}
		succeed(t, s.PutLearned(ctx, repo.ID, "labels", kb.Learned{Version: 1}))
		succeed(t, s.PutLearned(ctx, repo.ID, "labels", want))
		same(t, "learned", got(s.Learned(ctx, repo.ID, "labels"))(t), want)

		succeed(t, s.DeleteRepo(ctx, repo.ID))
		if _, err := s.Learned(ctx, repo.ID, "labels"); !errors.Is(err, kb.ErrNotFound) {
			t.Errorf("what a deleted repository taught gave %v", err)
		}
		if again := got(s.EnsureRepo(ctx, "acme/widget"))(t); again.ID == repo.ID {
			t.Error("a deleted repository's id, which a scope may still hold, was used again")
		}
	})
}
