package matcher

import (
	"cmp"
	"math"
	"slices"
	"time"

	"precedent/matcher/links"
)

// Thresholds hold, for each footing, how likely people must be to link a case
// with the report before it is shown.
type Thresholds [numFootings]float64

// People link few of the repeats that they see, and fewest in a support
// tracker. So specific evidence is believed until a repository's history speaks
// against it, and history need confirm less of it.
var (
	defaultThresholds = Thresholds{onError: 0.001, onAnswer: 0.001, onRanking: 0.3}
	// wanted is the share of what is shown that history must have confirmed.
	wanted = [numFootings]float64{onError: 0.25, onAnswer: 0.4, onRanking: 0.45}
)

// confidence turns the chance that people link a case into the chance that it is
// the same problem, taking the threshold as the point of even odds.
func (t Thresholds) confidence(f Footing, linked float64) float64 {
	odds := linked * (1 - t[f])
	return odds / (odds + (1-linked)*t[f])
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
	thresholds := defaultThresholds
	for f := range numFootings {
		// The benefit of the doubt: as if so many had been shown, and all confirmed.
		const benefit = 4
		shown, confirmed, lowest := float64(benefit), float64(benefit), 1.0
		enough := func() bool { return confirmed >= wanted[f]*shown }
		for _, lead := range leads {
			if lead.Footing != f || lead.Linked < thresholds[f] {
				continue
			}
			if enough() {
				lowest = math.Nextafter(lead.Linked, 1)
			}
			if shown++; graph.Connected(lead.Report, lead.Case, horizon) {
				confirmed++
			}
		}
		if !enough() {
			thresholds[f] = lowest
		}
	}
	return thresholds
}
