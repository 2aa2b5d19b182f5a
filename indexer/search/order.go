package search

import (
	"cmp"
	"math"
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
	if stride := int(math.Sqrt(float64(len(hits) / max(n, 1)))); n > 0 && stride > 1 {
		// None of the first n comes after the nth of a sample, and few others come before it.
		var sample []scored
		for i := 0; i < len(hits); i += stride {
			sample = append(sample, hits[i])
		}
		slices.SortFunc(sample, s.compare)
		last, kept := sample[n-1], 0
		for i, h := range hits {
			if s.compare(h, last) <= 0 {
				hits[kept], hits[i] = h, hits[kept]
				kept++
			}
		}
		hits = hits[:kept]
	}
	slices.SortFunc(hits, s.compare)
}
