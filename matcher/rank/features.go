// Package rank orders the earlier threads that may be the same problem as a
// report, and says how confident it is in each. Both are linear models over the
// features in this file, so any score can be read off feature by feature.
package rank

import (
	"math"
	"slices"
	"time"

	"precedent/indexer/profile"
)

// A Feature is one measure of a report and an earlier thread.
type Feature int

// The features. Weights are stored by name, so the order is free.
const (
	// What the two texts share.
	words Feature = iota
	wordsOfReport
	wordsOfEarlier
	wordsShared
	title
	titleOfReport
	titleOfEarlier
	titleSpelling
	prose
	code
	names
	namesShared
	pairs
	pairsShared
	replies
	errorWords
	replyErrors
	sameError
	frames
	sameTest

	// What sets them apart.
	otherError
	otherTest
	otherOS
	otherKind

	// How the thread stands among the other candidates.
	lead
	nearBest
	share

	// Its context.
	age
	sameDays
	open
	justClosed
	quiet
	discussed
	sameAuthor
	repeated
	folded
	cited

	bias
	NumFeatures
)

var featureNames = [NumFeatures]string{
	words: "words", wordsOfReport: "report's words covered", wordsOfEarlier: "earlier words covered", wordsShared: "rare words shared",
	title: "title", titleOfReport: "report's title covered", titleOfEarlier: "earlier title covered", titleSpelling: "title spelling",
	prose: "prose", code: "logs and code", names: "identifiers", namesShared: "rare identifiers shared",
	pairs: "phrases", pairsShared: "rare phrases shared", replies: "words in replies",
	errorWords: "error wording", replyErrors: "errors in replies", sameError: "same rare error", frames: "stack frames", sameTest: "same test",
	otherError: "another error", otherTest: "another test", otherOS: "another OS", otherKind: "another kind of post",
	lead: "lead over the rest", nearBest: "near the best", share: "share of the ranking",
	age: "age", sameDays: "opened days apart", open: "still open", justClosed: "just closed", quiet: "time since activity",
	discussed: "discussed", sameAuthor: "same author", repeated: "already repeated", folded: "itself a repeat", cited: "cited by the report",
	bias: "bias",
}

func (f Feature) String() string { return featureNames[f] }

// Features holds a number for each Feature: its value, or its weight.
type Features [NumFeatures]float64

// A Candidate is an earlier thread, measured against a report.
type Candidate struct {
	*profile.Profile
	Features   Features
	Agreement  Agreement
	Cited      bool    // the report already links it
	Score      float64 // set by Model.Rank
	Confidence float64 // set by Model.Rank
}

// Measure compares the report with each earlier thread. Its Created is "now".
func Measure(report *profile.Profile, stats *profile.Stats, earlier []*profile.Profile, cites func(*profile.Profile) bool) []Candidate {
	r := newRuler(report, stats)
	candidates := make([]Candidate, len(earlier))
	for i, p := range earlier {
		c := &candidates[i]
		c.Profile, c.Cited = p, cites(p)
		r.text(c)
		r.evidence(c)
		r.context(c)
	}
	relate(candidates)
	return candidates
}

// A ruler is a report prepared for measuring.
type ruler struct {
	*profile.Profile
	stats  *profile.Stats
	probes [len(profile.Profile{}.Views)]*profile.Probe
	lines  []line
}

func newRuler(report *profile.Profile, stats *profile.Stats) *ruler {
	r := &ruler{Profile: report, stats: stats, lines: newLines(report.Errors)}
	for view, vector := range report.Views {
		r.probes[view] = stats.Probe(vector)
	}
	return r
}

func (r *ruler) compare(view profile.View, c *Candidate) profile.Overlap {
	return r.probes[view].Compare(c.Views[view])
}

func (r *ruler) text(c *Candidate) {
	f := &c.Features
	all, name, pair := r.compare(profile.Words, c), r.compare(profile.Names, c), r.compare(profile.Pairs, c)
	f[words], f[wordsOfReport], f[wordsOfEarlier], f[wordsShared] = math.Sqrt(all.Cosine), all.OfProbe, all.OfOther, math.Log1p(all.Shared)
	f[names], f[namesShared] = name.Cosine, math.Log1p(name.Shared)
	f[pairs], f[pairsShared] = math.Sqrt(pair.Cosine), math.Log1p(pair.Shared)
	f[title] = r.compare(profile.Title, c).Cosine
	f[titleOfReport] = r.probes[profile.Title].Compare(c.Views[profile.Words]).OfProbe
	f[titleOfEarlier] = r.probes[profile.Words].Compare(c.Views[profile.Title]).OfOther
	f[titleSpelling] = r.compare(profile.Grams, c).Cosine
	f[prose] = r.compare(profile.Prose, c).Cosine
	f[code] = r.compare(profile.Code, c).Cosine
	for _, reply := range c.Replies {
		f[replies] += r.probes[profile.Words].Compare(reply.Words).OfProbe
	}
}

func (r *ruler) evidence(c *Candidate) {
	f := &c.Features
	f[errorWords] = r.compare(profile.Errors, c).Cosine
	f[frames] = r.compare(profile.Frames, c).Cosine
	f[sameTest] = r.compare(profile.Tests, c).Cosine
	f[otherTest] = is(f[sameTest] == 0 && len(r.Views[profile.Tests]) > 0 && len(c.Views[profile.Tests]) > 0)
	f[otherOS] = is(r.OS != "" && c.OS != "" && r.OS != c.OS)
	f[otherKind] = is(r.Kind != c.Kind)

	c.Agreement = r.agree(c, f[errorWords] > 0)
	f[replyErrors] = is(c.Agreement.InReply && c.Agreement.Level >= SameCause)
	f[sameError] = is(c.Agreement.Level == SameError) * c.Agreement.Rarity
	f[otherError] = is(c.Agreement.Level == Conflict)
}

func (r *ruler) context(c *Candidate) {
	const week = 7
	f := &c.Features
	days := func(t time.Time) float64 { return math.Abs(r.Created.Sub(t).Hours()) / 24 }
	f[age] = math.Log1p(days(c.Created) / week)
	f[sameDays] = 1 / (1 + days(c.Created))
	f[quiet] = math.Log1p(days(c.Active()) / week)
	if f[open] = is(c.Closed.IsZero()); !c.Closed.IsZero() {
		f[justClosed] = 1 / (1 + days(c.Closed)/(4*week))
	}
	f[discussed] = math.Log1p(float64(len(c.Replies)))
	if r.Author != 0 && r.Author == c.Author {
		f[sameAuthor] = float64(r.stats.Rarity(r.Author)) // an account that relays everyone's reports says nothing
	}
	f[folded] = is(c.Parent != 0)
	f[cited] = is(c.Cited)
	f[bias] = 1
}

// relate sets the features that depend on the other candidates.
func relate(candidates []Candidate) {
	var best, second float64
	var parents []int
	for i := range candidates {
		c := &candidates[i]
		if c.Parent != 0 {
			parents = append(parents, c.Parent)
		}
		if value := c.Features[words]; value > best {
			best, second = value, best
		} else {
			second = max(second, value)
		}
	}
	for i := range candidates {
		c := &candidates[i]
		if best > 0 {
			c.Features[nearBest] = c.Features[words] / best
		}
		c.Features[lead] = max(c.Features[words]-second, 0)
		c.Features[repeated] = is(slices.Contains(parents, c.Ref.Number))
	}
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
