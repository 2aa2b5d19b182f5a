package labels

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// maxFeatures bounds a vocabulary, and with it a model's size and loading time.
const maxFeatures = 1 << 15

// fieldWeights is the length of each field's part of a vector.
var fieldWeights = [fields]float32{titleWords: 0.4, titleGrams: 0.4, bodyWords: 0.8, bodyLines: 0.6, traits: 0.25, moods: 0.4}

// fieldClaims multiplies a feature's count when the vocabulary has no room for
// all: a rare word of a title tells more than a rare word of a log.
var fieldClaims = [fields]int32{titleWords: 9, titleGrams: 3, bodyWords: 1, bodyLines: 3, traits: 3, moods: 3}

// A vocabulary numbers the features that recur in a tracker.
type vocabulary struct {
	Features []feature // sorted
	Rarity   []uint8   // inverse document frequency, in sixteenths

	// Hashes are spread evenly, so their high bits say nearly where they are:
	// starts has the position of the first feature with each value of those bits.
	starts []uint16
	shift  int
}

// index prepares the vocabulary for find.
func (v *vocabulary) index() {
	width := bits.Len(uint(len(v.Features) / 2))
	v.starts, v.shift = make([]uint16, 1<<width+1), 32-width
	for _, f := range v.Features {
		v.starts[f>>v.shift+1]++
	}
	for i := 1; i < len(v.starts); i++ {
		v.starts[i] += v.starts[i-1]
	}
}

// learnVocabulary keeps the commonest features, up to the limit, of those that
// at least two examples have.
func learnVocabulary(examples []example, limit int) vocabulary {
	total := 0
	for _, e := range examples {
		total += len(e.features)
	}
	all := make([]feature, 0, total)
	for _, e := range examples {
		all = append(all, e.features...)
	}
	slices.Sort(all)

	type counted struct {
		feature feature
		posts   int32
	}
	var kept []counted
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end] == all[start] {
			end++
		}
		if end-start > 1 {
			kept = append(kept, counted{all[start], int32(end - start)})
		}
	}
	claim := func(c counted) int32 { return c.posts * fieldClaims[c.feature.field()] }
	slices.SortFunc(kept, func(a, b counted) int {
		return cmp.Or(cmp.Compare(claim(b), claim(a)), cmp.Compare(a.feature, b.feature))
	})
	kept = kept[:min(len(kept), limit)]
	slices.SortFunc(kept, func(a, b counted) int { return cmp.Compare(a.feature, b.feature) })

	v := vocabulary{Features: make([]feature, len(kept)), Rarity: make([]uint8, len(kept))}
	for i, k := range kept {
		v.Features[i] = k.feature
		v.Rarity[i] = uint8(16 * (1 + math.Log(float64(len(examples))/float64(k.posts))))
	}
	v.index()
	return v
}

func (v *vocabulary) find(f feature) (id uint16, ok bool) {
	bucket := f >> v.shift
	for id := v.starts[bucket]; id < v.starts[bucket+1]; id++ {
		if v.Features[id] == f {
			return id, true
		}
	}
	return 0, false
}

// A vector is the known features of a post, weighted by rarity and field.
type vector struct {
	ids    []uint16
	values []float32
}

func (v *vocabulary) vector(features []feature) vector {
	var (
		seen    [maxFeatures / 64]uint64
		squares [fields]float32
	)
	ids := make([]uint16, 0, len(features))
	for _, f := range features {
		if id, ok := v.find(f); ok && seen[id/64]&(1<<(id%64)) == 0 {
			seen[id/64] |= 1 << (id % 64)
			ids = append(ids, id)
			squares[f.field()] += float32(v.Rarity[id]) * float32(v.Rarity[id])
		}
	}
	var scales [fields]float32
	for f, sum := range squares {
		scales[f] = fieldWeights[f] / float32(math.Sqrt(float64(sum)+1))
	}
	x := vector{ids: ids, values: make([]float32, len(ids))}
	for i, id := range ids {
		x.values[i] = float32(v.Rarity[id]) * scales[v.Features[id].field()]
	}
	return x
}
