package view

import (
	"bytes"
	"html/template"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// Markdown draws text that anyone may have written. Its HTML is shown as text
// and its images as links, so it can neither run nor load anything.
func Markdown(text string) template.HTML {
	var page bytes.Buffer
	if tangled(text) || converter().Convert([]byte(text), &page) != nil {
		page.Reset()
		page.WriteString("<pre>" + template.HTMLEscapeString(text) + "</pre>")
	}
	return template.HTML(policy().SanitizeBytes(page.Bytes()))
}

// The parser takes quadratic time over nested blocks, unclosed links and
// emphasis. Text past these limits is shown as it was typed.
const (
	maxMarkdown = 128 << 10
	maxNesting  = 100  // bytes of indentation and markers that begin a line
	maxMarkers  = 2000 // in one paragraph
)

func tangled(text string) bool {
	if len(text) > maxMarkdown {
		return true
	}
	markers := 0
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t>*+-.)0123456789")
		if strings.TrimSpace(line) == "" {
			markers = 0
		}
		for _, marker := range []string{"[", "*", "_", "~", "`", "<"} {
			markers += strings.Count(rest, marker)
		}
		prefix := line[:len(line)-len(rest)]
		if markers > maxMarkers || strings.Count(prefix, ">")+strings.Count(prefix, " ") > maxNesting {
			return true
		}
	}
	return false
}

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify),
		goldmark.WithRendererOptions(html.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(inert{}, 0))),
	)
})

// policy is a second guard, should the renderer let something through.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements("p", "br", "hr", "h4", "blockquote", "pre", "code", "em", "strong", "del", "sub", "sup", "kbd",
		"ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("href").OnElements("a")
	p.AllowURLSchemes("http", "https", "mailto")
	p.RequireNoFollowOnLinks(true)
	p.RequireNoReferrerOnLinks(true)
	return p
})

// inert overrides how goldmark draws the nodes that could disturb a page.
type inert struct{}

// RegisterFuncs implements [renderer.NodeRenderer].
func (inert) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindHeading, drawHeading)
	r.Register(ast.KindImage, drawImage)
	r.Register(ast.KindHTMLBlock, drawHTMLBlock)
	r.Register(ast.KindRawHTML, drawInlineHTML)
}

// drawHeading keeps a report's headings below the page's own.
func drawHeading(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
	if entering {
		return write(w, "<h4>")
	}
	return write(w, "</h4>")
}

func drawImage(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	image, ok := node.(*ast.Image)
	if ok && entering {
		return write(w, `<a href="`+template.HTMLEscapeString(string(image.Destination))+`">[image] `)
	}
	return write(w, "</a>")
}

func drawHTMLBlock(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	block, ok := node.(*ast.HTMLBlock)
	if !ok || !entering {
		return ast.WalkContinue, nil
	}
	raw := string(block.Lines().Value(source))
	if block.HasClosure() {
		raw += string(block.ClosureLine.Value(source))
	}
	text := strings.TrimSpace(asText(raw))
	if text == "" {
		return ast.WalkContinue, nil
	}
	return write(w, "<p>"+strings.ReplaceAll(text, "\n", "<br>")+"</p>")
}

func drawInlineHTML(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	tag, ok := node.(*ast.RawHTML)
	if !ok || !entering {
		return ast.WalkContinue, nil
	}
	return write(w, asText(string(tag.Segments.Value(source))))
}

func write(w util.BufWriter, markup string) (ast.WalkStatus, error) {
	_, err := w.WriteString(markup)
	return ast.WalkContinue, err
}

// asText escapes raw HTML. Like GitHub it hides comments, which issue
// templates are full of.
func asText(raw string) string {
	var text strings.Builder
	for raw != "" {
		before, comment, _ := strings.Cut(raw, "<!--")
		text.WriteString(typography.Replace(template.HTMLEscapeString(before)))
		_, raw, _ = strings.Cut(comment, "-->")
	}
	return text.String()
}

// typography restores the bare tags that only style text, and unfolds <details>.
var typography = strings.NewReplacer(
	"&lt;sub&gt;", "<sub>", "&lt;/sub&gt;", "</sub>",
	"&lt;sup&gt;", "<sup>", "&lt;/sup&gt;", "</sup>",
	"&lt;kbd&gt;", "<kbd>", "&lt;/kbd&gt;", "</kbd>",
	"&lt;br&gt;", "<br>",
	"&lt;details&gt;", "", "&lt;/details&gt;", "",
	"&lt;summary&gt;", "", "&lt;/summary&gt;", "",
)
