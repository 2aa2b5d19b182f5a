package profile

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Stats says how much each term tells in one tracker. Terms share the cells of a
// table of bounded size, so a rare term may now and then pass for a common one.
type Stats struct {
	threads int
	// cells holds two bytes for each of a power of two of cells: how many threads
	// have the term, on a log scale, and its topicality.
	cells  []uint8
	rarity [math.MaxUint8 + 1]float32 // by the first byte
}

const (
	cellsPerThread = 1024
	minCells       = 1 << 14
	maxCells       = 1 << 21
	cellSize       = 2

	stepsPerOctave = 12 // the resolution of a count
	plainTopic     = 64 // the byte for a topicality of one
)

// Threads returns how many threads were counted.
func (s *Stats) Threads() int { return s.threads }

// Size returns about how many bytes the statistics take.
func (s *Stats) Size() int { return len(s.cells) }

// Count returns about how many threads have the term.
func (s *Stats) Count(t Term) float64 { return counts[s.cells[s.offset(t)]] }

// Rarity returns the term's inverse document frequency, scaled so that it is
// near zero for a term of every thread and one for a term of a single thread.
func (s *Stats) Rarity(t Term) float32 { return s.rarity[s.cells[s.offset(t)]] }

// Weight returns the term's rarity times its topicality. People repeat the words
// that a report is about, and put them in titles; "baffled" may be as rare as
// "etcd", but is said once.
func (s *Stats) Weight(t Term) float32 {
	i := s.offset(t)
	return s.rarity[s.cells[i]] * float32(s.cells[i+1]) * (1.0 / plainTopic)
}

// weights appends the Weight of each term. The table is larger than a processor's
// nearest caches, and in a loop of their own the reads overlap.
func (s *Stats) weights(list []float32, v Vector) []float32 {
	for _, e := range v {
		list = append(list, s.Weight(e.Term()))
	}
	return list
}

func (s *Stats) offset(t Term) int { return cell(t, len(s.cells)/cellSize) * cellSize }

func cell(t Term, cells int) int { return int(t>>countBits) & (cells - 1) }

// counts expands a cell's first byte.
var counts = func() (table [math.MaxUint8 + 1]float64) {
	for step := range table {
		table[step] = math.Exp2(float64(step)/stepsPerOctave) - 1
	}
	return table
}()

func newStats(threads int, cells []uint8) *Stats {
	s := &Stats{threads: threads, cells: cells}
	// The margin keeps a tracker of a few threads from finding every word common.
	const margin = 20
	n := float64(threads + margin)
	for step, count := range counts {
		s.rarity[step] = float32(math.Log((n+1)/min(max(count, 1), n)) / math.Log(n+1))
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
	if size <= 0 || threads > math.MaxInt32 || len(data)-size < cellSize || bits.OnesCount(uint(len(data)-size)) != 1 {
		return ErrCorrupt
	}
	*s = *newStats(int(threads), data[size:])
	return nil
}
