package search

import (
	"cmp"
	"slices"
)

// A scored document is one that matches.
type scored struct {
	doc   docID
	score float32
	*row
}

// newer orders documents from the newest, whatever the layout of the index.
func newer(a, b *row) int {
	if a.created != b.created {
		return cmp.Compare(b.created, a.created)
	}
	return cmp.Compare(b.thread, a.thread)
}

func (s Sort) compare(a, b scored) int {
	switch {
	case s == Oldest:
		return newer(b.row, a.row)
	case s == Newest || a.score == b.score:
		return newer(a.row, b.row)
	default:
		return cmp.Compare(b.score, a.score)
	}
}

// first puts the first n hits in order, and leaves the rest behind them in none.
// Most searches show a few of very many.
func (s Sort) first(n int, hits []scored) {
	for len(hits) > 2*n {
		// Partition around the middle, and drop the later part while it has none of the n.
		pivot, before := hits[len(hits)/2], 0
		for i, h := range hits {
			if s.compare(h, pivot) < 0 {
				hits[before], hits[i] = h, hits[before]
				before++
			}
		}
		if before < n {
			break
		}
		hits = hits[:before]
	}
	slices.SortFunc(hits, s.compare)
}
