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
	wanted float64 // the share of what is shown that people must have linked
	// trust is the share of a few imaginary leads that count as confirmed. It
	// decides while there is little history.
	trust           float64
	lowest, highest float64
}

// People link few of the repeats that they see, and in some trackers none. So
// specific evidence is believed until history speaks against it, and no lack of
// links raises a threshold beyond reach. The ranking alone has to earn its say.
var bars = [numFootings]bar{
	onError:   {wanted: 0.33, trust: 1, lowest: 0.001, highest: 0.15},
	onWording: {wanted: 0.4, trust: 1, lowest: 0.001, highest: 0.2},
	onRanking: {wanted: 0.33, trust: 0, lowest: 0.08, highest: 0.35},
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
// Both are of one repository, and given by number.
type Lead struct {
	Report, Case int
	Footing      Footing
	Linked       float64 // the chance that people link them, by the model
}

func (r *reading) leads(proposals []proposal) []Lead {
	var leads []Lead
	for _, p := range proposals {
		if p.head.Repo == r.home {
			leads = append(leads, Lead{Report: r.Thread.Ref.Number, Case: p.head.Ref.Number, Footing: p.footing, Linked: p.Linked})
		}
	}
	return leads
}

// historyLength is how many of a repository's latest reports its thresholds are fitted to.
const historyLength = 2000

// FitThresholds returns the lowest thresholds at which enough of the leads were
// confirmed by a link that people made before the horizon. It takes the leads of
// each report, oldest first.
func FitThresholds(history [][]Lead, graph *links.Graph, horizon time.Time) Thresholds {
	leads := slices.Concat(history[max(len(history)-historyLength, 0):]...)
	slices.SortStableFunc(leads, func(a, b Lead) int { return cmp.Compare(b.Linked, a.Linked) })
	var thresholds Thresholds
	for f, b := range bars {
		own := slices.DeleteFunc(slices.Clone(leads), func(l Lead) bool { return l.Footing != Footing(f) || l.Linked < b.lowest })
		thresholds[f] = b.fit(own, func(l Lead) bool { return graph.Connected(l.Report, l.Case, horizon) })
	}
	return thresholds
}

// fit returns the threshold for one footing's leads, which come surest first.
func (b bar) fit(leads []Lead, isConfirmed func(Lead) bool) float64 {
	const imaginary = 3
	shown, confirmed, threshold := float64(imaginary), b.trust*imaginary, b.highest
	for i, lead := range leads {
		if shown++; isConfirmed(lead) {
			confirmed++
		}
		if tied := i+1 < len(leads) && leads[i+1].Linked == lead.Linked; !tied && confirmed >= b.wanted*shown {
			threshold = min(threshold, lead.Linked)
		}
	}
	if confirmed >= b.wanted*shown {
		return b.lowest
	}
	return threshold
}
