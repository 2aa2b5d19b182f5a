package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"precedent/kb"
)

func TestFirstAgreesWithSortingAll(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		hits := make([]scored, random.IntN(500))
		for i := range hits {
			hits[i] = scored{docID(i), float32(random.IntN(5)), &row{thread: kb.ThreadID(i), created: random.Int64N(50)}}
		}
		for _, order := range []Sort{Best, Newest, Oldest} {
			n, want := min(random.IntN(40), len(hits)), slices.SortedFunc(slices.Values(hits), order.compare)
			order.first(n, hits)
			if !slices.Equal(hits[:n], want[:n]) || !slices.Equal(slices.SortedFunc(slices.Values(hits), order.compare), want) {
				t.Fatalf("the first %d of %d by %s are wrong, or hits were lost", n, len(hits), order)
			}
		}
	}
}
