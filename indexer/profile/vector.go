package profile

import (
	"math"
	"slices"
)

// A Term is the hash of a word, a pair of words or an n-gram. Its low bits are zero.
type Term uint32

// An Entry is a Term with, in its low bits, the number of times that it occurs.
type Entry uint32

const (
	countBits = 4
	maxCount  = 1<<countBits - 1
)

// entry returns the entry for one occurrence of the term.
func (t Term) entry() Entry { return Entry(t) + 1 }

// Term returns the entry's term.
func (e Entry) Term() Term { return Term(e &^ maxCount) }

// Frequency returns the entry's count, damped: the tenth use of a word says little.
func (e Entry) Frequency() float32 { return damped[e&maxCount] }

var damped = func() (table [maxCount + 1]float32) {
	for count := 1; count <= maxCount; count++ {
		table[count] = float32(1 + math.Log(float64(count)))
	}
	return table
}()

// A Vector is a set of entries. Those of the views are sorted by term.
type Vector []Entry

// Has reports whether a sorted vector holds the term.
func (v Vector) Has(t Term) bool {
	i, _ := slices.BinarySearch(v, Entry(t))
	return i < len(v) && v[i].Term() == t
}

// Without returns the entries whose terms the other, sorted vector lacks.
func (v Vector) Without(other Vector) Vector {
	return slices.DeleteFunc(slices.Clone(v), func(e Entry) bool { return other.Has(e.Term()) })
}

// A space keeps one kind of term from colliding with another.
type space uint32

const (
	wordSpace space = iota
	gramSpace
	errorSpace
	frameSpace
	authorSpace
	subjectSpace
)

// hash is FNV-1a with a final mix. Stored profiles depend on it.
func hash[T string | []byte](s space, text T) Term {
	h := 2166136261 + uint32(s)
	for i := range len(text) {
		h = (h ^ uint32(text[i])) * 16777619
	}
	return mix(h)
}

// pair returns the term for one term followed by another.
func pair(a, b Term) Term { return mix(uint32(a)*31 + uint32(b>>countBits)) }

// mix is the finaliser of MurmurHash3.
func mix(h uint32) Term {
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return Term((h ^ h>>16) &^ maxCount)
}

// vector counts the terms.
func vector(terms []Term) Vector {
	sorted := make(Vector, len(terms))
	for i, t := range terms {
		sorted[i] = Entry(t)
	}
	slices.Sort(sorted)
	v := sorted[:0]
	for _, e := range sorted {
		switch last := len(v) - 1; {
		case last < 0 || v[last].Term() != e.Term():
			v = append(v, e+1)
		case v[last]&maxCount < maxCount:
			v[last]++
		}
	}
	return v
}

// Merge returns the sum of the vectors.
func Merge(vectors ...Vector) Vector {
	var terms []Term
	for _, e := range slices.Concat(vectors...) {
		for range e & maxCount {
			terms = append(terms, e.Term())
		}
	}
	return vector(terms)
}
