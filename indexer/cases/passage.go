package cases

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"precedent/indexer/cases/remark"
)

const (
	maxPassage = 700 // bytes, roughly
	maxLog     = 240 // of a block that no advice introduces
	ellipsis   = "[…]"
)

// substance is the cues of a sentence that says something about the problem.
const substance = remark.Cause | remark.Reason | remark.Remedy | remark.Verdict | remark.Action | remark.Fix | remark.Release

// isAside reports whether a part would be left out of any quotation.
func isAside(p remark.Part) bool {
	const brief = 12 // words
	switch {
	case p.Form == remark.Heading || p.Cues.Has(remark.Command|remark.Request|remark.Redirect):
		return true
	case p.Cues.Has(remark.Question):
		return !p.Cues.Has(remark.Remedy | remark.Cause)
	case p.Cues.Has(substance):
		return false
	}
	return p.Cues.Has(remark.Process) || !p.Cues.Has(remark.Code) && p.Cues.Has(remark.Courtesy|remark.Agreement|remark.Closing|remark.MeToo|remark.Promise) && p.Words <= brief
}

// isProposal reports whether a part says what the project should do. That answers
// no reporter, but once it is done it may be all that tells what the fix was.
func isProposal(p remark.Part) bool {
	const clause = 5 // words
	return p.Cues.Has(remark.Plan|remark.Proposal) && !p.Cues.Has(remark.Question|remark.Request|remark.Closing|remark.Redirect) && p.Words >= clause
}

// isLeading reports whether a question puts something forward, as "Could it be the
// spool?" does, rather than asks for something. What follows it leans on it.
func isLeading(p remark.Part) bool {
	const clause = 7 // words
	return p.Cues.Has(remark.Question) && !p.Cues.Has(remark.Request) && p.Words >= clause &&
		(p.Cues.Has(remark.Hedge|remark.Plan|remark.Proposal|remark.Code) || identifiers(p.Text) > 0)
}

func isBlock(p remark.Part) bool { return p.Form == remark.Block }

// isQuotable reports whether a part is a sentence that a quotation could keep.
func isQuotable(p remark.Part) bool {
	return p.Form == remark.Sentence && (!isAside(p) || isProposal(p))
}

// passage trims a comment on the topic to what a maintainer would quote, in about
// so many bytes. When it is too long, the cause and the remedy stay, and then
// whatever is nearest to them.
func passage(parts []remark.Part, topic stemSet, size int) string {
	parts = slices.Clone(parts)
	worth := appraise(parts, topic)
	kept, whole := make([]bool, len(parts)), 0
	for i, p := range parts {
		if kept[i] = worth[i] > 0; kept[i] {
			whole += len(p.Text)
		}
	}
	if whole > size+size/3 { // a small cut is not worth its risk
		kept = trim(parts, worth, size)
	}
	dropDangling(parts, kept)
	return join(parts, kept, worth)
}

// trim chooses the parts of most worth that fit, and shortens one that must stay.
func trim(parts []remark.Part, worth []int, size int) (kept []bool) {
	order := make([]int, len(parts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })

	kept, room := make([]bool, len(parts)), size
	for _, i := range order {
		if worth[i] <= 0 {
			break
		}
		if room == size || isBlock(parts[i]) && worth[i] >= essential && room > size/3 {
			parts[i].Text = shorten(parts[i], room)
		}
		follows := i > 0 && kept[i-1]
		orphan := isBlock(parts[i]) && i > 0 && worth[i-1] > 0 && !follows
		stray := room < size && worth[i] < useful && !follows && (i+1 == len(parts) || !kept[i+1])
		if len(parts[i].Text) <= room && !orphan && !stray {
			kept[i], room = true, room-len(parts[i].Text)-len(ellipsis)
		}
	}
	return kept
}

// dropDangling drops the scraps that only lead into a block that was cut, or out of it.
func dropDangling(parts []remark.Part, kept []bool) {
	const scrap = 10 // words
	wasCut := func(i int) bool { return 0 <= i && i < len(parts) && !kept[i] && isBlock(parts[i]) }
	for i, p := range slices.Backward(parts) {
		if isBlock(p) || p.Text == "" || p.Words > scrap || p.Cues.Has(substance) {
			continue
		}
		last := p.Text[len(p.Text)-1]
		leadsIn := last == ':' && (i+1 == len(parts) || !kept[i+1]) || wasCut(i+1) && !strings.ContainsRune(".!?", rune(last))
		if leadsIn || wasCut(i-1) && !unicode.IsUpper(rune(p.Text[0])) {
			kept[i] = false
		}
	}
}

