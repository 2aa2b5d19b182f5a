package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const valuesPerFacet = 12

// facets counts the hits by each qualifier that is worth browsing by.
func (v *view) facets(q *query, hits []scored) []Facet {
	set := make(docSet, len(v.visible))
	for _, h := range hits {
		set[h.doc] = true
	}
	facets := []Facet{}
	for _, name := range []string{byRepo, byType, byState, byGrade, byLabel, byVersion, byCreated} {
		var values []FacetValue
		for value, n := range v.count(name, set) {
			values = append(values, FacetValue{Value: value, Count: n})
		}
		slices.SortFunc(values, func(a, b FacetValue) int {
			if name == byCreated {
				return cmp.Compare(b.Value, a.Value)
			}
			return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Value, b.Value))
		})
		if values = values[:min(len(values), valuesPerFacet)]; len(values) > 0 {
			for i := range values {
				q.offer(name, &values[i])
			}
			facets = append(facets, Facet{Name: name, Values: values})
		}
	}
	return facets
}

// count returns how many of the set's documents have each value, if any do.
func (v *view) count(name string, set docSet) map[string]int {
	counts := map[string]int{}
	for _, p := range v.parts {
		for _, t := range p.tags[name] {
			n := 0
			for _, doc := range t.docs {
				if set[p.base+docID(doc)] {
					n++
				}
			}
			if n > 0 {
				counts[t.value] += n
			}
		}
	}
	return counts
}

// offer says how the query changes when the value is chosen.
func (q *query) offer(name string, f *FacetValue) {
	f.Qualifier = name + ":" + f.Value
	if strings.ContainsFunc(f.Value, unicode.IsSpace) {
		f.Qualifier = name + `:"` + f.Value + `"`
	}
	i := slices.IndexFunc(q.qualifiers, func(have qualifier) bool { return have.name == name && !have.negated && have.is(f.Value) })
	if f.Selected = i >= 0; f.Selected {
		f.Query = q.without(q.qualifiers[i].token)
	} else {
		f.Query = q.with(f.Qualifier)
	}
}
