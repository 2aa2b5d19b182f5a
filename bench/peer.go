package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	index "github.com/blevesearch/bleve_index_api"

	"precedent/kb"
)

// A peer is Bleve used as its documentation suggests: the default mapping with
// the English analyzer and BM25, and a match query for each field.
type peer struct{ bleve.Index }

const (
	peerBatch  = 200
	peerHits   = 10
	titleBoost = 3
)

func newPeer(dir string) (peer, error) {
	mapping := bleve.NewIndexMapping()
	mapping.DefaultAnalyzer, mapping.ScoringModel = en.AnalyzerName, index.BM25Scoring
	created, err := bleve.New(dir, mapping)
	return peer{created}, err
}

// add indexes threads as one batch, with any comments that they have.
func (p peer) add(ctx context.Context, threads []*kb.Thread) error {
	batch := p.NewBatch()
	for _, t := range threads {
		doc := struct {
			Title, Body string
			Comments    []string
		}{Title: t.Title, Body: t.Body}
		for _, c := range t.Comments {
			doc.Comments = append(doc.Comments, c.Body)
		}
		if err := batch.Index(strconv.Itoa(t.Ref.Number), doc); err != nil {
			return err
		}
	}
	return errors.Join(p.Batch(batch), ctx.Err())
}

func (p peer) search(ctx context.Context, report *kb.Thread, hits int) error {
	text := report.Title + "\n" + report.Body
	title, body := bleve.NewMatchQuery(text), bleve.NewMatchQuery(text)
	title.SetField("Title")
	title.SetBoost(titleBoost)
	body.SetField("Body")
	_, err := p.SearchInContext(ctx, bleve.NewSearchRequestOptions(bleve.NewDisjunctionQuery(title, body), hits, 0, false))
	return err
}

// A stockIndex is the peer's index of the given tracker, comments included.
type stockIndex struct {
	dir  string
	took time.Duration // to read the archive and index it
}

// loadStock builds the peer's index, unless that has been done.
func (b *bench) loadStock(ctx context.Context) error {
	if b.stock != nil {
		return nil
	}
	dir, began := b.path("stock"), time.Now()
	err := withPeer(dir, b.given.archive, func(p peer, threads []*kb.Thread) error {
		for batch := range slices.Chunk(threads, peerBatch) {
			if err := p.add(ctx, batch); err != nil {
				return err
			}
		}
		return nil
	})
	b.stock = &stockIndex{dir: dir, took: time.Since(began)}
	return err
}

// replayPeer indexes the issues' opening posts a batch at a time, and after each
// batch searches for its issues. It is spared the searches of the first third.
func (b *bench) replayPeer(ctx context.Context) error {
	return withPeer(b.path("replayed"), b.given.archive, func(p peer, threads []*kb.Thread) error {
		issues := slices.DeleteFunc(threads, func(t *kb.Thread) bool { return t.Kind == kb.Pull })
		for _, t := range issues {
			t.Comments = nil
		}
		spared := len(issues) / 3
		for batch := range slices.Chunk(issues, peerBatch) {
			if err := p.add(ctx, batch); err != nil {
				return err
			}
			for _, t := range batch {
				if spared--; spared >= 0 {
					continue
				}
				// Enough hits to leave ten once the batch's later issues are dropped.
				if err := p.search(ctx, t, peerHits+peerBatch); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// withPeer lends work a new peer and the archive's threads.
func withPeer(dir, archive string, work func(peer, []*kb.Thread) error) error {
	threads, err := readThreads(archive)
	if err != nil {
		return err
	}
	p, err := newPeer(dir)
	if err != nil {
		return fmt.Errorf("creating the peer's index: %w", err)
	}
	return errors.Join(work(p, threads), p.Close())
}
