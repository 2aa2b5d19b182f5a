package matcher

import (
	"cmp"
	"slices"
	"time"

	"precedent/matcher/links"
)

// Thresholds hold, for each footing, how likely people must be to link a case
// with the report before it is shown.
type Thresholds [numFootings]float64

// A bar says how a footing's threshold follows from a repository's history.
type bar struct {
	// cost is what it costs to show a case, where one that people go on to link
	// gains 1. So even the least sure of those shown are linked that often.
	cost float64
	// trust is what showing them all may lose before the threshold rises from its
	// lowest. Below zero, it starts at its highest.
	trust           float64
	lowest, highest float64
}

// People link few of the repeats that they see, and in some trackers none. So
// specific evidence is believed until history speaks against it, and no lack of
// links raises a threshold beyond reach. The ranking alone has to earn its say.
var bars = [numFootings]bar{
	onError:   {cost: 0.12, trust: 0.8, lowest: 0.001, highest: 0.1},
	onWording: {cost: 0.2, trust: 1, lowest: 0.001, highest: 0.2},
	onRanking: {cost: 0.15, trust: -0.1, lowest: 0.12, highest: 0.35},
}

// confidence turns the chance that people link a case into the chance that it is
// the same problem, taking the threshold as the point of even odds.
func (t Thresholds) confidence(f Footing, linked float64) float64 {
	const lowestPivot = 0.02 // below it, the model hardly tells better from worse
	pivot := max(t[f], lowestPivot)
	if linked >= t[f] {
		linked = max(linked, pivot)
	}
	odds := linked * (1 - pivot)
	return odds / (odds + (1-linked)*pivot)
}

// A Lead is a case that was proposed for a report, whether or not it was shown.
// All are of one repository, and given by number.
type Lead struct {
	Report, Case int
	Second       int // the further case, or zero
	Footing      Footing
	Linked       float64 // the chance that people link them, by the model
}

func (r *reading) leads(proposals []proposal) []Lead {
	var leads []Lead
	for _, p := range proposals {
		if p.head.Repo != r.home {
			continue
		}
		lead := Lead{Report: r.Thread.Ref.Number, Case: p.head.Ref.Number, Footing: p.footing, Linked: p.chance()}
		if p.second != nil && p.second.head.Repo == r.home {
			lead.Second = p.second.head.Ref.Number
		}
		leads = append(leads, lead)
	}
	return leads
}

// historyLength is how many of a repository's latest reports its thresholds are fitted to.
const historyLength = 2000

// FitThresholds returns the thresholds that would have gained the most, going by
// the links that people made before the horizon. It takes the leads of
// each report, oldest first.
func FitThresholds(history [][]Lead, graph *links.Graph, horizon time.Time) Thresholds {
	leads := slices.Concat(history[max(len(history)-historyLength, 0):]...)
	slices.SortStableFunc(leads, func(a, b Lead) int { return cmp.Compare(b.Linked, a.Linked) })
	var thresholds Thresholds
	for f, b := range bars {
		own := slices.DeleteFunc(slices.Clone(leads), func(l Lead) bool { return l.Footing != Footing(f) || l.Linked < b.lowest })
		thresholds[f] = b.fit(own, func(l Lead) bool {
			return graph.Connected(l.Report, l.Case, horizon) || l.Second != 0 && graph.Connected(l.Report, l.Second, horizon)
		})
	}
	return thresholds
}

// fit returns the threshold for one footing's leads, which come surest first.
func (b bar) fit(leads []Lead, isConfirmed func(Lead) bool) float64 {
	threshold, gain, best := b.highest, 0.0, 0.0
	for i, lead := range leads {
		if gain -= b.cost; isConfirmed(lead) {
			gain++
		}
		tied := i+1 < len(leads) && leads[i+1].Linked == lead.Linked
		if lead.Linked >= b.highest || !tied && gain > best {
			threshold, best = min(threshold, lead.Linked), max(gain, 0)
		}
	}
	if gain+b.trust >= best {
		return b.lowest
	}
	return threshold
}
