package labels

import "slices"

// A standing says how well a tracker knows an author. Regulars often label
// their own issues, while a newcomer's may be closed with no label at all.
type standing int

const (
	newcomer standing = iota
	regular
	standings
)

// regularIssues is how many issues make their author a regular.
const regularIssues = 5

// Diligence is how often people use a label when it does fit, by the standing
// of the issue's author. Without it, a label that they often forget would still
// reach a confidence of 0.999.
type diligence [standings]float64

// A tracker's diligence starts from the usual, and a label's from its tracker's.
// Firmness is how many fitting issues count as much as that start.
var usualDiligence = diligence{0.85, 0.85}

const trackerFirmness, labelFirmness = 5, 20

// A tally counts the issues that a label fitted, and those on which it was used.
type tally struct {
	fitted, used [standings]float64
}

func (t *tally) add(trials []trial, c *calibration) {
	for i := range trials {
		trial := &trials[i]
		_, fitted := c.fitted(trial)
		t.fitted[trial.author] += trial.weight * fitted
		if trial.has {
			t.used[trial.author] += trial.weight
		}
	}
}

func (t *tally) diligence(start diligence, firmness float64) diligence {
	var d diligence
	for s := range d {
		d[s] = (t.used[s] + firmness*start[s]) / (t.fitted[s] + firmness)
	}
	return d
}

// regulars returns the authors of many examples, sorted.
func regulars(examples []example) []feature {
	issues := map[feature]int{}
	var found []feature
	for _, e := range examples {
		if issues[e.author]++; issues[e.author] == regularIssues {
			found = append(found, e.author)
		}
	}
	slices.Sort(found)
	return found
}
