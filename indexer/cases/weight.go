package cases

import "precedent/indexer/cases/remark"

// The least that a turn must weigh to be quoted, by how much else speaks for it.
const (
	confirmedWeight = 1.5 // the reporter says that it worked
	suggestedWeight = 3.0 // a maintainer said it, and nobody answered
)

// What a remark's statements add to its weight.
var statementWeights = []cueWeight{
	{remark.Cause, 3},
	{remark.Remedy, 2},
	{remark.Verdict, 2},
	{remark.Reason, 1.5},
	{remark.Workaround, 1},
	{remark.Action | remark.Fix | remark.Release, 1},
	{remark.Code, 0.5},
}

// What takes from it: the signs that its author is still looking for the answer.
var doubtWeights = []cueWeight{
	{remark.Hedge, -1},
	{remark.Opinion, -0.5},
	{remark.Promise, -1},
	{remark.Process, -0.5},
	{remark.Question, -0.5},
	{remark.Request, -1.5},
	{remark.MeToo, -1},
	{remark.Dismissal, -2},
}

type cueWeight struct {
	cue    remark.Cue
	weight float64
}

func sum(weights []cueWeight, cues remark.Cue) (total float64) {
	for _, w := range weights {
		if cues.Has(w.cue) {
			total += w.weight
		}
	}
	return total
}

// A gist is what a remark states, once its asides and guesses are left out.
type gist struct {
	states remark.Cue
	words  int
	weight float64 // how much of an answer it is
}

func gistOf(r remark.Remark) gist {
	var g gist
	for i, p := range r.Parts {
		switch {
		case p.Form == remark.Block:
			if i > 0 && r.Parts[i-1].Cues.Has(remark.Remedy|remark.Action) && !r.Parts[i-1].Cues.Has(remark.Request) {
				g.weight = 1
			}
		case isAside(p):
		case p.Cues.Has(remark.Hedge) && p.Cues.Has(remark.Cause):
			g.states, g.words = g.states|p.Cues&^remark.Cause|remark.Reason, g.words+p.Words
		default:
			g.states, g.words = g.states|p.Cues, g.words+p.Words
		}
	}
	const fullAnswer = 40 // words
	doubts := r.Cues
	if g.states.Has(remark.Action) {
		doubts &^= remark.MeToo // "we had this too, and here is what we did"
	}
	g.states |= r.Cues & remark.Verdict
	g.weight += sum(statementWeights, g.states) + sum(doubtWeights, doubts) + 2*float64(min(g.words, fullAnswer))/fullAnswer
	return g
}
