package cases

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/release"
	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// BackportOf returns the issue or pull request of the same repository that t
// carries to a release branch. A batch of backports has no single original.
func BackportOf(t *kb.Thread) (kb.Ref, bool) {
	if !isBackport(t) {
		return kb.Ref{}, false
	}
	refs := mentions(t.Title, t.Ref)
	if len(refs) == 0 {
		refs = mentionsIn(remark.Read(t.Body), t.Ref)
	}
	if len(refs) == 0 || len(refs) > 1 && isBatch(t) {
		return kb.Ref{}, false
	}
	return refs[0], true
}

func isBatch(t *kb.Thread) bool { return containsAny(t.Title, "backports") }

// isBackport reports whether t exists to carry a change to a release branch.
func isBackport(t *kb.Thread) bool {
	const opening, stub = 80, 400 // bytes of the body
	title := strings.ToLower(t.Title)
	tag := tagOf(title)
	_, numbered := release.BranchLine(tag)
	tagged := numbered && strings.Contains(tag, "release") || strings.Contains(tag, "backport")
	body := strings.ToLower(strings.TrimSpace(t.Body[:min(len(t.Body), opening)]))
	if t.Kind == kb.Pull {
		_, onBranch := release.BranchLine(t.Base)
		return tagged || onBranch || !release.IsTrunk(t.Base) && saysBackport(title+body) || strings.HasPrefix(title, "backport")
	}
	// A reporter may put their version in brackets too, but writes more.
	return tagged && (saysBackport(body) || len(t.Body) < stub) || strings.HasPrefix(body, "backport") && len(t.Body) < stub
}

// tagOf returns what a title opens with in square brackets.
func tagOf(title string) string {
	if tag, _, closed := strings.Cut(title, "]"); closed && strings.HasPrefix(tag, "[") {
		return tag[1:]
	}
	return ""
}

// lineOf returns the minor line that a backport is for. Old archives do not name its branch.
func lineOf(backport *kb.Thread) (release.Line, bool) {
	return release.BranchLine(cmp.Or(backport.Base, tagOf(backport.Title)))
}

// carries reports whether t takes the original to a release branch, alone or in a batch.
func carries(t, original *kb.Thread) bool {
	return isBackport(t) && (!containsAny(t.Title, "revert") || isRevert(original)) &&
		slices.ContainsFunc(mentions(t.Title+"\n"+t.Body, t.Ref), original.Ref.Is)
}

func saysBackport(text string) bool { return containsAny(text, "backport", "cherry") }

// fixes reports whether a merged pull request is a fix for the issue.
func fixes(pull, issue *kb.Thread) bool {
	if pull.MergedAt.Before(issue.CreatedAt) {
		return false // its author has edited it since
	}
	closes, linked := addressed(pull)
	if slices.ContainsFunc(closes, issue.Ref.Is) {
		return true
	}
	if !issue.Closed() || pull.MergedAt.After(issue.ClosedAt.Add(time.Minute)) {
		return false
	}
	// Projects that test a fix before they close its issue avoid the keywords.
	// A bare mention counts if the merge is what closed the issue.
	return slices.ContainsFunc(linked, issue.Ref.Is) && !onlyInvestigates(pull, issue) ||
		issue.ClosedAt.Sub(pull.MergedAt) < time.Minute && slices.ContainsFunc(mentions(pull.Body, pull.Ref), issue.Ref.Is)
}

// worksOn reports whether a pull request calls itself a part of the work on the
// issue, is on its topic, and reached the trunk while the issue was open.
func worksOn(pull, issue *kb.Thread) bool {
	if pull.MergedAt.Before(issue.CreatedAt) || issue.Closed() && pull.MergedAt.After(issue.ClosedAt) ||
		!release.IsTrunk(pull.Base) || stemsIn(pull.Title).shared(stemsIn(issue.Title)) == 0 {
		return false
	}
	return slices.ContainsFunc(remark.Read(pull.Body).Parts, func(p remark.Part) bool {
		refs := mentions(p.From(remark.Partial), pull.Ref)
		return len(refs) > 0 && refs[0].Is(issue.Ref) && !hasWord(p, "not")
	})
}

// addressed returns the issues that a pull request closes with one of GitHub's
// keywords, and those that it merely lists under a heading for its issues. It
// leaves out any that the pull request says it does not fix.
func addressed(pull *kb.Thread) (closes, linked []kb.Ref) {
	var unfixed []kb.Ref
	listing, fixesListed := false, true
	for _, p := range remark.Read(pull.Body).Parts {
		if p.Cues.Has(remark.Unfixed) {
			named := mentions(p.From(remark.Unfixed), pull.Ref)
			unfixed, fixesListed = append(unfixed, named...), fixesListed && len(named) > 0
		}
		switch {
		case p.Form == remark.Heading && !p.Cues.Has(remark.Closes):
			listing = containsAny(p.Text, "issue")
		case p.Cues.Has(remark.Partial):
		case p.Cues.Has(remark.Closes):
			closes = append(closes, mentions(p.From(remark.Closes), pull.Ref)...)
		case listing:
			linked = append(linked, mentions(p.Text, pull.Ref)...)
		}
	}
	if !fixesListed {
		linked = nil
	}
	isUnfixed := func(ref kb.Ref) bool { return slices.Contains(unfixed, ref) }
	return slices.DeleteFunc(closes, isUnfixed), slices.DeleteFunc(linked, isUnfixed)
}

// mentions returns the other threads of home's repository that the text names.
func mentions(text string, home kb.Ref) []kb.Ref {
	var refs []kb.Ref
	for _, ref := range kb.Mentions(text, home.Repo) {
		if isSibling(ref, home) {
			refs = append(refs, kb.Ref{Repo: home.Repo, Number: ref.Number})
		}
	}
	return refs
}

// mentionsIn is mentions for a remark's own words, without its quotations and logs.
func mentionsIn(r remark.Remark, home kb.Ref) []kb.Ref {
	return mentions(textOf(slices.DeleteFunc(slices.Clone(r.Parts), isBlock)), home)
}

func isSibling(ref, home kb.Ref) bool {
	return ref.Number != home.Number && strings.EqualFold(ref.Repo, home.Repo)
}

// pointsAway reports whether the part names a thread of another repository.
func pointsAway(p remark.Part, home kb.Ref) bool {
	return slices.ContainsFunc(kb.Mentions(p.Text, home.Repo), func(ref kb.Ref) bool { return !strings.EqualFold(ref.Repo, home.Repo) })
}
