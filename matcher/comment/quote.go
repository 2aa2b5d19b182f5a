package comment

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A passage is somebody's Markdown, made safe to repeat.
type passage struct {
	markdown string
	plain    string // its words and commands, without markup
	withheld bool   // a link or a command was left out
}

// These keep a quotation to one screen.
const (
	maxQuoteLines  = 24
	maxQuoteLength = 1600
	maxParsed      = 4 * maxQuoteLength
)

// markdown knows neither HTML nor emphasis. In a bug report <node> is usually a
// placeholder and * a glob, and both must come through.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1),
		util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized(parser.NewListParser(), 3),
		util.Prioritized(parser.NewListItemParser(), 4),
		util.Prioritized(parser.NewCodeBlockParser(), 5),
		util.Prioritized(parser.NewATXHeadingParser(), 6),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 7),
		util.Prioritized(parser.NewBlockquoteParser(), 8),
		util.Prioritized(parser.NewParagraphParser(), 9),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 1),
		util.Prioritized(parser.NewLinkParser(), 2),
	),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
)

var (
	hidden   = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)`)
	tags     = regexp.MustCompile(`(?i)</?(?:a|b|i|p|br|em|img|pre|sub|sup|div|kbd|code|strong|details|summary|video|picture)(?:\s[^<>]*=[^<>]*)?\s*/?>`)
	emphasis = regexp.MustCompile(`(^|[\s(])(?:\*\*([^*]+)\*\*|\*(\pL[^*]*)\*|_(\pL[^_]*)_)($|[\s.,:;!?)])`)
	angled   = regexp.MustCompile(`<(https?://[^\s<>]+)>`)
)

// quote rewrites Markdown as a block quotation. It is taken apart and written
// anew from paragraphs, list items and code alone, so that nothing else of the
// original's can take effect.
func quote(original string, from source) passage {
	w := rewrite(original, from)
	return passage{blockquote(w.lines), w.plain.String(), w.withheld}
}

// prose rewrites a playbook entry's Markdown, after a label of our own.
func prose(label, original string) string {
	lines := rewrite(original, source{trusted: true}).lines
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return label + lines[0]
	}
	return join("\n", strings.TrimSpace(label), blockquote(lines))
}

// A rewriter collects the lines of the new Markdown.
type rewriter struct {
	from     source
	original []byte

	lines    []string
	plain    strings.Builder
	marker   string // of the list item whose first line is still to come
	inList   bool   // the last block was a list item
	withheld bool
	full     bool
}

func rewrite(original string, from source) *rewriter {
	original = hidden.ReplaceAllString(clip(clean(original), maxParsed), "")
	w := &rewriter{from: from, original: []byte(original)}
	w.block(markdown.Parse(text.NewReader(w.original)))
	if w.full {
		w.lines = append(w.lines, "", escape("[…]"))
	}
	return w
}

func (w *rewriter) block(n ast.Node) {
	switch n := n.(type) {
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		w.code(strings.Split(strings.Trim(string(n.Lines().Value(w.original)), "\n"), "\n"))
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		w.paragraph(w.inlines(n, [][]span{nil}))
	case *ast.List:
		number := n.Start
		for item := n.FirstChild(); item != nil; item = item.NextSibling() {
			if w.marker = "- "; n.IsOrdered() {
				w.marker, number = strconv.Itoa(number)+". ", number+1
			}
			w.block(item)
			w.marker = ""
		}
	default:
		for child := n.FirstChild(); child != nil; child = child.NextSibling() {
			w.block(child)
		}
	}
}

func (w *rewriter) code(lines []string) {
	lines, withheld := w.from.vetCode(lines)
	w.withheld = w.withheld || withheld
	// Half a script or half a command could do something else, so it is all or nothing.
	plain := strings.Join(lines, "\n")
	if strings.TrimSpace(plain) != "" && w.fits(len(lines), len(plain)) {
		w.add(fenced(lines), false)
		w.plain.WriteString(plain + "\n")
	}
}

func (w *rewriter) paragraph(lines [][]span) {
	var rendered []string
	for _, spans := range lines {
		if w.full {
			break
		}
		spans, withheld := w.from.vetLine(tidy(spans))
		w.withheld = w.withheld || withheld
		if !w.fits(len(rendered)+1, len(literal(spans))) {
			spans = head(spans, maxQuoteLength-w.plain.Len())
		}
		if line := strings.TrimSpace(render(spans)); line != "" {
			rendered = append(rendered, escapeStart(line))
			w.plain.WriteString(literal(spans) + "\n")
		}
	}
	if len(rendered) > 0 {
		rendered[0] = w.marker + rendered[0]
		w.add(rendered, w.marker != "")
		w.marker = ""
	}
}

// fits reports whether there is room for more. After one refusal there is none.
func (w *rewriter) fits(lines, length int) bool {
	w.full = w.full || len(w.lines)+lines > maxQuoteLines || w.plain.Len()+length > maxQuoteLength
	return !w.full
}

func (w *rewriter) add(lines []string, item bool) {
	if len(w.lines) > 0 && (!item || !w.inList) {
		w.lines = append(w.lines, "")
	}
	w.lines, w.inList = append(w.lines, lines...), item
}

// inlines adds the content of a node to the last of the lines.
func (w *rewriter) inlines(parent ast.Node, lines [][]span) [][]span {
	add := func(s ...span) { lines[len(lines)-1] = append(lines[len(lines)-1], s...) }
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			add(span{text: unescape(n.Value(w.original))})
			if n.SoftLineBreak() || n.HardLineBreak() {
				lines = append(lines, nil)
			}
		case *ast.CodeSpan:
			var code []byte
			for part := n.FirstChild(); part != nil; part = part.NextSibling() {
				if t, ok := part.(*ast.Text); ok {
					code = append(code, t.Value(w.original)...)
				}
			}
			add(span{string(bytes.ReplaceAll(code, []byte("\n"), []byte(" "))), true})
		case *ast.Image:
			add(span{text: "[image]"})
		case *ast.Link:
			lines = w.inlines(n, lines)
			if to := unescape(n.Destination); to != "" && !strings.HasSuffix(literal(lines[len(lines)-1]), to) {
				add(span{text: " (" + to + ")"})
			}
		}
	}
	return lines
}

// unescape returns what Markdown text shows. An entity can spell anything, so
// the result is cleaned again.
func unescape(source []byte) string {
	shown := util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(source)))
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(clean(string(shown)))
}

// tidy drops the formatting that the parser left in a line's prose.
func tidy(spans []span) []span {
	spans = merge(spans)
	for i, s := range spans {
		if s.code {
			continue
		}
		s.text = angled.ReplaceAllString(tags.ReplaceAllString(s.text, ""), "$1")
		s.text = emphasis.ReplaceAllString(s.text, "$1$2$3$4$5")
		if i == 0 {
			s.text = strings.TrimLeftFunc(s.text, unicode.IsSpace)
		}
		spans[i] = s
	}
	return spans
}

func literal(spans []span) string {
	var out strings.Builder
	for _, s := range spans {
		out.WriteString(s.text)
	}
	return out.String()
}

// head returns the whole sentences that fit in n bytes.
func head(spans []span, n int) []span {
	var kept []span
	for i, s := range spans {
		if end := strings.LastIndex(s.text[:max(min(n, len(s.text)), 0)], ". "); end >= 0 && !s.code {
			kept = append(slices.Clone(spans[:i]), span{text: s.text[:end+1]})
		}
		n -= len(s.text)
	}
	return kept
}
