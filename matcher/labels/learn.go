package labels

import (
	"context"
	"fmt"

	"precedent/kb"
)

const (
	// A model is learned again once one post in staleShare has changed, or staleChanges of them.
	staleShare, staleChanges = 25, 200
)

// Learn brings the repository's model up to date. It returns at once unless
// enough has changed since any process last did so.
func (l *Labeler) Learn(ctx context.Context, repo kb.Repo) error {
	if err := l.learn(ctx, repo.ID); err != nil {
		return fmt.Errorf("learning the labels of %s: %w", repo.Name, err)
	}
	return nil
}

func (l *Labeler) learn(ctx context.Context, repo kb.RepoID) error {
	s, err := l.current(ctx, repo)
	if err != nil {
		return err
	}
	if _, stale, err := l.compare(ctx, repo, s); err != nil || !stale {
		return err
	}
	if err := l.training.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.training.Release(1)

	// Another call or another replica may have done the work by now.
	if s, err = l.load(ctx, repo); err != nil {
		return err
	}
	stats, stale, err := l.compare(ctx, repo, s)
	if err != nil || !stale {
		return err
	}
	return l.relearn(ctx, repo, stats.Seq)
}

// compare reports how the repository stands, and whether it has outgrown the snapshot.
func (l *Labeler) compare(ctx context.Context, repo kb.RepoID, s snapshot) (stats kb.RepoStats, stale bool, err error) {
	stats, err = l.store.RepoStats(ctx, repo)
	if err != nil || stats.Seq == s.seq {
		return stats, false, err
	}
	changed, err := l.store.CountChanged(ctx, repo, s.seq)
	return stats, changed > min(stats.Posts/staleShare, staleChanges), err
}

func (l *Labeler) relearn(ctx context.Context, repo kb.RepoID, seq kb.Seq) error {
	examples, err := l.examples(ctx, repo)
	if err != nil {
		return err
	}
	m, err := train(ctx, examples)
	if err != nil {
		return err
	}
	data, err := m.encode()
	if err != nil {
		return err
	}
	if err := l.store.PutLearned(ctx, repo, learnedName, kb.Learned{Version: modelVersion, Seq: seq, Data: data}); err != nil {
		return err
	}
	_, err = l.load(ctx, repo)
	return err
}

// examples reads the repository's latest issues, oldest first.
func (l *Labeler) examples(ctx context.Context, repo kb.RepoID) ([]example, error) {
	var h history
	for t, err := range l.store.Posts(ctx, repo) {
		if err != nil {
			return nil, err
		}
		h.add(t)
	}
	return h.examples(l.reader), nil
}
