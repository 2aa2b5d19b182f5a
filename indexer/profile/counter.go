package profile

import (
	"math"
	"math/bits"
)

// A Counter gathers Stats.
type Counter struct {
	threads int
	tallies []tally
}

type tally struct {
	threads float32
	surplus float32 // the sum of its frequencies beyond the usual
}

// How topicality follows from a word's mean frequency in the threads that have it.
const (
	usualFrequency = 1.4
	doubt          = 3 // as if so many more threads had it at the usual frequency
	topicPower     = 1.4
)

// NewCounter returns a counter sized for about that many threads.
func NewCounter(threads int) *Counter {
	cells := min(max(threads*cellsPerThread, minCells), maxCells)
	c := &Counter{tallies: make([]tally, 1<<bits.Len(uint(cells-1)))}
	for _, t := range everydayTerms() {
		*c.tally(t) = tally{threads: everydayThreads, surplus: everydayThreads * (1 - usualFrequency)}
	}
	return c
}

func (c *Counter) tally(t Term) *tally { return &c.tallies[cell(t, len(c.tallies))] }

// Add counts a thread's terms. Replies count only for their errors.
func (c *Counter) Add(p *Profile) {
	c.threads++
	for _, e := range p.Views[Words] {
		c.tally(e.Term()).surplus += e.Frequency() - usualFrequency
	}
	others := []Term{p.Author, p.Subject}
	for _, e := range p.AllErrors() {
		others = append(others, e.Pairs()...)
	}
	for _, v := range []Vector{p.Views[Words], p.Views[Pairs], p.Views[Grams], p.Views[Frames], p.Views[Tests], vector(others)} {
		for _, e := range v {
			c.tally(e.Term()).threads++
		}
	}
}

// Stats returns what was counted.
func (c *Counter) Stats() *Stats {
	toByte := func(x float64) uint8 { return uint8(min(math.Round(x), math.MaxUint8)) }
	cells := make([]uint8, 0, cellSize*len(c.tallies))
	for _, t := range c.tallies {
		count, topicality := uint8(0), uint8(plainTopic)
		if t.threads > 0 {
			count = toByte(stepsPerOctave * math.Log2(1+float64(t.threads)))
		}
		if t.surplus != 0 {
			topicality = toByte(plainTopic * math.Pow(float64(1+t.surplus/(t.threads+doubt)/usualFrequency), topicPower))
		}
		cells = append(cells, count, topicality)
	}
	return newStats(c.threads, cells)
}
