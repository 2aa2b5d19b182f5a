package kb_test

import (
	"errors"
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"

	"precedent/kb"
	"precedent/kb/kbtest"
)

// A follower reads a store's changes as the index does.
type follower struct {
	store *kb.Store
	seq   kb.Seq
}

// news returns the threads that changed since the last call: a ref, or "gone".
func (f *follower) news(t *testing.T) (news []string) {
	t.Helper()
	for {
		changes := got(f.store.Changes(t.Context(), f.seq, 3))(t)
		if len(changes) == 0 {
			return news
		}
		for _, c := range changes {
			if f.seq = c.Seq; c.Thread == nil {
				news = append(news, "gone")
			} else {
				news = append(news, c.Thread.Ref.String())
			}
		}
	}
}

func TestWhatCountsAsAChange(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		ctx, f := t.Context(), follower{store: s}
		planned := post(3, "")
		planned.Milestone = "1.2.0"
		putThreads(t, s, post(1, ""), post(2, ""), planned)
		repo := planned.RepoID
		same(t, "new threads", f.news(t), []string{"acme/widget#1", "acme/widget#2", "acme/widget#3"})

		succeed(t, s.Correct(ctx, widget(2), kb.Correction{Hidden: true}))
		same(t, "a correction", f.news(t), []string{"acme/widget#2"})

		fix := post(4, "Fixes #1")
		fix.Kind, fix.MergedAt = kb.Pull, march(2)
		putThreads(t, s, fix)
		same(t, "a merged fix", f.news(t), []string{"acme/widget#1", "acme/widget#4"})

		for number := 5; number <= 6; number++ { // its revert, and the revert of that
			revert := post(number, fmt.Sprint("Reverts #", number-1))
			revert.Kind, revert.MergedAt = kb.Pull, march(2)
			putThreads(t, s, revert)
			same(t, revert.Body, f.news(t), []string{"acme/widget#1", revert.Ref.String()})
		}

		release := kb.Release{Tag: "v1.2.0", Body: "* Retry (#4)", PublishedAt: march(3)}
		succeed(t, s.PutReleases(ctx, repo, release))
		same(t, "its release", f.news(t), []string{"acme/widget#1", "acme/widget#3", "acme/widget#4"})
		succeed(t, s.PutReleases(ctx, repo, release))
		same(t, "the same release", f.news(t), nil)
		succeed(t, s.DeleteRelease(ctx, repo, release.Tag))
		same(t, "its deletion", len(f.news(t)), 3)

		succeed(t, s.PutReleases(ctx, repo, kb.Release{Tag: "v2.0.0"}))
		same(t, "Seq after a release that alters no case", got(s.Seq(ctx))(t), f.seq)
		if stats := got(s.RepoStats(ctx, repo))(t); stats.Seq <= f.seq {
			t.Errorf("RepoStats stayed at %d after a release", stats.Seq)
		}

		succeed(t, s.DeleteThread(ctx, widget(2)))
		succeed(t, s.DeleteThread(ctx, widget(2)))
		same(t, "a deletion", f.news(t), []string{"gone"})
		same(t, "posts", got(s.RepoStats(ctx, repo))(t).Posts, 2)

		succeed(t, s.DeleteRepo(ctx, repo))
		same(t, "a deleted repository", f.news(t), []string{"gone", "gone", "gone", "gone", "gone"})
		if err := s.PutThreads(ctx, []*kb.Thread{planned}); !errors.Is(err, kb.ErrNotFound) {
			t.Errorf("a late write to a deleted repository gave %v", err)
		}
	})
}

// Two stores on one database are two replicas, or a server and an import.
func TestFollowerMissesNoConcurrentWrite(t *testing.T) {
	const writers, each = 4, 25
	kbtest.EachLocation(t, func(t *testing.T, at kb.Location) {
		replicas := []*kb.Store{kbtest.OpenAt(t, at), kbtest.OpenAt(t, at)}
		var writing errgroup.Group
		for w := range writers {
			writing.Go(func() error {
				for i := range each {
					// Batches of unlike sizes take unlike times to commit.
					var batch []*kb.Thread
					for j := range w + 1 {
						batch = append(batch, &kb.Thread{Ref: kb.Ref{Repo: fmt.Sprintf("acme/r%d", w), Number: 1 + i*writers + j}})
					}
					if err := replicas[w%2].PutThreads(t.Context(), batch); err != nil {
						return err
					}
				}
				return nil
			})
		}
		done := make(chan error, 1)
		go func() { done <- writing.Wait() }()
		f, seen := follower{store: replicas[0]}, 0
		for len(done) == 0 {
			seen += len(f.news(t))
		}
		succeed(t, <-done)
		same(t, "threads seen", seen+len(f.news(t)), each*writers*(writers+1)/2)
	})
}
