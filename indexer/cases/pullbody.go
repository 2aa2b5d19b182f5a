package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
)

const noteFence = "```release-note"

// releaseNote returns the release note in a pull request's body, if it has one.
func releaseNote(body []remark.Part) []remark.Part {
	for _, p := range body {
		if !strings.HasPrefix(p.Text, noteFence) {
			continue
		}
		_, text, _ := strings.Cut(strings.TrimSuffix(p.Text, "```"), "\n")
		text = strings.TrimSpace(text)
		blank := slices.ContainsFunc([]string{"none", "n/a", "no user", "no release", "no change", "not applicable"}, func(s string) bool {
			return strings.HasPrefix(strings.ToLower(text), s)
		})
		if !blank && strings.Count(text, " ") >= 3 {
			return remark.Read(text).Parts
		}
	}
	return nil
}

// description returns what a body tells beyond what was said. It reads on past
// a section that has only what is given.
func description(sections []section, said []remark.Part, given stemSet) []remark.Part {
	const clause, outline, fullAccount = 4, 20, 40 // words
	const explaining = remark.Reason | remark.Action | remark.Proposal
	const most = 20 // sections; no template has as many
	var told []remark.Part
	words := 0
	for _, s := range sections[:min(len(sections), most)] {
		parts := withoutRepeats(s.parts, slices.Concat(said, told), given)
		cues, length := tally(parts)
		// Notes hold caveats and test runs, but also the explanation that the rest lacked.
		explains := cues.Has(remark.Cause) || words < outline && cues.Has(explaining) ||
			words == 0 && length >= storyWords && !slices.ContainsFunc(parts, isBlock)
		if length < clause || s.notes && !explains {
			continue
		}
		parts[0].Lead = "\n\n"
		told = append(told, parts...)
		if stemsOf(sentences(parts)).beyond(given) >= news {
			words += length
		}
		if words >= fullAccount {
			break
		}
	}
	return told
}

// tally adds up the parts' cues and words.
func tally(parts []remark.Part) (cues remark.Cue, words int) {
	for _, p := range parts {
		cues, words = cues|p.Cues, words+p.Words
	}
	return cues, words
}

// withoutRepeats drops the sentences that say again what was said, or only that
// the issue is fixed. One that adds to those stays whole, even if most of it is a
// repeat: what it adds is usually the point.
func withoutRepeats(parts, said []remark.Part, given stemSet) (kept []remark.Part) {
	text := textOf(said)
	known := stemsIn(text, mending)
	for i, p := range parts {
		stems := stemsIn(p.Text)
		needed := isBlock(p) || p.IsItem() && len(parts) > 1 || strings.HasSuffix(p.Text, ":") && i+1 < len(parts)
		repeats := stems.within(known) && !addsFigure(p.Text, text) || saysFixed(p.Text) && stems.beyond(known, given) < news
		if needed || !repeats {
			kept = append(kept, p)
		}
	}
	return kept
}

// A section is what stands under one heading of a pull request's body.
type section struct {
	parts []remark.Part
	notes bool // further remarks, as for the reviewer
}

// sections leaves out a body's bookkeeping, which is the issues that it closes,
// its release note and its testing, and its logs and copies of the report.
func sections(body []remark.Part, reported string) []section {
	all := []section{{}}
	skipping := 0 // the depth of the heading whose section is left out, with those under it
	for _, p := range body {
		last := &all[len(all)-1]
		switch {
		case skipping > 0 && (p.Form != remark.Heading || p.Depth > skipping):
		case p.Form == remark.Heading && containsAny(p.Text, "verif", "test", "reproduc", "checklist", "type of change", "types of change"):
			skipping = p.Depth
		case p.Form == remark.Heading:
			skipping = 0
			all = append(all, section{notes: containsAny(p.Text, "note", "review", "comment", "additional", "issue")})
		case isBookkeeping(p), isCopied(p, reported), last.notes && isChat(p):
		default:
			last.parts = append(last.parts, p)
		}
	}
	return all
}

// isBookkeeping reports whether a part tells nothing of what the change does.
func isBookkeeping(p remark.Part) bool {
	const link = 12 // words; a longer sentence says more than which issue it is for
	if isBlock(p) {
		return strings.HasPrefix(p.Text, noteFence) || strings.HasPrefix(p.Text, "```\n<") || len(p.Text) > maxLog
	}
	return !isQuotable(p) || isPointer(p) || p.Cues.Has(remark.Closes|remark.Partial) && p.Words <= link ||
		p.Cues.Has(remark.Handling) && !p.Cues.Has(remark.Cause|remark.Reason)
}

// isPointer reports whether a sentence is little more than a link.
func isPointer(p remark.Part) bool {
	const caption = 5 // words, with the link
	return p.Words <= caption && !p.Cues.Has(substance) && (strings.Contains(p.Text, "://") || strings.Contains(p.Text, "#"))
}

// isChat reports whether a remark to the reviewer is about its author rather than the change.
func isChat(p remark.Part) bool {
	return p.Cues.Has(remark.Question|remark.Request) ||
		!p.Cues.Has(remark.Cause|remark.Reason|remark.Remedy|remark.Workaround) && hasWord(p, "i", "my", "me", "you")
}
