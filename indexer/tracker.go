package indexer

import (
	"context"
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/kb"
)

// A Tracker is how one repository's people write.
type Tracker struct {
	Repo     kb.RepoID
	Template report.Template // the lines that its reports have in common
	Stats    *profile.Stats  // how rare its terms are

	posts int // how many it had when this was loaded
}

// enoughPosts is how many posts a repository needs for its own statistics to be the best guide.
const enoughPosts = 50

// Tracker returns what was learned of the home repository. When that is unknown
// or has few posts, the largest repository in scope stands in for it.
func (x *Index) Tracker(ctx context.Context, home kb.RepoID, scope kb.Scope) (*Tracker, error) {
	repos := x.manifest.Load().Repos
	repo, posts := home, repos[home].Posts
	if posts < enoughPosts {
		for id, size := range repos {
			if (size.Posts > posts || size.Posts == posts && repo != home && id < repo) && scope.Contains(id) {
				repo, posts = id, size.Posts
			}
		}
	}
	if posts == 0 {
		return &Tracker{Repo: home, Stats: profile.NewCounter(0).Stats()}, nil
	}
	if t := x.trackers.get(repo); t != nil {
		return t, nil
	}
	return x.loadTracker(ctx, repo, posts)
}

// refresh replaces a repository's Tracker if the repository has outgrown it. The
// old one serves meanwhile, or every diagnosis would count the terms again too.
func (x *Index) refresh(ctx context.Context, repo kb.RepoID) error {
	posts := x.manifest.Load().Repos[repo].Posts
	if t := x.trackers.get(repo); t != nil && fresh(t.posts, posts) {
		return nil
	}
	if posts == 0 {
		x.trackers.set(repo, nil)
		return nil
	}
	_, err := x.loadTracker(ctx, repo, posts)
	return err
}

func (x *Index) loadTracker(ctx context.Context, repo kb.RepoID, posts int) (_ *Tracker, err error) {
	t := &Tracker{Repo: repo, Stats: new(profile.Stats), posts: posts}
	if t.Template, err = x.template(ctx, repo, posts); err != nil {
		return nil, err
	}
	err = x.recall(ctx, repo, "terms", posts, t.Stats, func() (int, error) {
		counter := profile.NewCounter(posts)
		err := x.eachProfile(repo, counter.Add)
		*t.Stats = *counter.Stats()
		return t.Stats.Threads(), err
	})
	if err != nil {
		return nil, err
	}
	// Statistics taken while the index was catching up must not pass for fresh.
	t.posts = t.Stats.Threads()
	x.trackers.set(repo, t)
	return t, nil
}

// template returns the repository's boilerplate.
func (x *Index) template(ctx context.Context, repo kb.RepoID, posts int) (report.Template, error) {
	if t := x.trackers.get(repo); t != nil && fresh(t.posts, posts) {
		return t.Template, nil
	}
	var template report.Template
	err := x.recall(ctx, repo, "template", posts, &template, func() (_ int, err error) {
		template = report.LearnTemplate(func(yield func(string) bool) {
			for t, cause := range x.store.Posts(ctx, repo) {
				if err = cause; err != nil || !yield(t.Body) {
					return
				}
			}
		})
		return posts, err
	})
	return template, err
}

// fresh reports whether what was learned from so many posts still describes a
// repository: whether it has since grown or shrunk by a twentieth at most.
func fresh(learnedFrom, posts int) bool {
	return max(posts-learnedFrom, learnedFrom-posts) <= learnedFrom/20
}

type storable interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// recall sets value to what the store has under the name. If that is missing or
// stale, it calls learn, which sets value and returns how many posts it drew on.
func (x *Index) recall(ctx context.Context, repo kb.RepoID, name string, posts int, value storable, learn func() (int, error)) error {
	stored, err := x.store.Learned(ctx, repo, name)
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return err
	}
	if from, size := binary.Varint(stored.Data); stored.Version == format && size > 0 && fresh(int(from), posts) {
		if value.UnmarshalBinary(stored.Data[size:]) == nil {
			return nil
		}
	}
	from, err := learn()
	if err != nil {
		return fmt.Errorf("learning a repository's %s: %w", name, err)
	}
	data, err := value.MarshalBinary()
	if err != nil {
		return err
	}
	data = append(binary.AppendVarint(nil, int64(from)), data...)
	if err := x.store.PutLearned(ctx, repo, name, kb.Learned{Version: format, Seq: x.manifest.Load().Seq, Data: data}); err != nil {
		// The repository may have been deleted since it was indexed.
		if _, lookup := x.store.Repo(ctx, repo); !errors.Is(lookup, kb.ErrNotFound) {
			return err
		}
	}
	return nil
}

// A trackerCache holds the Trackers in use. Its zero value is empty.
type trackerCache struct {
	mu     sync.Mutex
	byRepo map[kb.RepoID]*Tracker
}

func (c *trackerCache) get(repo kb.RepoID) *Tracker {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byRepo[repo]
}

// cacheBytes bounds the cache. To load a Tracker again takes a millisecond or two.
const cacheBytes = 16 << 20

// set replaces the repository's Tracker, or with nil forgets it.
func (c *trackerCache) set(repo kb.RepoID, t *Tracker) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.byRepo, repo)
	if t == nil {
		return
	}
	size := t.Stats.Size()
	for id, other := range c.byRepo { // in random order
		if size += other.Stats.Size(); size > cacheBytes {
			size -= other.Stats.Size()
			delete(c.byRepo, id)
		}
	}
	if c.byRepo == nil {
		c.byRepo = map[kb.RepoID]*Tracker{}
	}
	c.byRepo[repo] = t
}
