package train

import (
	"math"

	"gonum.org/v1/gonum/optimize"

	"precedent/matcher/rank"
)

// A choice is a set of options, some of them right. Under weights w, option i is
// chosen with a probability in proportion to exp(w·i). Ranking is a choice among
// candidates; confidence is a choice between a candidate and nothing.
type choice struct {
	options []*rank.Features
	right   []bool
	weight  float64
}

// fit returns the weights under which right options are likeliest, held towards
// zero by the penalty. It has no randomness: the same choices give the same weights.
func fit(choices []choice, penalty float64) (rank.Features, error) {
	problem := optimize.Problem{
		Func: func(w []float64) float64 { return loss(choices, penalty, w, make([]float64, len(w))) },
		Grad: func(gradient, w []float64) { loss(choices, penalty, w, gradient) },
	}
	settings := &optimize.Settings{GradientThreshold: 1e-3}
	result, err := optimize.Minimize(problem, make([]float64, rank.NumFeatures), settings, &optimize.BFGS{})
	if err != nil {
		return rank.Features{}, err
	}
	return rank.Features(result.X), nil
}

// loss returns the penalised negative log-likelihood, and sets its gradient.
func loss(choices []choice, penalty float64, w, gradient []float64) float64 {
	weights, total := rank.Features(w), 0.0
	for i := range w {
		total += penalty * w[i] * w[i] / 2
		gradient[i] = penalty * w[i]
	}
	var odds []float64
	for _, c := range choices {
		odds = odds[:0]
		highest := math.Inf(-1)
		for _, option := range c.options {
			odds = append(odds, weights.Dot(option))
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
			for f, value := range option {
				gradient[f] += c.weight * pull * value
			}
		}
	}
	return total
}
