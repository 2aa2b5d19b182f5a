package rank

import (
	"math"
	"slices"
	"time"

	"precedent/indexer/profile"
)

// A Candidate is an earlier thread, measured against a report.
type Candidate struct {
	*profile.Profile
	Features   Features
	Agreement  Agreement
	OtherStack bool    // each has a stack trace, and they differ
	OtherTest  bool    // each names failing tests, and none is the same
	Own        bool    // the reporter opened it, and this is not the same post sent twice
	Newer      bool    // it was opened after the report
	Cited      bool    // the report already links it
	Score      float64 // set by Model.Rank
	Linked     float64 // the chance that people link the two; set by Model.Rank
}

// Measure compares the report, whose Created is "now", with each earlier
// thread. Those come as they were retrieved, best first.
func Measure(report *profile.Profile, stats *profile.Stats, earlier []*profile.Profile, cites func(*profile.Profile) bool) []Candidate {
	r := &ruler{Profile: report, stats: stats, lines: ownLines(report.Errors)}
	for view, vector := range report.Views {
		r.probes[view] = stats.Probe(vector)
	}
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
	probes [profile.NumViews]*profile.Probe
	lines  []ownLine
}

func (r *ruler) compare(view profile.View, c *Candidate) profile.Overlap {
	return r.probes[view].Compare(c.Views[view])
}

func (r *ruler) text(c *Candidate) {
	f, myWords, myTitle := &c.Features, r.probes[profile.Words], r.probes[profile.Title]
	all, pairs := r.compare(profile.Words, c), r.compare(profile.Pairs, c)
	f[words], f[wordsCovered], f[rareWords] = math.Sqrt(all.Cosine), all.OfProbe, math.Log1p(all.Shared)
	f[phrases], f[rarestPhrase] = math.Sqrt(pairs.Cosine), pairs.Rarest
	f[title] = r.compare(profile.Title, c).Cosine
	f[titleCovered] = myTitle.Within(c.Views[profile.Words])
	f[earlierTitleCovered] = myWords.Compare(c.Views[profile.Title]).OfOther
	f[titleSpelling] = r.compare(profile.Grams, c).Cosine
	f[prose] = r.compare(profile.Prose, c).Cosine
	f[code] = r.compare(profile.Code, c).Cosine

	later := myWords.Compare(c.Later)
	f[wordsInReplies], f[rareWordsInReplies] = later.OfProbe, math.Log1p(later.Shared)
	f[titleInReplies] = myTitle.Within(c.Later)
	f[rarestWord] = max(all.Rarest, later.Rarest)
	f[sameSubject] = r.same(r.Subject, c.Subject)
}

func (r *ruler) evidence(c *Candidate) {
	f := &c.Features
	f[errorWording] = r.compare(profile.Errors, c).Cosine
	f[frames] = r.compare(profile.Frames, c).Cosine
	f[sameTest] = r.compare(profile.Tests, c).Cosine
	c.OtherStack = f[frames] < sameStack && r.bothHave(profile.Frames, c)
	c.OtherTest = f[sameTest] == 0 && r.bothHave(profile.Tests, c)
	f[otherTest] = is(c.OtherTest)
	f[otherOS] = is(r.OS != "" && c.OS != "" && r.OS != c.OS)

	c.Agreement = r.agree(c)
	f[sameError] = is(c.Agreement.Level == SameError && !c.OtherStack) * c.Agreement.Rarity
	f[otherError] = is(c.Agreement.Level == Conflict || c.OtherStack)
}

// sameStack is the cosine below which two stack traces are of different crashes.
const sameStack = 0.25

func (r *ruler) bothHave(view profile.View, c *Candidate) bool {
	return len(r.Views[view]) > 0 && len(c.Views[view]) > 0
}

func (r *ruler) context(c *Candidate) {
	const day = 24 * time.Hour
	// fading is 1 at no distance from now, and a half at the given one.
	fading := func(t time.Time, half time.Duration) float64 {
		return 1 / (1 + float64(r.Created.Sub(t).Abs())/float64(half))
	}
	f := &c.Features
	f[sameDays] = fading(c.Created, day)
	f[activeThisMonth] = fading(c.Active(), 14*day)
	f[activeThisYear] = fading(c.Active(), 180*day)
	f[open] = is(c.Closed.IsZero())
	f[discussed] = math.Log1p(float64(len(c.Replies)))
	f[sameAuthor] = r.same(r.Author, c.Author)
	f[cited] = is(c.Cited)
	c.Newer = c.Created.After(r.Created)
	const person, sameTitle = 0.2, 0.9
	c.Own = f[sameAuthor] > person && f[title] < sameTitle
}

// same returns the rarity of a term that both have: an account that relays
// everyone's reports, or a tag on every title, says nothing.
func (r *ruler) same(a, b profile.Term) float64 {
	return is(a != 0 && a == b) * float64(r.stats.Rarity(a))
}

// relate sets the features that depend on the other candidates.
func relate(candidates []Candidate) {
	// slack keeps a similarity that no candidate has from making the least bad look good.
	const slack = 0.05
	var best [numSimilarities]float64
	var second float64 // in words
	var originals []int
	for i := range candidates {
		c := &candidates[i]
		second = max(second, min(best[words], c.Features[words]))
		for f := range numSimilarities {
			best[f] = max(best[f], c.Features[f])
		}
		if c.Parent != 0 {
			originals = append(originals, c.Parent)
		}
	}
	for i := range candidates {
		c := &candidates[i]
		for f := range numSimilarities {
			c.Features[f.relative()] = c.Features[f] / (best[f] + slack)
		}
		c.Features[repeated] = is(slices.Contains(originals, c.Ref.Number))
		c.Features[retrieved] = math.Log1p(float64(i))
		c.Features[lead] = max(c.Features[words]-second, 0)
		c.Features[bias] = 1
	}
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
