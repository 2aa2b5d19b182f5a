package labels

import (
	"context"
	"math"
	"slices"
)

const (
	// A label is learned from minUses on; only the commonest maxLearned are.
	minUses, maxLearned = 3, 96
	// maxWeights bounds a model: with many labels it gets a smaller vocabulary.
	maxWeights = 3 << 19
	// History is cut into periods, which are dealt into folds. Each fold is held out in turn.
	periods, folds = 25, 5
	// unlabelledWeight is what an issue with no label at all counts against
	// each label: perhaps none fits, perhaps nobody looked.
	unlabelledWeight = 0.4
	// halfLife is the number of later issues after which an example counts
	// half, because a tracker's habits change.
	halfLife = 3000
)

// An example is an issue to learn from.
type example struct {
	post
	labels []string // those that people gave it
	own    []string // those that Precedent gave it and nobody removed
	age    int      // how many issues came after it
}

// weight is how much the example counts.
func (e *example) weight() float64 {
	w := math.Exp2(-float64(e.age) / halfLife)
	if len(e.labels) == 0 {
		w *= unlabelledWeight
	}
	return w
}

func outcomes(examples []example, name string) []outcome {
	all := make([]outcome, len(examples))
	for i := range examples {
		// Our own label says nothing either way.
		if e := &examples[i]; !contains(e.own, name) {
			all[i] = outcome{has: contains(e.labels, name), weight: e.weight()}
		}
	}
	return all
}

// train learns a model from examples, oldest first, and uses up their features.
func train(ctx context.Context, examples []example) (*model, error) {
	m := survey(examples)
	learned := 0
	for learned < min(len(m.Labels), maxLearned) && m.Labels[learned].Uses >= minUses {
		learned++
	}
	if learned == 0 {
		return m, nil
	}
	m.Vocabulary = learnVocabulary(examples, min(maxFeatures, maxWeights/learned))
	features := len(m.Vocabulary.Features)
	m.Classifiers, m.weights = make([]classifier, learned), make([]byte, features*learned)

	xs, heldOut := make([]vector, len(examples)), make([][]float32, len(examples))
	for i := range examples {
		xs[i], heldOut[i] = m.Vocabulary.vector(examples[i].features), make([]float32, learned)
		examples[i].features = nil
	}
	for l := range m.Classifiers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		truth := outcomes(examples, m.Labels[l].Name)
		for i, margin := range heldOutMargins(xs, truth, features) {
			heldOut[i][l] = margin
		}
		m.setClassifier(l, separate(xs, truth, features))
	}

	m.calibrateAll(examples, heldOut)
	return m, nil
}

// calibrateAll calibrates twice: first to see how diligently this tracker uses
// its topic labels, so that a short and lucky record cannot promise more.
func (m *model) calibrateAll(examples []example, heldOut [][]float32) {
	trials := make([]trial, len(examples))
	try := func(l int) {
		for i, o := range outcomes(examples, m.Labels[l].Name) {
			trials[i] = trial{m.evidence(l, &examples[i].post, heldOut[i]), o}
		}
	}
	var tracker tally
	for l := range m.Classifiers {
		if !drivesWorkflow(m.Labels[l].Name) {
			try(l)
			c := calibrate(trials, usualDiligence)
			tracker.add(trials, &c)
		}
	}
	for l := range m.Classifiers {
		try(l)
		c := &m.Classifiers[l]
		c.Calibration = calibrate(trials, tracker.diligence(usualDiligence, trackerFirmness))
		c.Threshold, c.Skill = c.Calibration.threshold(trials), c.Calibration.skill(trials)
	}
}

// heldOutMargins scores each example with a separator that saw neither it nor
// the rest of its period: a burst of like issues must not vouch for itself.
func heldOutMargins(xs []vector, truth []outcome, features int) []float32 {
	margins := make([]float32, len(xs))
	for fold := range folds {
		var held []int
		rest := slices.Clone(truth)
		for i := range xs {
			if i*periods/len(xs)%folds == fold {
				held, rest[i] = append(held, i), outcome{}
			}
		}
		s := separate(xs, rest, features)
		for _, i := range held {
			margins[i] = s.margin(xs[i])
		}
	}
	return margins
}

// setClassifier stores the separator of label l with a byte for each weight.
func (m *model) setClassifier(l int, s separator) {
	largest := float32(1e-6)
	for _, w := range s.weights {
		largest = max(largest, w, -w)
	}
	scale := largest / math.MaxInt8
	for id, w := range s.weights {
		m.weights[id*len(m.Classifiers)+l] = byte(int8(math.Round(float64(w / scale))))
	}
	group, subject := split(m.Labels[l].Name)
	c := classifier{Scale: scale, Bias: s.bias, Command: newFeature(bodyLines, hash("/"+group+" "+subject))}
	for _, word := range words(subject) {
		c.Name = append(c.Name, newFeature(titleWords, hash(word)))
	}
	m.Classifiers[l] = c
}
