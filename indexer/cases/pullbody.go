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

// description returns what a body tells beyond what is known. It reads on past
// a section that has only truisms.
func description(sections []section, known, truisms stemSet) []remark.Part {
	const clause, account, fullAccount = 4, 20, 40 // words
	const explaining = remark.Reason | remark.Action | remark.Proposal
	known.add(mending)
	var told []remark.Part
	words := 0
	for _, s := range sections {
		parts := withoutRepeats(s.parts, known, truisms)
		cues, length := tally(parts)
		// Notes hold caveats and test runs, but also the explanation that the rest lacked.
		explains := cues.Has(remark.Cause) || words < account && cues.Has(explaining) ||
			words == 0 && length >= storyWords && !slices.ContainsFunc(parts, isBlock)
		if length < clause || s.notes && !explains {
			continue
		}
		parts[0].Lead = "\n\n"
		told = append(told, parts...)
		known.addAll(parts)
		if stemsOf(sentences(parts)).beyond(truisms) >= news {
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

// withoutRepeats drops the sentences that say again what is known, or only that
// the issue is fixed. One that adds to those stays whole, even if most of it is a
// repeat: what it adds is usually the point.
func withoutRepeats(parts []remark.Part, known, truisms stemSet) (kept []remark.Part) {
	for i, p := range parts {
		stems := stemsIn(p.Text)
		needed := isBlock(p) || p.IsItem() && len(parts) > 1 || strings.HasSuffix(p.Text, ":") && i+1 < len(parts)
		figure := strings.ContainsAny(withoutLinks(p.Text), "0123456789") // stems leave those out
		repeats := stems.within(known) && !figure || saysFixed(p.Text) && stems.beyond(known, truisms) < news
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
	const link = 12 // words; a longer sentence says more than which issue it is for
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
		case !isBlock(p) && !isQuotable(p), strings.HasPrefix(p.Text, noteFence):
		case p.Cues.Has(remark.Closes|remark.Partial) && p.Words <= link, isCopied(p, reported), isBlock(p) && len(p.Text) > maxLog:
		case p.Cues.Has(remark.Handling) && !p.Cues.Has(remark.Cause), last.notes && isChat(p), isPointer(p), isBlock(p) && len(last.parts) == 0:
		default:
			last.parts = append(last.parts, p)
		}
	}
	return all
}

// isPointer reports whether a sentence is little more than a link.
func isPointer(p remark.Part) bool {
	const caption = 5 // words, with the link
	return !isBlock(p) && p.Words <= caption && !p.Cues.Has(substance) && (strings.Contains(p.Text, "://") || strings.Contains(p.Text, "#"))
}

// isChat reports whether a remark to the reviewer is about its author rather than the change.
func isChat(p remark.Part) bool {
	return p.Cues.Has(remark.Question|remark.Request) ||
		!p.Cues.Has(remark.Cause|remark.Reason) && slices.ContainsFunc(p.AppendWords(nil), func(word string) bool {
			return word == "i" || word == "my" || word == "me" || word == "you"
		})
}

// containsAny reports whether the text has one of the lower-case words, in any case.
func containsAny(text string, words ...string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
}
