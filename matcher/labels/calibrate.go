package labels

import (
	"cmp"
	"math"
	"slices"
)

const (
	// minPrecision is how often a label must have been right in held-out history.
	minPrecision = 0.8
	// minConfidence is the lowest threshold, however good a label's record is.
	minConfidence = 0.6
	// doubt is the weight of an imagined mistake in every record, so that a few
	// lucky guesses earn no trust.
	doubt = 1
)

// usualCalibration is where the calibration of a label with few uses stays.
var usualCalibration = signals{constant: 0, ownMargin: 4, rivalMargin: -0.5, inTitle: 2, leadsTitle: 1, inCommand: 4, inEnvironment: 1}

// firmness says how many well-placed examples it takes to move each weight from the usual.
var firmness = signals{constant: 0.5, ownMargin: 0.5, rivalMargin: 2, inTitle: 1, leadsTitle: 1, inCommand: 1, inEnvironment: 1}

// A trial is a prediction for an example that the classifiers had not seen.
type trial struct {
	signals signals
	outcome
}

// calibrate fits the weights that turn signals into a probability: logistic
// regression by Newton's method, one weight at a time.
func calibrate(trials []trial) signals {
	const rounds, settled = 30, 0.01
	weights := usualCalibration
	for range rounds {
		moved := 0.0
		for k := range weights {
			gradient, curvature := firmness[k]*(weights[k]-usualCalibration[k]), firmness[k]
			for i := range trials {
				t := &trials[i]
				x := t.signals[k]
				if x == 0 {
					continue
				}
				p := t.signals.probability(weights)
				curvature += t.weight * p * (1 - p) * x * x
				if t.has {
					p--
				}
				gradient += t.weight * p * x
			}
			step := max(-1, min(1, gradient/curvature)) // a full step can overshoot
			weights[k] -= step
			moved = max(moved, math.Abs(step))
		}
		if moved < settled {
			break
		}
	}
	return weights
}

// threshold returns the lowest confidence from which the trials were right
// often enough, or never.
func threshold(trials []trial, calibration signals) float64 {
	type guess struct {
		confidence float64
		outcome
	}
	var guesses []guess
	for _, t := range trials {
		if p := t.signals.probability(calibration); p >= minConfidence {
			guesses = append(guesses, guess{p, t.outcome})
		}
	}
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.confidence, a.confidence) })

	lowest, right, total := float64(never), 0.0, float64(doubt)
	for i, g := range guesses {
		total += g.weight
		if g.has {
			right += g.weight
		}
		switch {
		case right < minPrecision*total:
		case i == len(guesses)-1:
			lowest = minConfidence
		case guesses[i+1].confidence < g.confidence: // a threshold cannot part equals
			lowest = g.confidence
		}
	}
	return lowest
}
