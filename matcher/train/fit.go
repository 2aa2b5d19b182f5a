package train

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// A choice is a set of options, some of them right. Under weights w, option i is
// chosen with a probability in proportion to exp(w·i). Ranking is a choice among
// candidates; confidence is a choice between a candidate and nothing.
type choice struct {
	options []vector
	right   []bool
	weight  float64
}

// A vector is an option's value for each weight.
type vector interface {
	dot(weights []float64) float64
	addTo(sums []float64, times float64)
}

type dense []float64

func (d dense) dot(weights []float64) float64       { return floats.Dot(d, weights) }
func (d dense) addTo(sums []float64, times float64) { floats.AddScaled(sums, times, d) }

// A sparse vector lists only the values that are not zero.
type sparse []entry

type entry struct {
	index int
	value float64
}

func (s sparse) dot(weights []float64) (sum float64) {
	for _, e := range s {
		sum += weights[e.index] * e.value
	}
	return sum
}

func (s sparse) addTo(sums []float64, times float64) {
	for _, e := range s {
		sums[e.index] += times * e.value
	}
}

// fit returns the weights under which right options are likeliest, each held towards
// zero by its penalty. It has no randomness: the same choices give the same weights.
func fit(choices []choice, penalties []float64) ([]float64, error) {
	problem := optimize.Problem{
		Func: func(w []float64) float64 { return loss(choices, penalties, w, make([]float64, len(w))) },
		Grad: func(gradient, w []float64) { loss(choices, penalties, w, gradient) },
	}
	settings := &optimize.Settings{GradientThreshold: 1e-3}
	result, err := optimize.Minimize(problem, make([]float64, len(penalties)), settings, &optimize.BFGS{})
	if err != nil {
		return nil, err
	}
	return result.X, nil
}

// penalise returns the same penalty for so many weights.
func penalise(weights int, penalty float64) []float64 {
	return slices.Repeat([]float64{penalty}, weights)
}

// loss returns the penalised negative log-likelihood, and sets its gradient.
func loss(choices []choice, penalties, w, gradient []float64) float64 {
	total := 0.0
	for i, penalty := range penalties {
		total += penalty * w[i] * w[i] / 2
		gradient[i] = penalty * w[i]
	}
	var odds []float64
	for _, c := range choices {
		odds = odds[:0]
		highest := math.Inf(-1)
		for _, option := range c.options {
			odds = append(odds, option.dot(w))
			highest = max(highest, odds[len(odds)-1])
		}
		all, right := 0.0, math.SmallestNonzeroFloat64
		for i := range odds {
			odds[i] = math.Exp(odds[i] - highest)
			if all += odds[i]; c.right[i] {
				right += odds[i]
			}
		}
		total += c.weight * (math.Log(all) - math.Log(right))
		for i, option := range c.options {
			pull := odds[i] / all
			if c.right[i] {
				pull -= odds[i] / right
			}
			option.addTo(gradient, c.weight*pull)
		}
	}
	return total
}
