package search_test

import (
	"errors"
	"testing"

	"precedent/indexer/search"
)

func FuzzSearch(f *testing.F) {
	tr := newTracker(f, cluster()...)
	f.Add(`"disable agent" -flannel label:"help wanted" created:>2024-01 version:1.30 节点`)
	f.Add(fenced(subnetError))
	f.Fuzz(func(t *testing.T, query string) {
		_, err := tr.Search(t.Context(), search.Request{Query: query, Scope: tr.scope})
		if _, refused := errors.AsType[search.QueryError](err); err != nil && !refused {
			t.Error(err)
		}
	})
}
