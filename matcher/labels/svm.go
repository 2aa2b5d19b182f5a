package labels

import "math/rand/v2"

const (
	// cost trades fitting the examples against keeping the weights small.
	cost = 0.5
	// biasValue is the value of the feature that every post has.
	biasValue = 0.5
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

func (s *separator) add(x vector, step float32) {
	values := x.values[:len(x.ids)]
	for i, id := range x.ids {
		s.weights[id] += step * values[i]
	}
	s.bias += step * biasValue * biasValue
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
	type dual struct {
		example                      int
		sign, slack, diagonal, alpha float32
	}
	var active []dual
	for i, o := range outcomes {
		if o.weight == 0 {
			continue
		}
		d := dual{example: i, sign: -1, slack: float32(1 / (2 * cost * o.weight))}
		d.diagonal = xs[i].square + biasValue*biasValue + d.slack
		if o.has {
			d.sign = 1
		}
		active = append(active, d)
	}

	s := separator{weights: make([]float32, features)}
	order := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // seeded, so that training is reproducible
	for epoch := range maxEpochs {
		order.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		kept, steepest := active[:0], float32(0)
		for _, d := range active {
			gradient := d.sign*s.margin(xs[d.example]) - 1 + d.slack*d.alpha
			if step := max(-gradient/d.diagonal, -d.alpha); step != 0 {
				d.alpha += step
				s.add(xs[d.example], step*d.sign)
				steepest = max(steepest, gradient, -gradient)
			} else if epoch > 1 && gradient > tolerance {
				continue
			}
			kept = append(kept, d)
		}
		if active = kept; steepest < tolerance {
			break
		}
	}
	return s
}
