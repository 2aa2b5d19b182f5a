package labels

import (
	"container/list"
	"sync"

	"precedent/kb"
)

const (
	cacheBytes = 24 << 20
	// entryBytes is charged for each entry beside its model, so that empty ones are bounded too.
	entryBytes = 1 << 10
)

// A cache holds the most recently used models, up to a total size.
type cache struct {
	limit int

	mu      sync.Mutex
	bytes   int
	entries map[kb.RepoID]*list.Element
	order   list.List // of cached, most recently used first
}

type cached struct {
	repo kb.RepoID
	snapshot
}

func (c *cache) get(repo kb.RepoID) (snapshot, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, ok := c.entries[repo]
	if !ok {
		return snapshot{}, false
	}
	c.order.MoveToFront(e)
	return e.Value.(cached).snapshot, true
}

func (c *cache) put(repo kb.RepoID, s snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[kb.RepoID]*list.Element{}
	}
	if e, ok := c.entries[repo]; ok {
		c.remove(e)
	}
	c.entries[repo] = c.order.PushFront(cached{repo, s})
	c.bytes += s.bytes + entryBytes
	for c.bytes > c.limit && c.order.Len() > 1 {
		c.remove(c.order.Back())
	}
}

func (c *cache) remove(e *list.Element) {
	gone := c.order.Remove(e).(cached)
	delete(c.entries, gone.repo)
	c.bytes -= gone.bytes + entryBytes
}
