package cases

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/release"
	"precedent/kb"
)

const titleTags = `(?:\[[^]]*\]\W*)*`

var (
	revertTitle = regexp.MustCompile(`(?i)^` + titleTags + `revert`)
	// relandTitle is what git, GitHub and people call the revert of a revert.
	relandTitle = regexp.MustCompile(`(?i)^` + titleTags + `(?:re-?apply|re-?land|revert\W+?` + titleTags + `revert)`)
	// revertTarget is the verb with its object: a commit's subject, a link or some numbers.
	revertTarget = regexp.MustCompile(`(?im)(?:^|[].*] |\bthis (?:PR )?)reverts?:? +(?:".*\(#\d+\)"|(?:PRs? +)?\S+(?:[ ,]+(?:and )?#\d+)*)`)
)

func isRevert(t *kb.Thread) bool { return t.Kind == kb.Pull && revertTitle.MatchString(t.Title) }

func isReland(t *kb.Thread) bool { return t.Kind == kb.Pull && relandTitle.MatchString(t.Title) }

// reverts reports whether a pull request took back the whole of an earlier one as a
// mistake. One that has stood for months has shipped, and is merely no longer needed.
func reverts(pull, original *kb.Thread) bool {
	const regret = 90 * 24 * time.Hour
	if age := pull.MergedAt.Sub(original.MergedAt); age <= 0 || age > regret || !isRevert(pull) || isReland(pull) && !isRevert(original) {
		return false
	}
	text := pull.Title + "\n" + head(pull.Body)
	if containsAny(text, "partial revert", "partially revert") || strings.HasSuffix(pull.Title, " partially") {
		return false
	}
	return names(pull, strings.Join(revertTarget.FindAllString(text, -1), "\n"), original)
}

// names reports whether a pull request quotes the other's title in its own, or mentions it in the text.
func names(pull *kb.Thread, text string, other *kb.Thread) bool {
	return strings.Contains(pull.Title, `"`+other.Title+`"`) || slices.ContainsFunc(mentions(text, pull.Ref), other.Ref.Is)
}

// undoes reports whether a pull request reverts a change of the case.
func (d *dossier) undoes(pull *kb.Thread) bool {
	return isRevert(pull) && slices.ContainsFunc(slices.Concat([]*kb.Thread{d.main.thread}, d.pulls, d.picks), func(p *kb.Thread) bool { return reverts(pull, p) })
}

// restores reports whether a pull request brings back a change of the case that was reverted.
func (d *dossier) restores(pull *kb.Thread) bool {
	return len(d.reverts) > 0 && isReland(pull) &&
		(slices.ContainsFunc(d.pulls, func(p *kb.Thread) bool { return names(pull, pull.Title, p) }) ||
			slices.ContainsFunc(d.reverts, func(r *kb.Thread) bool { return names(pull, pull.Title+"\n"+head(pull.Body), r) }))
}

// dropReverted takes the reverted changes out of the case. A revert that leaves
// another part of the fix standing is then forgotten.
func (d *dossier) dropReverted() {
	if len(d.reverts) == 0 {
		return
	}
	var standing, dropped []*kb.Thread
	for _, p := range d.pulls {
		if d.revertedOnTrunk(p) {
			dropped = append(dropped, p)
		} else {
			standing = append(standing, p)
		}
	}
	issue := d.main.thread
	if d.revertedOnTrunk(issue) {
		dropped = append(dropped, issue)
	}
	if slices.ContainsFunc(dropped, func(p *kb.Thread) bool { return !isSideMatter(p, issue) }) {
		standing = slices.DeleteFunc(standing, func(p *kb.Thread) bool { return isMereAid(p, issue) }) // a test is no fix
	}
	for _, r := range d.reverts {
		plain := strings.HasSuffix(r.Title, `"`) // what it says of the issue is then the original's words
		if closes, _ := addressed(r); !plain && !isBackport(r) && slices.ContainsFunc(closes, issue.Ref.Is) {
			standing = append(standing, r) // it is the next attempt as well
		}
	}
	if slices.ContainsFunc(standing, isReland) {
		d.steps = append(d.steps, dropped...) // they tell what the fix is
	}
	d.pulls, d.void = standing, append(d.void, refsOf(dropped)...)
	d.reverts = slices.DeleteFunc(d.reverts, func(r *kb.Thread) bool {
		return !isBackport(r) && slices.ContainsFunc(standing, func(p *kb.Thread) bool { return p.MergedAt.Before(r.MergedAt) })
	})
	d.picks = slices.DeleteFunc(d.picks, func(p *kb.Thread) bool {
		line, _ := lineOf(p)
		return d.undone(p.MergedAt, line)
	})
}

func (d *dossier) revertedOnTrunk(pull *kb.Thread) bool {
	return slices.ContainsFunc(d.reverts, func(r *kb.Thread) bool { return !isBackport(r) && reverts(r, pull) })
}

// undone reports whether a later revert voids what was done or said, at that
// moment, about the fix on a line. One on the trunk does so for every line.
func (d *dossier) undone(at time.Time, line release.Line) bool {
	return slices.ContainsFunc(d.reverts, func(r *kb.Thread) bool {
		reverted, known := lineOf(r)
		return r.MergedAt.After(at) && (!isBackport(r) || known && reverted == line)
	})
}

// withdrawnSince reports whether nothing is left of a fix that was last vouched for at that moment.
func (d *dossier) withdrawnSince(at time.Time) bool {
	return len(d.fixingPulls()) == 0 && slices.ContainsFunc(d.reverts, func(r *kb.Thread) bool { return r.MergedAt.After(at) })
}

// tellsOfRevert reports whether a maintainer says that the problem is back, as its fix was reverted.
func (t *turn) tellsOfRevert() bool {
	return t.maintainer && t.outcome == failed && containsAny(t.comment.Body, "revert")
}
