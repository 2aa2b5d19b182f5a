package search

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"precedent/indexer/parallel"
	"precedent/kb"
)

// A Segment is a part of the index whose documents, numbered from zero, never
// change, though they may be deleted. It is used by one goroutine at a time.
type Segment interface {
	ID() uint64
	Size() int
	Deleted() []uint32
	// Terms lists a field's terms, in order.
	Terms(field string) ([]string, error)
	// Postings visits the documents that have the term, deleted or not.
	Postings(field, term string, visit func(doc, frequency uint64)) error
	// Count returns how many documents Postings would visit, at much less cost.
	Count(field, term string) (int, error)
	// Docs returns the documents that Postings would visit, at a tenth of the cost.
	Docs(field, term string) ([]uint32, error)
	// Frequencies visits the given documents, which are in order and have the term.
	Frequencies(field, term string, docs []uint32, visit func(i int, frequency uint64)) error
	// Pairs lends one of a document's [Entry.Pairs], until that shard is read again.
	Pairs(doc uint64, shard int) ([]byte, error)
}

// A row is what is held in memory of one thread.
type row struct {
	thread  kb.ThreadID
	repo    kb.RepoID
	created int64
	worth   float32
}

func (r *row) createdAt() time.Time { return time.Unix(r.created, 0).UTC() }

// A tag is a qualifier's value, and the documents that have it.
type tag struct {
	value string
	docs  []uint32
}

// A table is what every search needs of a segment, read once.
type table struct {
	rows  []row
	tags  map[string][]tag // by qualifier
	repos []kb.RepoID      // of the rows, each once

	// reports are only for the list of recurring problems, which reads them.
	reports atomic.Pointer[[]errorReport]
}

func readTable(s Segment) (*table, error) {
	t := &table{rows: make([]row, s.Size()), tags: map[string][]tag{}}
	for column, set := range map[string]func(doc, value uint64){
		threadColumn:  func(doc, value uint64) { t.rows[doc].thread = kb.ThreadID(value) },
		repoColumn:    func(doc, value uint64) { t.rows[doc].repo = kb.RepoID(value) },
		createdColumn: func(doc, value uint64) { t.rows[doc].created = int64(value) },
		worthColumn:   func(doc, value uint64) { t.rows[doc].worth = float32(value) / 100 },
	} {
		if err := s.Postings(columnsField, column, set); err != nil {
			return nil, err
		}
	}
	repos := map[kb.RepoID]bool{}
	for _, r := range t.rows {
		repos[r.repo] = true
	}
	t.repos = slices.Collect(maps.Keys(repos))
	terms, err := s.Terms(facetsField)
	if err != nil {
		return nil, err
	}
	for _, term := range terms {
		docs, err := s.Docs(facetsField, term)
		if err != nil {
			return nil, err
		}
		name, value, _ := strings.Cut(term, ":")
		t.tags[name] = append(t.tags[name], tag{value: value, docs: docs})
	}
	return t, nil
}

// A tableCache holds the tables of the segments in use. Its zero value is empty.
type tableCache struct {
	mu        sync.Mutex
	bySegment map[uint64]*table
}

// parts returns the segments with their tables, and forgets any other table.
func (c *tableCache) parts(segments []Segment) ([]part, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	parts := make([]part, len(segments))
	var unread []*part
	for i, s := range segments {
		if parts[i] = (part{Segment: s, table: c.bySegment[s.ID()]}); parts[i].table == nil {
			unread = append(unread, &parts[i])
		}
	}
	err := parallel.Each(len(unread), func(i int) (err error) {
		unread[i].table, err = readTable(unread[i].Segment)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.bySegment = make(map[uint64]*table, len(parts))
	for _, p := range parts {
		c.bySegment[p.ID()] = p.table
	}
	return parts, nil
}

// A part is a segment in a view.
type part struct {
	Segment
	*table
	base docID // of its first document
}

// countPairs returns how many of the pairs one of the part's documents probably has.
func (p *part) countPairs(doc uint64, pairs []pair) (n int, _ error) {
	for _, pair := range pairs {
		data, err := p.Pairs(doc, pair.shard())
		if err != nil {
			return 0, err
		}
		if shard(data).has(pair) {
			n++
		}
	}
	return n, nil
}

// A docID numbers a document across all the parts of a view.
type docID int32

// A docSet says of each document of a view whether it is in the set.
type docSet []bool

// A view is the index as one reader may see it. Everything that a search
// returns or weighs is drawn through it, so nothing outside the scope shows.
type view struct {
	parts   []part
	visible docSet
	size    int // of visible
}

func newView(parts []part, scope map[kb.RepoID]bool) *view {
	v, total := &view{parts: parts}, 0
	for i := range parts {
		parts[i].base, total = docID(total), total+len(parts[i].rows)
	}
	v.visible, v.size = slices.Repeat(docSet{true}, total), total
	for _, p := range parts {
		for _, doc := range p.Deleted() {
			v.hide(p.base + docID(doc))
		}
		if !slices.ContainsFunc(p.repos, func(repo kb.RepoID) bool { return !scope[repo] }) {
			continue
		}
		var last kb.RepoID // neighbours are mostly of one repository
		var inScope bool
		for doc, r := range p.rows {
			if r.repo != last {
				last, inScope = r.repo, scope[r.repo]
			}
			if !inScope {
				v.hide(p.base + docID(doc))
			}
		}
	}
	return v
}

func (v *view) hide(doc docID) {
	if v.visible[doc] {
		v.visible[doc] = false
		v.size--
	}
}

// restrict hides from the view what the qualifiers exclude.
func (v *view) restrict(qualifiers []qualifier) error {
	if len(qualifiers) == 0 {
		return nil
	}
	err := v.narrow(v.visible, qualifiers)
	v.size = 0
	for _, visible := range v.visible {
		if visible {
			v.size++
		}
	}
	return err
}

func (v *view) locate(doc docID) (*part, uint64) {
	i := len(v.parts) - 1
	for v.parts[i].base > doc {
		i--
	}
	return &v.parts[i], uint64(doc - v.parts[i].base)
}

func (v *view) row(doc docID) *row {
	p, local := v.locate(doc)
	return &p.rows[local]
}

// A posting is a document that has a term.
type posting struct {
	doc       docID
	frequency int32
}

// postings appends the visible postings of a term to list.
func (v *view) postings(list []posting, field, term string) ([]posting, error) {
	for _, p := range v.parts {
		err := p.Postings(field, term, func(local, frequency uint64) {
			if doc := p.base + docID(local); v.visible[doc] {
				list = append(list, posting{doc, int32(frequency)})
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}

// reports returns the visible documents that report the error with the key.
func (v *view) reports(key string) (docs []docID, err error) {
	list, err := v.postings(nil, errorsField, key)
	for _, p := range list {
		if p.frequency == reported {
			docs = append(docs, p.doc)
		}
	}
	return docs, err
}

// tagged returns the documents that have an accepted value for the qualifier.
func (v *view) tagged(name string, accept func(value string) bool) docSet {
	set := make(docSet, len(v.visible))
	for _, p := range v.parts {
		for _, t := range p.tags[name] {
			if accept(t.value) {
				for _, doc := range t.docs {
					set[p.base+docID(doc)] = true
				}
			}
		}
	}
	return set
}

// pairs lends the document's filter until the next call.
func (v *view) pairs(doc docID) (f pairFilter, err error) {
	p, local := v.locate(doc)
	for i := 0; i < len(f) && err == nil; i++ {
		f[i], err = p.Pairs(local, i)
	}
	return f, err
}
