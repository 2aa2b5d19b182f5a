package report

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// A roleCue is a phrase that says what the next version is to the reporter.
type roleCue uint8

const (
	cueNone roleCue = iota
	cueRuns
	cueFrom
	cueTo
	cueWorks
	cuePast
	cueOther // a version that the reporter has never run
)

var (
	cuesBefore = phrase.Table(map[roleCue]string{
		cueRuns: `not work, not working, t work, no longer works, stopped working, never worked, broken, broke, breaks, fails, failing, failed,
			running, runs, currently, now, but, also, since, happens, still, using, after, new, not`,
		cueFrom: "from",
		cueTo:   "to",
		cueWorks: `works, worked, working, fine, ok, okay, last good, known good, no problem, no problems, no issue, no issues, not happen,
			t happen, not occur, not affected, not reproducible, downgrading to, downgraded to, downgrade to, back to, reverting to, reverted to`,
		cuePast: "previously, previous, before, was on, were on, was running, were running, used to, old version, originally",
		cueOther: `target, fixed in, fix is in, fix in, requires, required, minimum, at least, e.g, for example, such as, docs say,
			introduced in, added in, removed in, deprecated in, available in, released in, latest is, newer than, older than, prior to`,
	})
	plans      = phrase.Of("plan, planning, planned, want, wants, going to, about to, would, should, will, before upgrading, before we, before i, can't upgrade, cannot upgrade, preparing")
	moves      = phrase.Of("upgrade, upgraded, upgrading, update, updated, updating, moved, moving, migrated, migrating, went, going, stepped, bumped, coming, came, switched, jumped, patched")
	retreats   = phrase.Of("downgrade, downgraded, downgrading, back, reverted, reverting, rollback")
	worksAfter = phrase.Of(`works, worked, is fine, was fine, are fine, were fine, is ok, was ok, is working, was working, is not affected, is unaffected,
		did not have, didn't have, does not have, doesn't have, had no, has no, it works, it worked, this worked, this works, everything works, everything worked,
		everything was fine, it was fine, fixes, fixed it, still works`)
)

// sentenceAround returns the near parts of the sentence on either side of a span.
func sentenceAround(lower string, start, end int) (before, after string) {
	const reach = 160
	before = lower[max(0, start-reach):start]
	if i := strings.LastIndex(before, ". "); i >= 0 && !strings.HasSuffix(before[:i], "e.g") {
		before = before[i+1:]
	}
	after, _, _ = strings.Cut(strings.TrimLeft(lower[end:min(len(lower), end+reach)], "` "), ". ")
	return before, after
}

// roleAt returns the role of the version at n, or false when it has none.
func roleAt(lower string, n number) (Role, bool) {
	before, after := sentenceAround(lower, n.start, n.end)
	cue := lastCue(before)
	works := saysItWorks(after)
	switch {
	case cue == cueOther, cue == cueTo && plans.In(before):
		return "", false
	case cue == cueFrom && (plans.In(before) || retreats.In(before)):
		return Runs, true
	case cue == cueFrom && moves.In(before), leadsToAnother(after) && !retreats.In(before):
		return UpgradedFrom, true
	case strings.Contains(after, "until"):
		return Runs, true
	case cue == cueWorks, cue == cueTo && retreats.In(before), works:
		return WorksOn, true
	case cue == cuePast:
		return UpgradedFrom, true
	}
	return Runs, true
}

// saysItWorks reads the words that follow a version.
func saysItWorks(after string) bool {
	if !phrase.IsLetter(phrase.At(after, 0)) {
		return false
	}
	if _, ok := worksAfter.Prefix(after); ok {
		return true
	}
	clause, _, _ := strings.Cut(after, ",")
	clause, _, _ = strings.Cut(clause, " but ")
	return phrase.Count(clause) <= cueReach && !denials.In(clause) &&
		phrase.HasAnySuffix(strings.TrimRight(clause, ".!) "), " works", " worked", " fine", " ok")
}

var denials = phrase.Of("not, never, no, nothing, t, and")

// cueReach is how many words may stand between a cue and its version.
const cueReach = 5

func lastCue(before string) roleCue {
	var last phrase.Match[roleCue]
	for m := range cuesBefore.All(before) {
		last = m
	}
	if between := before[last.End:]; phrase.Count(between) > cueReach || strings.ContainsAny(between, ",;") && last.Value != cueOther {
		return cueNone
	}
	return last.Value
}

// leadsToAnother recognises the rest of "X to Y" and "X -> Y".
func leadsToAnother(after string) bool {
	arrow, rest := phrase.Field(after)
	rest = strings.TrimLeft(rest, "`v")
	return (arrow == "to" || arrow == "->" || arrow == "→" || arrow == "=>") && phrase.IsDigit(phrase.At(rest, 0))
}
