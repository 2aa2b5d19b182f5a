package labels

import (
	"math"
	"math/rand/v2"
)

const (
	// cost trades fitting the examples against keeping the weights small.
	cost = 0.5
	// biasFreedom is to the bias what [freedoms] are to the weights.
	biasFreedom = 0.25
	// Descent stops after maxEpochs, or once no gradient exceeds the tolerance.
	maxEpochs, tolerance = 12, 0.1
)

// A separator is a linear function of a vector that is above 1 for a typical
// post with the label and below -1 for one without.
type separator struct {
	weights []float32
	bias    float32
}

func (s *separator) margin(x vector) float32 {
	sum, values := s.bias, x.values[:len(x.ids)]
	for i, id := range x.ids {
		sum += s.weights[id] * values[i]
	}
	return sum
}

// An outcome says whether an example has a label, and how much that counts.
type outcome struct {
	has    bool
	weight float64
}

// separate fits a support vector machine with squared hinge loss by dual
// coordinate descent (Hsieh et al., ICML 2008), which needs no learning rate
// and soon stops visiting the many easy examples.
func separate(xs []vector, outcomes []outcome, features int) separator {
	share := shareWithLabel(outcomes)
	freedom := freedoms(xs, outcomes, features, share)
	active := duals(xs, outcomes, freedom, share)

	s := separator{weights: make([]float32, features)}
	order := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // seeded, so that training is reproducible
	for epoch := range maxEpochs {
		order.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		kept, steepest := active[:0], float32(0)
		for _, d := range active {
			gradient := d.sign*s.margin(d.vector) - 1 + d.slack*d.alpha
			if step := max(-gradient/d.curvature, -d.alpha); step != 0 {
				d.alpha += step
				s.add(d.vector, step*d.sign, freedom)
				steepest = max(steepest, gradient, -gradient)
			} else if epoch > 1 && gradient > tolerance {
				continue // well on the right side
			}
			kept = append(kept, d)
		}
		if active = kept; steepest < tolerance {
			break
		}
	}
	return s
}

func (s *separator) add(x vector, step float32, freedom []float32) {
	values := x.values[:len(x.ids)]
	for i, id := range x.ids {
		s.weights[id] += step * values[i] * freedom[id]
	}
	s.bias += step * biasFreedom
}

// A dual is an example's state during descent.
type dual struct {
	vector
	sign      float32 // 1 with the label, -1 without
	slack     float32 // how cheaply it may be got wrong
	curvature float32
	alpha     float32 // its part in the weights
}

func duals(xs []vector, outcomes []outcome, freedom []float32, share float64) []dual {
	// The few examples of a rare label count for more, halfway to an even balance.
	boost := math.Sqrt((1 - share) / share)
	all := make([]dual, 0, len(xs))
	for i, o := range outcomes {
		if o.weight == 0 {
			continue
		}
		d := dual{vector: xs[i], sign: -1}
		if o.has {
			d.sign, o.weight = 1, o.weight*boost
		}
		d.slack = float32(1 / (2 * cost * o.weight))
		d.curvature = d.slack + biasFreedom
		for k, id := range d.ids {
			d.curvature += d.values[k] * d.values[k] * freedom[id]
		}
		all = append(all, d)
	}
	return all
}

// shareWithLabel is strictly between 0 and 1.
func shareWithLabel(outcomes []outcome) float64 {
	with, total := 0.1, 0.2
	for _, o := range outcomes {
		total += o.weight
		if o.has {
			with += o.weight
		}
	}
	return with / total
}

// freedoms says how freely each feature's weight may grow: the more, the more
// the feature alone shifts the odds of the label. This is the naive Bayes
// weighting of Wang and Manning (ACL 2012), tempered.
func freedoms(xs []vector, outcomes []outcome, features int, share float64) []float32 {
	with, without := make([]float32, features), make([]float32, features)
	for i, o := range outcomes {
		counts, weight := without, float32(o.weight)
		if o.has {
			counts = with
		}
		for _, id := range xs[i].ids {
			counts[id] += weight
		}
	}
	freedom := make([]float32, features)
	for id := range freedom {
		shift := (float64(with[id])/share + 1) / (float64(without[id])/(1-share) + 1)
		freedom[id] = float32(1+math.Abs(math.Log(shift))) / 2
	}
	return freedom
}
