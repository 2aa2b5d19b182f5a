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
	const clause, account, fullAccount = 5, 20, 40 // words
	var told []remark.Part
	words := 0
	for _, s := range sections {
		var cues remark.Cue
		length := 0
		for _, p := range s.parts {
			cues, length = cues|p.Cues, length+p.Words
		}
		// Notes hold caveats and test runs, but also the explanation that the rest lacked.
		explains := cues.Has(remark.Cause) || words < account && cues.Has(remark.Reason) ||
			words == 0 && length >= storyWords && !slices.ContainsFunc(s.parts, isBlock) && !slices.Contains(vocabulary(s.parts), "i")
		stems := stemsOf(sentences(s.parts))
		if length < clause || stems.beyond(known) < news || s.notes && !explains {
			continue
		}
		if told = appendNews(told, s.parts, known); stems.beyond(truisms) >= news {
			words += length
		}
		if words >= fullAccount {
			break
		}
	}
	return told
}

// appendNews appends a section as a new paragraph, without the opening sentences
// that only say again what is known. What it appends becomes known.
func appendNews(told, parts []remark.Part, known stemSet) []remark.Part {
	start := slices.IndexFunc(parts, func(p remark.Part) bool {
		stems := stemsIn(p.Text)
		needed := isBlock(p) || isItem(p) || strings.HasSuffix(p.Text, ":") || p.Cues.Has(remark.Cause|remark.Reason)
		return needed || stems.beyond(known) > min(2*len(stems)/5, 2*news)
	})
	if start < 0 {
		return told
	}
	parts[start].Lead = "\n\n"
	known.addAll(parts)
	return append(told, parts[start:]...)
}

// isItem reports whether a part opens an item of a list, which would be wrong without it.
func isItem(p remark.Part) bool {
	marker, _, _ := strings.Cut(p.Text, " ")
	return marker == "-" || marker == "*" || marker == "1."
}

// A section is what stands under one heading of a pull request's body.
type section struct {
	parts []remark.Part
	notes bool // further remarks, as for the reviewer
}

// sections leaves out a body's bookkeeping, which is the issues that it closes,
// its release note and how to test it, and its logs and copies of the report.
func sections(body []remark.Part, reported string) []section {
	const link = 12 // words; a longer sentence says more than which issue it is for
	all := []section{{}}
	skipping := 0 // the depth of the heading whose section is left out, with those under it
	for _, p := range body {
		switch {
		case skipping > 0 && (p.Form != remark.Heading || p.Depth > skipping):
		case p.Form == remark.Heading && isAbout(p, "verif", "test", "reproduc", "checklist", "type of change", "types of change"):
			skipping = p.Depth
		case p.Form == remark.Heading:
			skipping = 0
			all = append(all, section{notes: isAbout(p, "note", "review", "comment", "additional", "issue")})
		case !isBlock(p) && !isQuotable(p), strings.HasPrefix(p.Text, noteFence):
		case p.Cues.Has(remark.Closes|remark.Partial) && p.Words <= link, isCopied(p, reported), isBlock(p) && len(p.Text) > maxLog:
		default:
			last := &all[len(all)-1]
			last.parts = append(last.parts, p)
		}
	}
	return all
}

// isAbout reports whether a heading has one of the words.
func isAbout(heading remark.Part, words ...string) bool {
	lower := strings.ToLower(heading.Text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
}
