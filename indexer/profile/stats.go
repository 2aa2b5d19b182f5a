package profile

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Stats says how rare each term is in one tracker. Terms share the cells of a
// table of bounded size, so a rare term may now and then pass for a common one.
type Stats struct {
	threads int
	cells   []uint8 // log-scaled counts of threads; the length is a power of two
	rarity  [math.MaxUint8 + 1]float32
}

const (
	cellsPerThread = 256
	minCells       = 1 << 12
	maxCells       = 1 << 21
	stepsPerOctave = 12 // a cell's resolution
)

// Threads returns how many threads were counted.
func (s *Stats) Threads() int { return s.threads }

// Rarity returns the term's inverse document frequency, scaled so that it is
// near zero for a term of every thread and one for a term of a single thread.
func (s *Stats) Rarity(t Term) float32 { return s.rarity[s.cells[cell(t, len(s.cells))]] }

// Count returns about how many threads have the term.
func (s *Stats) Count(t Term) float64 { return expand(s.cells[cell(t, len(s.cells))]) }

func cell(t Term, cells int) int { return int(t>>countBits) & (cells - 1) }

func shrink(count uint32) uint8 {
	return uint8(min(math.Round(stepsPerOctave*math.Log2(1+float64(count))), math.MaxUint8))
}

func expand(step uint8) float64 { return math.Exp2(float64(step)/stepsPerOctave) - 1 }

func newStats(threads int, cells []uint8) *Stats {
	s := &Stats{threads: threads, cells: cells}
	// The margin keeps a tracker of a few threads from finding every word common.
	const margin = 20
	n := float64(threads + margin)
	for step := range s.rarity {
		count := min(max(expand(uint8(step)), 1), n)
		s.rarity[step] = float32(math.Log((n+1)/count) / math.Log(n+1))
	}
	return s
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (s *Stats) MarshalBinary() ([]byte, error) {
	return append(binary.AppendUvarint(nil, uint64(s.threads)), s.cells...), nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. It keeps the data.
func (s *Stats) UnmarshalBinary(data []byte) error {
	threads, size := binary.Uvarint(data)
	if size <= 0 || threads > math.MaxInt32 || bits.OnesCount(uint(len(data)-size)) != 1 {
		return ErrCorrupt
	}
	*s = *newStats(int(threads), data[size:])
	return nil
}

// A Counter gathers Stats.
type Counter struct {
	threads int
	counts  []uint32
}

// NewCounter returns a counter sized for about that many threads.
func NewCounter(threads int) *Counter {
	cells := min(max(threads*cellsPerThread, minCells), maxCells)
	return &Counter{counts: make([]uint32, 1<<bits.Len(uint(cells-1)))}
}

// Add counts a thread's terms. Replies count only for their errors.
func (c *Counter) Add(p *Profile) {
	c.threads++
	c.counts[cell(p.Author, len(c.counts))]++
	var errorPairs []Term
	for _, e := range p.AllErrors() {
		errorPairs = append(errorPairs, e.Pairs()...)
	}
	for _, v := range []Vector{p.Views[Words], p.Views[Pairs], p.Views[Grams], p.Views[Frames], p.Views[Tests], vector(errorPairs)} {
		for _, e := range v {
			c.counts[cell(e.Term(), len(c.counts))]++
		}
	}
}

// Stats returns what was counted.
func (c *Counter) Stats() *Stats {
	cells := make([]uint8, len(c.counts))
	for i, count := range c.counts {
		if count > 0 {
			cells[i] = shrink(count)
		}
	}
	return newStats(c.threads, cells)
}
