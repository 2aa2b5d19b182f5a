package remark

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
)

// The tables list phrases, one a line, under [the cues that they give].
//
//	a|b   either word         ^  the start of a clause
//	~a    an optional word    $  the end of one
//	*     any word            ,  punctuation between clauses
//
// Words are lower-cased and contractions are spelled out. CODE, LINK, REF, COMMIT,
// VERSION and PERSON stand for what they say. Denials ("did not fix it"), conditions
// ("if that works") and questions are recognised in code and need no phrases.
var (
	//go:embed phrases/exceptions.txt
	exceptions string
	//go:embed phrases/answering.txt
	answering string
	//go:embed phrases/reporting.txt
	reporting string
	//go:embed phrases/moving.txt
	moving string
)

// A node is a place in the tree of phrases, reached by the words so far.
type node struct {
	next map[string]*node
	cue  Cue
	ends bool // a phrase ends here, perhaps one that gives no cue
}

// What a table can say besides words.
const (
	clauseStart = "^"
	clauseEnd   = "$"
	anyWord     = "*"
)

var phrases = sync.OnceValue(func() *node {
	g := grower{nodes: map[string]*node{}}
	var starts []place
	for _, table := range [...]string{exceptions, answering, reporting, moving} {
		starts = append(starts, g.load(table)...)
	}
	return g.node(starts)
})

// A grower grows the tree. Words that leave the same phrases open lead to one
// node, or alternatives would multiply into tens of megabytes.
type grower struct {
	slots []slot           // of every phrase in turn
	nodes map[string]*node // by their places
}

// A slot is one word of a phrase, or with no words its end.
type slot struct {
	words    []string
	optional bool
	cue      Cue
}

// A place is the index of a slot. It is a rune so that a list of them makes a key.
type place = rune

// load adds a table's phrases, and returns where each starts.
func (g *grower) load(table string) (starts []place) {
	var cue Cue
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0 || fields[0] == "#":
		case line[0] == '[':
			cue = namedCues(strings.Trim(line, "[]\r\n"))
		default:
			starts = append(starts, place(len(g.slots)))
			for _, field := range fields {
				words, optional := strings.CutPrefix(field, "~")
				g.slots = append(g.slots, slot{words: strings.Split(words, "|"), optional: optional})
			}
			g.slots = append(g.slots, slot{cue: cue})
		}
	}
	return starts
}

func namedCues(names string) (cue Cue) {
	for name := range strings.FieldsSeq(names) {
		if i := slices.Index(cueNames[:], name); i >= 0 {
			cue |= 1 << i
		} else if name != "nothing" {
			panic("remark: a phrase table names the unknown cue " + name)
		}
	}
	return cue
}

// node returns the node from which phrases go on at the places.
func (g *grower) node(places []place) *node {
	if n := g.nodes[string(places)]; n != nil {
		return n
	}
	n, after := new(node), map[string][]place{}
	g.nodes[string(places)] = n
	for _, p := range places {
		for open := true; open; p++ {
			s := g.slots[p]
			n.cue, n.ends, open = n.cue|s.cue, n.ends || s.words == nil, s.optional
			for _, word := range s.words {
				after[word] = append(after[word], p+1)
			}
		}
	}
	if len(after) > 0 {
		n.next = make(map[string]*node, len(after))
	}
	for word, rest := range after {
		n.next[word] = g.node(rest)
	}
	return n
}

// A match is a phrase found at tokens[start:end].
type match struct {
	cue        Cue
	start, end int
}

// walk adds to m the phrases that go on from n at tokens[i]. One that gives no
// cue is an exception: it cancels those that are no longer than itself.
func (n *node) walk(tokens []token, i int, m *match, cancelled *int) {
	switch {
	case n == nil:
		return
	case n.ends && n.cue == 0:
		*cancelled = max(*cancelled, i)
	case n.ends:
		m.cue, m.end = m.cue|n.cue, max(m.end, i)
	}
	if n.next == nil {
		return
	}
	if i == len(tokens) || tokens[i].word == breakWord {
		n.next[clauseEnd].walk(tokens, i, m, cancelled)
	} else {
		n.next[anyWord].walk(tokens, i+1, m, cancelled)
	}
	if i < len(tokens) {
		n.next[tokens[i].word].walk(tokens, i+1, m, cancelled)
	}
}

// claims are the cues that hold only if the sentence states them as fact.
const claims = Success | Solved | Failure | Fix | Shipped | Validated | Duplicate | Agreement | Cause | Verdict | Closes

// matches yields the phrases of a sentence, each with what it means there.
func matches(tokens []token) iter.Seq[match] {
	return func(yield func(match) bool) {
		root := phrases()
		opening := root.next[clauseStart]
		asking := len(tokens) > 0 && tokens[len(tokens)-1].word == questionWord
		lastBreak := len(tokens) - 1
		for lastBreak >= 0 && tokens[lastBreak].word != breakWord {
			lastBreak--
		}
		opens, supposing, cancelled := true, false, 0
		for i, t := range tokens {
			m := match{start: i}
			root.next[t.word].walk(tokens, i+1, &m, &cancelled)
			if opens {
				opening.next[t.word].walk(tokens, i+1, &m, &cancelled)
			}
			if m.cue != 0 && m.end > cancelled {
				if supposing || asking && m.end > lastBreak {
					m.cue &^= claims
				} else if isNegated(tokens[max(0, i-3):i]) {
					m.cue = negate(m.cue)
				}
				if !yield(m) {
					return
				}
			}
			opens = joiners[t.word] || opens && fillers[t.word]
			supposing = t.word != breakWord && t.word != "but" && (supposing || suppositions[t.word])
		}
	}
}
