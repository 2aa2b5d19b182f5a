package indexer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/blevesearch/bleve/v2"

	"precedent/kb"
)

// format numbers what the index holds. Raise it with any change to how threads
// are read, mined, profiled or indexed: every installation then rebuilds its
// index, and learns its trackers again.
const format = 8

// A manifest says what an index holds. It is written with each batch, so it is
// never ahead of the documents. A published manifest is not changed.
type manifest struct {
	Format int
	Store  string // the store's identity
	Seq    kb.Seq // the last change indexed
	Repos  map[kb.RepoID]repoSize
}

// repoSize counts a repository's issues and discussions.
type repoSize struct {
	Posts int
	// ReadAt is what Posts was when all of them were last read. The earliest
	// were read when less was known of the template and the maintainers.
	ReadAt int
}

const manifestKey = "precedent"

// currentManifest returns the manifest of an index that has caught up with the store.
func currentManifest(ctx context.Context, store *kb.Store) (*manifest, error) {
	seq, err := store.Seq(ctx)
	return &manifest{Format: format, Store: store.Identity(), Seq: seq, Repos: map[kb.RepoID]repoSize{}}, err
}

// check returns why an index with this manifest cannot follow the store, if it cannot.
func (m *manifest) check(current *manifest) error {
	switch {
	case m.Format != current.Format:
		return fmt.Errorf("the index has format %d, and this release uses %d", m.Format, current.Format)
	case m.Store != current.Store:
		return errors.New("the index is of another database")
	case m.Seq > current.Seq:
		return errors.New("the index is newer than the database")
	}
	return nil
}

func (m *manifest) clone() *manifest {
	next := *m
	next.Repos = maps.Clone(m.Repos)
	return &next
}

func (x *Index) readManifest() (*manifest, error) {
	data, err := x.bleve.GetInternal([]byte(manifestKey))
	if err != nil {
		return nil, err
	}
	var m manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, fmt.Errorf("reading the index's manifest: %w", err)
	}
	return &m, nil
}

// commit writes the batch and the manifest that describes the result.
func (x *Index) commit(batch *bleve.Batch, m *manifest) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	batch.SetInternal([]byte(manifestKey), data)
	if err := x.persist(batch); err != nil {
		return fmt.Errorf("writing to the index: %w", err)
	}
	x.manifest.Store(m)
	return nil
}
