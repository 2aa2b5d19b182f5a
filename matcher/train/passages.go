package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"precedent/indexer/cases"
	"precedent/indexer/cases/pick"
	"precedent/kb"
)

// A Judged thread is what its case could quote, and the verdict on that.
type Judged struct {
	Verdict
	options []pick.Option
}

// Judge finds the options that each verdict is about.
func Judge(ctx context.Context, store *kb.Store, miner *cases.Miner, verdicts []Verdict) ([]Judged, error) {
	threads := make([]Judged, len(verdicts))
	for i, v := range verdicts {
		t, err := store.ThreadByRef(ctx, v.Thread)
		if errors.Is(err, kb.ErrNotFound) {
			return nil, fmt.Errorf("%s is labelled, but is in none of the archives", v.Thread)
		} else if err != nil {
			return nil, err
		}
		options, err := miner.Options(ctx, t)
		if err != nil {
			return nil, err
		}
		threads[i] = Judged{v, options}
	}
	return threads, nil
}

// FitPassages returns the model that best explains the verdicts. Finding the
// best passage counts for as much as finding an acceptable one.
func FitPassages(threads []Judged) (*pick.Model, error) {
	const signPenalty, wordPenalty = 1, 5 // a word is seen far less often than a sign
	columns := columnsOf(threads)
	var choices []choice
	for _, t := range threads {
		options := make([]vector, len(t.options))
		for i := range t.options {
			options[i] = columns.vector(&t.options[i])
		}
		for _, names := range [][]string{t.Passages[:1], t.Passages} {
			if right := t.among(names); slices.Contains(right, true) {
				choices = append(choices, choice{options, right, 0.5})
			}
		}
	}
	if len(choices) == 0 {
		return nil, errors.New("no labelled passage could be quoted, so there is nothing to learn from")
	}
	weights, err := fit(choices, append(penalise(len(columns.signs), signPenalty), penalise(len(columns.words), wordPenalty)...))
	if err != nil {
		return nil, fmt.Errorf("fitting the choice of passages: %w", err)
	}
	return &pick.Model{Signs: columns.signs.weights(weights), Words: columns.words.weights(weights)}, nil
}

// Folds is how many parts CrossValidate cuts the threads into, and so the fewest that it needs.
const Folds = 5

// CrossValidate counts the threads for which a model that was fitted to the
// others rates an acceptable passage highest.
func CrossValidate(threads []Judged) (right int, _ error) {
	for fold := range Folds {
		var taught, heldOut []Judged
		for i, t := range threads {
			if i%Folds == fold {
				heldOut = append(heldOut, t)
			} else {
				taught = append(taught, t)
			}
		}
		m, err := FitPassages(taught)
		if err != nil {
			return 0, fmt.Errorf("with a fifth of the threads held out: %w", err)
		}
		byScore := func(a, b pick.Option) int { return cmp.Compare(m.Score(&a), m.Score(&b)) }
		for _, t := range heldOut {
			if slices.Contains(t.Passages, slices.MaxFunc(t.options, byScore).Name) {
				right++
			}
		}
	}
	return right, nil
}

// Quotable reports whether any of the passages is one that the case could quote.
// If none is, the label is mistaken or a rule keeps the passage out.
func (t Judged) Quotable() bool { return slices.Contains(t.among(t.Passages), true) }

// among reports for each option whether it has one of the names.
func (t Judged) among(names []string) []bool {
	found := make([]bool, len(t.options))
	for i, o := range t.options {
		found[i] = slices.Contains(names, o.Name)
	}
	return found
}

// columns gives each sign and each word its place among the weights.
type columns struct{ signs, words places }

type places map[string]int

// columnsOf takes every sign, and only the words that are common in every
// tracker. The rest name a project's own things, and say nothing of another's.
func columnsOf(threads []Judged) columns {
	const common = 0.005 // of a tracker's threads
	c := columns{places{}, places{}}
	sizes, uses := map[string]int{}, map[string]map[string]int{} // by tracker; by word and tracker
	for _, t := range threads {
		sizes[t.Thread.Repo]++
		said := map[string]bool{}
		for _, o := range t.options {
			for _, sign := range o.Signs {
				if _, ok := c.signs[sign.Name]; !ok {
					c.signs[sign.Name] = len(c.signs)
				}
			}
			for _, word := range o.Words {
				said[word] = true
			}
		}
		for word := range said {
			if uses[word] == nil {
				uses[word] = map[string]int{}
			}
			uses[word][t.Thread.Repo]++
		}
	}
	for _, word := range slices.Sorted(maps.Keys(uses)) {
		everywhere := true
		for tracker, size := range sizes {
			everywhere = everywhere && float64(uses[word][tracker]) >= common*float64(size)
		}
		if everywhere {
			c.words[word] = len(c.signs) + len(c.words)
		}
	}
	return c
}

func (c columns) vector(o *pick.Option) sparse {
	var v sparse
	for _, sign := range o.Signs {
		v = append(v, entry{c.signs[sign.Name], sign.Value})
	}
	for _, word := range o.Words {
		if index, ok := c.words[word]; ok {
			v = append(v, entry{index, o.WordValue()})
		}
	}
	return v
}

// weights names the fitted weights, to two decimals.
func (p places) weights(fitted []float64) pick.Weights {
	named := pick.Weights{}
	for name, index := range p {
		if weight := math.Round(fitted[index]*100) / 100; weight != 0 {
			named[name] = weight
		}
	}
	return named
}
