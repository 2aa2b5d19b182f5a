// Package pick scores the passages that a case could quote. The model is linear,
// so any score can be read off sign by sign.
package pick

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
)

// An Option is one thing that a case could quote.
type Option struct {
	Name  string // how a file of labels refers to it
	Signs []Sign
	Words []string // each once
}

// Nothing names the option of only linking to the fix.
const Nothing = "nothing"

// A Kind is a kind of text that can be quoted.
type Kind string

// The kinds.
const (
	Comment Kind = "comment"
	Pull    Kind = "pull"
)

// Name names the nth comment of a thread, or pull request n.
func (k Kind) Name(n int) string { return string(k) + ":" + strconv.Itoa(n) }

// IsName reports whether an option could have the name.
func IsName(name string) bool {
	_, digits, _ := strings.Cut(name, ":")
	n, _ := strconv.Atoi(digits)
	return name == Nothing || n > 0 && (name == Comment.Name(n) || name == Pull.Name(n))
}

// A Sign is one measure of an option. Most lie between 0 and 2.
type Sign struct {
	Name  string
	Value float64
}

// Measure gives the option a sign.
func (o *Option) Measure(name string, value float64) {
	if value != 0 {
		o.Signs = append(o.Signs, Sign{name, value})
	}
}

// Mark gives the option a sign if it holds.
func (o *Option) Mark(name string, holds bool) {
	if holds {
		o.Measure(name, 1)
	}
}

// WordValue is what each of the option's words counts for: less in a long
// passage, which has more of them to go by.
func (o *Option) WordValue() float64 {
	const scale, sentence = 4, 10
	return scale / math.Sqrt(float64(len(o.Words)+sentence))
}

// Weights are stored by the name of their sign, or by their word.
type Weights map[string]float64

// A Model is the weights of signs and of everyday words. `precedent train
// --passages` writes one.
type Model struct {
	Signs Weights `json:"signs"`
	Words Weights `json:"words"`
}

//go:embed model.json
var builtin []byte

// Builtin returns the model in the binary.
var Builtin = sync.OnceValue(func() *Model {
	m := new(Model)
	if err := json.Unmarshal(builtin, m); err != nil {
		panic(fmt.Sprintf("the built-in passage model: %v", err))
	}
	return m
})

// Score returns the logarithm of the option's odds against the others of its case.
func (m *Model) Score(o *Option) float64 {
	score := 0.0
	for _, word := range o.Words {
		score += m.Words[word]
	}
	score *= o.WordValue()
	for _, sign := range o.Signs {
		score += m.Signs[sign.Name] * sign.Value
	}
	return score
}
