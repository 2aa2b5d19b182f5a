package train

import (
	"testing"

	"gonum.org/v1/gonum/stat"

	"precedent/indexer/indextest"
	"precedent/kb/kbtest"
	"precedent/matcher"
)

func examples(t *testing.T, seed uint64, share float64) []Example {
	t.Helper()
	store, threads := kbtest.Open(t), kbtest.Tracker("a/b", seed, 150)
	m := matcher.New(store, indextest.Open(t, store, threads...))
	examples, err := Examples(t.Context(), store, m, threads[0].RepoID, share)
	if err != nil {
		t.Fatal(err)
	}
	return examples
}

func TestFitIsReproducibleAndCarriesOver(t *testing.T) {
	model, err := Fit(examples(t, 1, 1))
	if err != nil {
		t.Fatal(err)
	}
	if again, err := Fit(examples(t, 1, 1)); err != nil || *again != *model {
		t.Errorf("the same history gave another model: %v", err)
	}

	var repeats, right int
	var onRepeats, onOthers []float64
	for _, e := range examples(t, 2, 1) {
		if len(e.candidates) == 0 {
			continue
		}
		best := model.Rank(e.candidates)[0]
		repeat := false
		for i := range e.candidates {
			repeat = repeat || e.duplicate[i]
			if e.duplicate[i] && &e.candidates[i] == best {
				right++
			}
		}
		if repeat {
			repeats, onRepeats = repeats+1, append(onRepeats, best.Linked)
		} else {
			onOthers = append(onOthers, best.Linked)
		}
	}
	if repeats < 20 || right*10 < repeats*8 {
		t.Errorf("on another tracker, %d of %d duplicates came first", right, repeats)
	}
	if a, b := stat.Mean(onRepeats, nil), stat.Mean(onOthers, nil); a < 3*b {
		t.Errorf("mean confidence is %.2f on duplicates and %.2f on the rest", a, b)
	}
}

func TestTooLittleHistoryIsRefused(t *testing.T) {
	few := examples(t, 1, 0.02)
	if _, err := Fit(few); len(few) != 3 || err == nil {
		t.Errorf("%d examples, and Fit returned %v", len(few), err)
	}
}