// The worth of a part to a quotation.
const (
	essential = 100
	useful    = 60
	plain     = 30
)

func appraise(parts []remark.Part, topic stemSet) []int {
	worth := make([]int, len(parts))
	for i, p := range parts {
		switch {
		case isBlock(p) && i > 0 && worth[i-1] > 0 && parts[i-1].Cues.Has(remark.Remedy|remark.Action),
			isBlock(p) && i > 0 && parts[i-1].Cues.Has(remark.Cause) && worth[i-1] > 0 && strings.HasSuffix(parts[i-1].Text, ":"):
			worth[i] = essential
		case isBlock(p) && i > 0 && worth[i-1] > 0 && len(p.Text) <= maxLog:
			worth[i] = worth[i-1]
		case isBlock(p) && len(parts) == 1:
			worth[i] = plain
		case isLeading(p) && i < len(parts)-1:
			worth[i] = plain
		case !isQuotable(p) || i > 0 && i == len(parts)-1 && isSignature(p):
		case p.Cues.Has(remark.Cause | remark.Remedy | remark.Verdict):
			worth[i] = essential + relevance(p, topic)
		case p.Cues.Has(substance | remark.Change | remark.Proposal):
			worth[i] = useful + relevance(p, topic)
		default:
			worth[i] = plain + relevance(p, topic)
		}
	}
	if len(parts) > 1 && isBlock(parts[0]) && len(parts[0].Text) <= maxLog && carriesOn(parts[1]) {
		worth[0] = worth[1] // it is the subject of that sentence
	}
	// An explanation runs on from the sentence that announces it.
	for i := 1; i < len(parts); i++ {
		if worth[i] > 0 {
			worth[i] = max(worth[i], worth[i-1]-15)
		}
	}
	return worth
}

// carriesOn reports whether a part starts in the middle of a sentence.
func carriesOn(p remark.Part) bool { return p.Text != "" && unicode.IsLower(rune(p.Text[0])) }

// relevance is what a sentence gains by speaking of the topic.
func relevance(p remark.Part, topic stemSet) int {
	const perWord, most = 10, 3
	return perWord * min(stemsIn(p.Text).shared(topic), most)
}

// isSignature reports whether a comment's last part is a name on a line of its own.
func isSignature(p remark.Part) bool {
	name := strings.TrimLeft(p.Text, "-– ")
	return p.Cues == 0 && strings.Contains(p.Lead, "\n") && name != "" && 'A' <= name[0] && name[0] <= 'Z' &&
		strings.TrimFunc(name[1:], unicode.IsLower) == ""
}

// shorten cuts a part to at most size bytes, between lines or words.
func shorten(p remark.Part, size int) string {
	if len(p.Text) <= size {
		return p.Text
	}
	gap, end := " ", " "+ellipsis
	if isBlock(p) {
		gap, end = "\n", "\n"+ellipsis+p.Text[strings.LastIndex(p.Text, "\n"):]
	}
	text := p.Text[:max(0, size-len(end))]
	if i := strings.LastIndex(text, gap); i > 0 {
		text = text[:i]
	}
	return strings.ToValidUTF8(text, "") + end
}

// join writes out the kept parts, and marks where something of worth was cut.
func join(parts []remark.Part, kept []bool, worth []int) string {
	var b strings.Builder
	lead, cut := "", false
	for i, p := range parts {
		if strings.Count(p.Lead, "\n") >= strings.Count(lead, "\n") {
			lead = cmp.Or(p.Lead, " ")
		}
		if !kept[i] {
			cut = cut || worth[i] > 0 || isBlock(p)
			continue
		}
		if b.Len() > 0 {
			b.WriteString(lead)
			if cut && !isBlock(p) {
				b.WriteString(ellipsis + " ")
			}
		}
		text := p.Text
		if lead, cut = "\n", false; !isBlock(p) {
			lead, text = "", withoutSalutation(strings.Join(strings.Fields(text), " "))
		}
		b.WriteString(text)
	}
	return b.String()
}

// withoutSalutation drops the "Hi @someone," that opens a sentence.
func withoutSalutation(sentence string) string {
	rest := sentence
	for {
		word, after, _ := strings.Cut(rest, " ")
		bare := strings.ToLower(strings.TrimRight(word, ",:!-"))
		greeting := strings.HasPrefix(word, "@") || slices.Contains([]string{"hi", "hey", "hello"}, bare) || bare == "" && rest != sentence
		if !greeting || after == "" {
			return rest
		}
		rest = after
	}
}
