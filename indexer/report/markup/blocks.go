// Package markup takes the markup off a post and says of each line whether it
// was set as a heading, as code or as text. It reads Markdown, the HTML that
// GitHub allows in it, and Jira's code blocks.
package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"precedent/indexer/report/phrase"
)

// Style is how a line was set.
type Style uint8

// The styles of a line.
const (
	Text     Style = iota // may still be a log that nobody fenced
	Indented              // probably code, but people indent sentences too
	Fenced
	Heading
)

// A Line is one line that is not blank, without its markup and indentation.
type Line struct {
	Text   string
	Style  Style
	Starts bool // it follows a blank line or begins a block
}

// MaxNesting is how deep lists and quotes are followed. Deeper ones are read as
// text, since the parser's time grows with the square of the depth.
const MaxNesting = 8

// blocks parses neither inline markup, which costs much and adds nothing here,
// nor HTML blocks and underlined headings, which would swallow pasted logs.
var blocks = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(shallow{parser.NewListParser()}, 1),
	util.Prioritized(parser.NewListItemParser(), 2),
	util.Prioritized(parser.NewCodeBlockParser(), 3),
	util.Prioritized(parser.NewATXHeadingParser(), 4),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 5),
	util.Prioritized(shallow{parser.NewBlockquoteParser()}, 6),
	util.Prioritized(parser.NewParagraphParser(), 7),
))

// shallow opens its blocks only down to MaxNesting.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() != ast.KindList {
			depth++
		}
	}
	if depth > MaxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// Lines returns the lines of a text that has been through [Clean].
func Lines(body string) []Line {
	source := withTidyFences(body)
	if !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	w := walker{source: source, lastCommentEnd: strings.LastIndex(source, "-->")}
	w.lines = make([]Line, 0, strings.Count(source, "\n"))
	w.walk(blocks.Parse(text.NewReader([]byte(source))))
	return w.lines
}

// A walker collects the lines of a document's blocks.
type walker struct {
	source string
	lines  []Line
	starts bool // the next line begins a block

	lastCommentEnd   int // an HTML comment opened after this offset is never closed
	inComment, inPre bool
}

func (w *walker) walk(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		w.starts = w.starts || n.HasBlankPreviousLines()
		switch n := n.(type) {
		case *ast.FencedCodeBlock:
			w.fenced(n)
		case *ast.CodeBlock:
			w.block(n, Indented)
		case *ast.Heading:
			w.heading(n)
		case *ast.Paragraph, *ast.TextBlock:
			w.block(n, Text)
		default:
			w.walk(n)
		}
	}
}

func (w *walker) fenced(n *ast.FencedCodeBlock) {
	w.starts = true
	if n.Info != nil { // people start their log on the fence's own line
		if info := w.source[n.Info.Segment.Start:n.Info.Segment.Stop]; strings.Contains(info, " ") {
			w.add(info, Fenced)
		}
	}
	w.block(n, Fenced)
	w.starts = true
}

// heading keeps "# k3s -v" and "# a comment" from passing as headings.
func (w *walker) heading(n *ast.Heading) {
	if n.Lines().Len() == 0 {
		return
	}
	s := n.Lines().At(0)
	if title := w.source[s.Start:s.Stop]; w.inPre || n.Level == 1 && !phrase.IsUpper(phrase.At(title, 0)) {
		w.add("# "+w.withoutHTML(title, s.Start), Text)
		return
	}
	w.block(n, Heading)
}

func (w *walker) block(n ast.Node, style Style) {
	for i := range n.Lines().Len() {
		s := n.Lines().At(i)
		line := w.source[s.Start:s.Stop]
		switch {
		case style == Fenced && !w.inComment:
			w.add(line, Fenced)
		case style == Text && phrase.HasAnySuffix(w.source[:s.Start], "\n\t", "\t\t", "    "):
			w.text(line, s.Start, Indented)
		default:
			w.text(line, s.Start, style)
		}
	}
}

func (w *walker) text(line string, offset int, style Style) {
	line = strings.TrimSpace(w.withoutHTML(line, offset))
	if label, rest, ok := cutLabel(line); ok && style == Text {
		w.add(label, Heading)
		line = rest
	}
	if code, ok := wholeCodeSpan(line); ok && style != Heading {
		line, style = code, Fenced
	}
	w.add(withoutInline(line), style)
}

func (w *walker) add(line string, style Style) {
	line = strings.TrimSpace(line)
	if line == "" {
		w.starts = true
		return
	}
	w.lines = append(w.lines, Line{Text: line, Style: style, Starts: w.starts})
	w.starts = false
}
