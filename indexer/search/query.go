package search

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"precedent/indexer/report/markup"
)

// MaxQuery is the length in bytes of the longest query.
const MaxQuery = 256 << 10

// pastedTokens is how many loose tokens make a query a pasted message, in which
// a quotation mark is punctuation and not every word has to match.
const pastedTokens = 6

// A query is a request's text, taken apart.
type query struct {
	source     string
	qualifiers []qualifier
	text       string   // without the qualifiers
	loose      []string // its tokens outside quotation marks
	phrases    []string
	pasted     bool
}

// A token is a run of a query without blanks, or with blanks between quotation marks.
type token struct {
	text       string
	start, end int
}

func parse(source string) (*query, error) {
	if len(source) > MaxQuery {
		return nil, QueryError(fmt.Sprintf("the query is longer than %d KiB: paste only the part of the log around the failure", MaxQuery>>10))
	}
	q := &query{source: strings.TrimSpace(markup.Clean(source))}
	tokens := tokenize(q.source)
	// In a paste, state:open may be part of the log. Only its ends are the user's.
	first, last := 0, len(tokens)
	for first < last && isQualifier(tokens[first]) {
		first++
	}
	for first < last && isQualifier(tokens[last-1]) {
		last--
	}
	if first < last {
		q.text = q.source[tokens[first].start:tokens[last-1].end]
		q.pasted = isPasted(q.text, tokens[first:last])
	}
	for i, t := range tokens {
		if q.pasted && first <= i && i < last {
			continue
		}
		if err := q.add(t); err != nil {
			return nil, err
		}
	}
	if !q.pasted {
		q.text = strings.Join(slices.Concat(q.loose, q.phrases), " ")
	}
	return q, nil
}

func (q *query) add(t token) error {
	qual, ok, err := parseQualifier(t)
	switch {
	case err != nil:
		return err
	case ok:
		q.qualifiers = append(q.qualifiers, qual)
	case isQuoted(t.text):
		q.phrases = append(q.phrases, t.text)
	default:
		q.loose = append(q.loose, t.text)
	}
	if len(q.qualifiers) > maxQualifiers {
		return QueryError(fmt.Sprintf("the query has more than %d qualifiers", maxQualifiers))
	}
	return nil
}

func isQualifier(t token) bool {
	_, ok, err := parseQualifier(t)
	return ok && err == nil
}

func isPasted(text string, tokens []token) bool {
	loose := 0
	for _, t := range tokens {
		if !isQuoted(t.text) && !isQualifier(t) {
			loose++
		}
	}
	return loose >= pastedTokens || strings.Contains(text, "\n") || len(text) > maxTyped
}

// Nobody types more than this, and each part of a typed query has its cost.
const (
	maxTyped      = 1 << 10
	maxQualifiers = 32
)

// Phones and word processors curl quotation marks.
const quotationMarks = `"“”`

func isQuoted(text string) bool {
	return strings.TrimLeft(text, quotationMarks) != text && strings.TrimRight(text, quotationMarks) != text
}

func tokenize(source string) (tokens []token) {
	for rest := source; rest != ""; {
		start := len(source) - len(rest)
		n := tokenLength(rest)
		tokens = append(tokens, token{text: rest[:n], start: start, end: start + n})
		rest = strings.TrimLeftFunc(rest[n:], unicode.IsSpace)
	}
	return tokens
}

// tokenLength measures the token that s begins with. A quotation mark opens at
// the start of a token or of a qualifier's value, if it is closed on that line.
func tokenLength(s string) int {
	blank := func(from int) int {
		if i := strings.IndexFunc(s[from:], unicode.IsSpace); i >= 0 {
			return from + i
		}
		return len(s)
	}
	end := blank(0)
	open := strings.IndexAny(s[:end], quotationMarks)
	if open < 0 || open > 0 && s[open-1] != ':' {
		return end
	}
	inner := len(s) - len(strings.TrimLeft(s[open:], quotationMarks))
	if i := strings.IndexAny(s[inner:], quotationMarks+"\n"); inner <= end && i >= 0 && s[inner+i] != '\n' && inner+i > end {
		return blank(inner + i)
	}
	return end
}

// isDeliberate reports whether the user quoted a phrase, and so wants no guesses.
// After a colon, a quotation is more likely part of a message.
func (q *query) isDeliberate() bool {
	return len(q.phrases) > 0 && !slices.ContainsFunc(q.loose, func(token string) bool { return strings.HasSuffix(token, ":") })
}

// with returns the query with a qualifier added.
func (q *query) with(qualifier string) string { return strings.TrimSpace(q.source + " " + qualifier) }

// withText returns the query with other text, and the same qualifiers.
func (q *query) withText(text string) string {
	for _, qualifier := range q.qualifiers {
		text += " " + qualifier.text
	}
	return text
}

// without returns the query with a qualifier taken out.
func (q *query) without(t token) string {
	return strings.TrimSpace(q.source[:t.start] + strings.TrimLeft(q.source[t.end:], " "))
}
