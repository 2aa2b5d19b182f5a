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
		for value, n := range v.count(name, hits, set) {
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

// count returns how many of the hits, which the set holds too, have each value, if any do.
func (v *view) count(name string, hits []scored, set docSet) map[string]int {
	counts := map[string]int{}
	for _, p := range v.parts {
		for _, t := range p.tags[name] {
			if n := t.count(p.base, hits, set); n > 0 {
				counts[t.value] += n
			}
		}
	}
	return counts
}

// count returns how many of the hits have a tag of the part that begins at base.
func (t tag) count(base docID, hits []scored, set docSet) (n int) {
	if len(t.docs) <= lopsided*len(hits) {
		for _, doc := range t.docs {
			if set[base+docID(doc)] {
				n++
			}
		}
		return n
	}
	first, last := base+docID(t.docs[0]), base+docID(t.docs[len(t.docs)-1])
	for _, h := range hits {
		if first <= h.doc && h.doc <= last {
			if _, tagged := slices.BinarySearch(t.docs, uint32(h.doc-base)); tagged {
				n++
			}
		}
	}
	return n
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
