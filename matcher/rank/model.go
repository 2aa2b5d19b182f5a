package rank

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"sync"

	"precedent/kb"
)

// A Model is the weights of the features. `precedent train` writes one.
type Model struct {
	Ranking    Features `json:"ranking"`
	Confidence Features `json:"confidence"`
}

//go:embed model.json
var builtin []byte

// Builtin returns the model in the binary.
var Builtin = sync.OnceValue(func() *Model {
	m := new(Model)
	if err := json.Unmarshal(builtin, m); err != nil {
		panic(fmt.Sprintf("the built-in model: %v", err))
	}
	return m
})

// Rank scores the candidates and sorts them, best first. A thread and its
// duplicates rank together, by the sum of their chances.
func (m *Model) Rank(candidates []Candidate) []*Candidate {
	type family struct {
		repo     kb.RepoID
		original int
	}
	familyOf := func(c *Candidate) family { return family{c.Repo, cmp.Or(c.Parent, c.Ref.Number)} }
	ranked, total := make([]*Candidate, len(candidates)), 0.0
	chances := make(map[family]float64, len(candidates))
	for i := range candidates {
		c := &candidates[i]
		c.Features[share], c.Features[odds] = 0, 0
		c.Score = m.Ranking.Dot(&c.Features)
		chance := math.Exp(c.Score)
		ranked[i], total = c, total+chance
		chances[familyOf(c)] += chance
	}
	for _, c := range ranked {
		const edge = 0.001 // keeps the odds finite
		p := chances[familyOf(c)] / total
		c.Features[share], c.Features[odds] = p, math.Log((p+edge)/(1-p+edge))
		c.Linked = sigmoid(m.Confidence.Dot(&c.Features))
	}
	slices.SortStableFunc(ranked, func(a, b *Candidate) int {
		return cmp.Or(cmp.Compare(b.Features[share], a.Features[share]), cmp.Compare(b.Score, a.Score))
	})
	return ranked
}

// sigmoid turns log-odds into a probability.
func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Dot returns the sum of each value times its weight.
func (f *Features) Dot(values *Features) float64 {
	sum := 0.0
	for i := range f {
		sum += f[i] * values[i]
	}
	return sum
}

// MarshalJSON writes the weights by name, to three decimals.
func (f *Features) MarshalJSON() ([]byte, error) {
	byName := make(map[string]float64, len(f))
	for i, weight := range f {
		if weight = math.Round(weight*1000) / 1000; weight != 0 {
			byName[Feature(i).String()] = weight
		}
	}
	return json.Marshal(byName)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (f *Features) UnmarshalJSON(data []byte) error {
	var byName map[string]float64
	if err := json.Unmarshal(data, &byName); err != nil {
		return err
	}
	for feature := range NumFeatures {
		f[feature] = byName[feature.String()]
		delete(byName, feature.String())
	}
	for name := range byName {
		return fmt.Errorf("no feature is named %q", name)
	}
	return nil
}
