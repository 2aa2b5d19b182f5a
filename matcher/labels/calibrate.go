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
	minConfidence = 0.5
	// doubt is the weight of an imagined mistake in every record, so that a few
	// lucky guesses earn no trust.
	doubt = 1
)

// A calibration turns signals into the probability that people use a label.
type calibration struct {
	Weights   signals // of a logistic model of whether the label fits
	Diligence diligence
}

// A label with few uses stays near the usual calibration. Firmness is about
// how many telling examples it takes to move a weight.
var (
	usualWeights = signals{constant: 1.5, ownMargin: 5.5, rivalMargin: -0.5, inTitle: 2, leadsTitle: 1, inCommand: 4, inEnvironment: 1}
	firmness     = signals{constant: 0.5, ownMargin: 0.5, rivalMargin: 2, inTitle: 1, leadsTitle: 1, inCommand: 1, inEnvironment: 1}
)

// A trial is a prediction for an example that the classifiers had not seen.
type trial struct {
	evidence
	outcome
}

func (c *calibration) confidence(e *evidence) float64 {
	return c.Diligence[e.author] * c.fits(&e.signals)
}

func (c *calibration) fits(s *signals) float64 {
	sum := 0.0
	for i, w := range c.Weights {
		sum += w * s[i]
	}
	return 1 / (1 + math.Exp(-sum))
}

// fitted returns the probability that the label fitted the trial, before and
// after seeing whether people used it.
func (c *calibration) fitted(t *trial) (before, after float64) {
	p := c.fits(&t.signals)
	if t.has {
		return p, 1
	}
	d := c.Diligence[t.author]
	return p, p * (1 - d) / (1 - p*d)
}

// calibrate fits a calibration by expectation maximisation, one number at a time.
func calibrate(trials []trial, usual diligence) calibration {
	const rounds, settled = 30, 0.01
	c := calibration{Weights: usualWeights, Diligence: usual}
	for range rounds {
		moved := 0.0
		for k := range c.Weights {
			moved = max(moved, c.refitWeight(trials, k))
		}
		var t tally
		t.add(trials, &c)
		c.Diligence = t.diligence(usual, labelFirmness)
		if moved < settled {
			break
		}
	}
	return c
}

// refitWeight takes one step of Newton's method and returns its length.
func (c *calibration) refitWeight(trials []trial, k int) float64 {
	gradient, curvature := firmness[k]*(c.Weights[k]-usualWeights[k]), firmness[k]
	for i := range trials {
		t := &trials[i]
		if x := t.signals[k]; x != 0 {
			before, after := c.fitted(t)
			gradient += t.weight * (before - after) * x
			curvature += t.weight * before * (1 - before) * x * x
		}
	}
	step := max(-1, min(1, gradient/curvature)) // a full step can overshoot
	c.Weights[k] -= step
	return math.Abs(step)
}

// skill returns the mean confidence on the trials that had the label.
func (c *calibration) skill(trials []trial) float64 {
	sum, total := 0.0, float64(doubt)
	for i := range trials {
		if t := &trials[i]; t.has {
			sum += t.weight * c.confidence(&t.evidence)
			total += t.weight
		}
	}
	return sum / total
}

// threshold returns the lowest confidence from which the trials were right
// often enough, or never.
func (c *calibration) threshold(trials []trial) float64 {
	type guess struct {
		confidence float64
		outcome
	}
	var guesses []guess
	for _, t := range trials {
		if p := c.confidence(&t.evidence); p >= minConfidence {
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
