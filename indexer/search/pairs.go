package search

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// A pair is the hash of two adjacent words, whatever their case.
type pair uint64

// hashWord is FNV-1a. It is part of the index's format.
func hashWord(word string) uint64 {
	hash := uint64(14695981039346656037)
	for _, r := range word {
		if 'A' <= r && r <= 'Z' || r >= utf8.RuneSelf {
			r = unicode.ToLower(r)
		}
		hash = (hash ^ uint64(r)) * 1099511628211
	}
	return hash
}

func pairOf(first, second uint64) pair {
	high, low := bits.Mul64(first^0x9e3779b97f4a7c15, second|1)
	return pair(high ^ low)
}

// pairsOf returns the pairs of a run of words.
func pairsOf(words []string) (pairs []pair) {
	for i := 1; i < len(words); i++ {
		pairs = append(pairs, pairOf(hashWord(words[i-1]), hashWord(words[i])))
	}
	return pairs
}

// A pairFilter is a Bloom filter of a thread's pairs. It tells which threads
// have a query's words in the query's order, as the positions of all words
// would, for a small part of their size and of the time to index them.
type pairFilter [Shards]shard

// Shards is how many parts a thread's pairs are kept in. A phrase is looked for in
// thousands of threads, and most are ruled out by reading one.
const Shards = 8

// A shard is the blocks for one share of all pairs.
type shard []byte

func (p pair) shard() int { return int(p >> 30 % Shards) }

// With two bytes a pair and five bits set in one block of eight bytes, about
// one in two hundred of the pairs that a thread lacks seems to be there.
const (
	blockSize     = 8
	pairsPerBlock = 4
	bitsPerPair   = 5
	maxBlocks     = 1 << 10 // of a shard
)

func newPairFilter(pairs []pair) (f pairFilter) {
	for i := range f {
		f[i] = make(shard, blockSize*min(1+len(pairs)/Shards/pairsPerBlock, maxBlocks))
	}
	for _, p := range pairs {
		block, mask := f[p.shard()].locate(p)
		binary.LittleEndian.PutUint64(block, binary.LittleEndian.Uint64(block)|mask)
	}
	return f
}

func (s shard) locate(p pair) (block []byte, mask uint64) {
	for i := range bitsPerPair {
		mask |= 1 << (p >> (6 * i) & 63)
	}
	return s[blockSize*(uint64(p>>33)%uint64(len(s)/blockSize)):], mask
}

// has reports whether the thread probably has a pair that belongs in this shard.
func (s shard) has(p pair) bool {
	if len(s) < blockSize {
		return false
	}
	block, mask := s.locate(p)
	return binary.LittleEndian.Uint64(block)&mask == mask
}

// has reports whether the thread probably has the pair.
func (f *pairFilter) has(p pair) bool { return f[p.shard()].has(p) }
