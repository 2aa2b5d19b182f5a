package profile

import "math"

// A Probe is a vector prepared for comparison with many others.
type Probe struct {
	stats *Stats
	slots []slot  // an open-addressed hash table; the length is a power of two
	mass  float32 // the squared length of the weighted vector
}

type slot struct {
	term   Term
	weight float32 // zero in an empty slot
}

// Probe weighs the vector's terms by their frequency and by how much each tells.
func (s *Stats) Probe(v Vector) *Probe {
	size := 1
	for size < 8*len(v) { // sparse, so that a miss is one predictable branch
		size *= 2
	}
	p := &Probe{stats: s, slots: make([]slot, size)}
	for _, e := range v {
		weight := e.Frequency() * s.Weight(e.Term())
		*p.find(e.Term()) = slot{e.Term(), weight}
		p.mass += weight * weight
	}
	return p
}

// find returns the term's slot, or the empty one where it belongs.
func (p *Probe) find(t Term) *slot {
	for i := cell(t, len(p.slots)); ; i = (i + 1) & (len(p.slots) - 1) {
		if s := &p.slots[i]; s.weight == 0 || s.term == t {
			return s
		}
	}
}

// An Overlap says what a probe and another vector have in common. The first three are from 0 to 1.
type Overlap struct {
	Cosine  float64
	OfProbe float64 // the share of the probe's weight that the other has too
	OfOther float64 // the share of the other's weight that the probe has too
	Shared  float64 // the squared weights of the common terms, summed
	Terms   int     // how many terms are common
	Rarest  float64 // the weight of the most telling common term
}

// Within returns Compare's OfProbe alone, at less cost.
func (p *Probe) Within(other Vector) float64 {
	var found float32
	for _, e := range other {
		mine := p.find(e.Term()).weight
		found += mine * mine
	}
	if found == 0 {
		return 0
	}
	return float64(found / p.mass)
}

// usualTerms is more than most vectors have.
const usualTerms = 512

// Compare compares the probe with another vector.
func (p *Probe) Compare(other Vector) Overlap {
	if p.mass == 0 {
		return Overlap{}
	}
	terms := 0
	var dot, mass, ofProbe, ofOther, shared, rarest float32
	for i, telling := range p.stats.weights(make([]float32, 0, usualTerms), other) {
		e := other[i]
		weight := e.Frequency() * telling
		mass += weight * weight
		if mine := p.find(e.Term()).weight; mine != 0 {
			terms++
			dot += mine * weight
			ofProbe += mine * mine
			ofOther += weight * weight
			shared += telling * telling
			rarest = max(rarest, telling)
		}
	}
	if dot == 0 {
		return Overlap{}
	}
	return Overlap{
		Cosine:  float64(dot) / math.Sqrt(float64(p.mass)*float64(mass)),
		OfProbe: float64(ofProbe / p.mass),
		OfOther: float64(ofOther / mass),
		Shared:  float64(shared),
		Terms:   terms,
		Rarest:  float64(rarest),
	}
}
