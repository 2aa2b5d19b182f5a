package indexer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/blevesearch/bleve/v2/document"
	"golang.org/x/sync/errgroup"

	"precedent/indexer/report"
	"precedent/kb"
)

// batchSize is how many threads are indexed at once. It bounds memory.
const batchSize = 250

// Lag returns how many of the store's changes the index has yet to follow.
func (x *Index) Lag(ctx context.Context) (int64, error) {
	indexed := x.manifest.Load().Seq
	seq, err := x.store.Seq(ctx)
	return int64(max(seq-indexed, 0)), err
}

// Update catches up with the store, and calls progress, unless nil, after each
// batch. If it is interrupted, the next call goes on from the last batch.
func (x *Index) Update(ctx context.Context, progress func(done, total int)) error {
	if lag, err := x.Lag(ctx); lag == 0 || err != nil {
		return err
	}
	unlock, err := x.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	u := &update{
		Index: x, next: x.manifest.Load().clone(), progress: progress,
		templates: map[kb.RepoID]report.Template{}, indexed: map[kb.ThreadID]bool{},
	}
	if err := cmp.Or(u.run(ctx), u.writing.Wait()); err != nil {
		return fmt.Errorf("updating the index: %w", err)
	}
	return nil
}

// lock waits for the turn to write.
func (x *Index) lock(ctx context.Context) (unlock func(), err error) {
	select {
	case x.updating <- struct{}{}:
		return func() { <-x.updating }, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("waiting for the index: %w", ctx.Err())
	}
}

// An update is one call of Update.
type update struct {
	*Index
	progress func(done, total int)

	next      *manifest                     // what the index holds after the next batch
	templates map[kb.RepoID]report.Template // of each repository met so far
	indexed   map[kb.ThreadID]bool
	writing   errgroup.Group // one batch, while the next is read
}

func (u *update) run(ctx context.Context) error {
	start := u.next.Seq
	end, err := u.store.Seq(ctx)
	if err != nil {
		return err
	}
	for u.next.Seq < end {
		changes, err := u.store.Changes(ctx, u.next.Seq, batchSize)
		if err != nil {
			return err
		}
		if len(changes) == 0 {
			u.next.Seq = end
		}
		if err := u.write(ctx, changes); err != nil {
			return err
		}
		if u.progress != nil {
			u.progress(int(min(u.next.Seq, end)-start), int(end-start))
		}
	}
	for repo := range u.templates {
		if err := u.finish(ctx, repo); err != nil {
			return err
		}
	}
	return nil
}

// write reads the changes as one batch, and begins to index it once the last is in.
func (u *update) write(ctx context.Context, changes []kb.Change) error {
	for _, c := range changes {
		if err := u.meet(ctx, c.RepoID); err != nil {
			return err
		}
	}
	docs := make([]*document.Document, len(changes))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range changes {
		if c.Thread != nil {
			readers.Go(func() (err error) {
				defer u.skipOnPanic(c.Thread)
				docs[i], err = u.document(ctx, c.Thread, u.templates[c.RepoID])
				return err
			})
		}
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	batch := u.bleve.NewBatch()
	for i, c := range changes {
		u.next.Seq, u.indexed[c.ID] = max(u.next.Seq, c.Seq), true
		if docs[i] == nil {
			batch.Delete(documentID(c.ID))
		} else if err := batch.IndexAdvanced(docs[i]); err != nil {
			return err
		}
	}
	if err := u.writing.Wait(); err != nil {
		return err
	}
	result := u.next.clone()
	u.writing.Go(func() error { return u.commit(batch, result) })
	return nil
}

// skipOnPanic leaves out of the index a thread that exposes a bug in its reading.
// Anyone can write a thread, and it would be met again at every start.
func (u *update) skipOnPanic(t *kb.Thread) {
	if cause := recover(); cause != nil {
		u.log.Error("a thread is left out of the index", "thread", t.Ref, "panic", cause, "stack", string(debug.Stack()))
	}
}

// meet learns what is needed to read a repository's threads, once in an update.
func (u *update) meet(ctx context.Context, repo kb.RepoID) error {
	if _, met := u.templates[repo]; met {
		return nil
	}
	u.templates[repo] = report.Template{}
	stats, err := u.store.RepoStats(ctx, repo)
	if errors.Is(err, kb.ErrNotFound) || err == nil && stats.Posts == 0 {
		delete(u.next.Repos, repo)
		return nil
	}
	if err != nil {
		return err
	}
	size, known := u.next.Repos[repo]
	if size.Posts = stats.Posts; !known {
		size.ReadAt = stats.Posts
	}
	u.next.Repos[repo] = size
	if err := u.miner.Learn(ctx, repo); err != nil {
		return err
	}
	u.templates[repo], err = u.template(ctx, repo, stats.Posts)
	return err
}

// finish brings what is known of a changed repository up to date. Each time
// that the repository has doubled, its earlier threads are read again.
func (u *update) finish(ctx context.Context, repo kb.RepoID) error {
	size, known := u.next.Repos[repo]
	if known && size.Posts >= 2*size.ReadAt {
		var again []kb.Change
		for t, err := range u.store.Threads(ctx, repo) {
			if err != nil {
				return err
			}
			if !u.indexed[t.ID] {
				again = append(again, kb.Change{ID: t.ID, RepoID: repo, Thread: t})
			}
			if len(again) == batchSize {
				if err := u.write(ctx, again); err != nil {
					return err
				}
				again = nil
			}
		}
		u.next.Repos[repo] = repoSize{Posts: size.Posts, ReadAt: size.Posts}
		if err := u.write(ctx, again); err != nil {
			return err
		}
	}
	if err := u.writing.Wait(); err != nil {
		return err
	}
	return u.refresh(ctx, repo)
}
