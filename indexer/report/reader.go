package report

import (
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/markup"
	"precedent/indexer/report/phrase"
	"precedent/kb"
	"precedent/kb/product"
)

// A Post is the opening of a thread.
type Post struct {
	Title, Body string
	Repo        string // owner/name, if known
	Author      kb.Person
}

// A Reader reads posts with the help of a catalog of products. It is safe for
// concurrent use.
type Reader struct {
	products []known
	names    phrase.Set[*known]
	prompts  phrase.Set[bool]
	noise    phrase.Set[bool] // matched against signatures
	symptoms phrase.Set[bool] // likewise
}

// NewReader returns a reader that knows the catalog's products. With an empty
// catalog it still reads any tracker, but takes no line for noise.
func NewReader(catalog *product.Catalog) *Reader {
	r := &Reader{products: knownProducts(catalog)}
	for i := range r.products {
		for _, name := range r.products[i].Names() {
			r.names.Add(name, &r.products[i])
		}
		for _, prompt := range r.products[i].Prompts {
			r.prompts.Add(prompt, true)
		}
	}
	for prompt := range strings.SplitSeq(commonPrompts, ",") {
		r.prompts.Add(prompt, true)
	}
	for _, fragment := range catalog.Noise() {
		r.noise.Add(logline.Signature(fragment), true)
	}
	for _, fragment := range catalog.Symptoms() {
		r.symptoms.Add(logline.Signature(fragment), true)
	}
	return r
}

// Read reads a post, leaving the template's lines out of its prose and code.
func (r *Reader) Read(post Post, template Template) *Report {
	title := newTitle(post.Title)
	lines, truncated := r.readLines(post.Body)
	report := &Report{Title: title.text, Truncated: truncated}
	report.Errors = r.errors(title, lines)
	report.Frames, report.Tests = frames(lines), tests(title, lines)

	home := r.home(post.Repo)
	report.Versions = r.versions(home, title, lines)
	report.Products = r.about(home, title, lines, report.Versions)
	report.Environment = environment(title, lines)

	markDumps(lines)
	report.Prose, report.Code = join(lines, prose, template), join(lines, code, template)
	report.Facts = join(lines, dump, Template{})
	report.Kind = kindOf(post.Author, title, lines, report)
	return report
}

// Errors returns the errors in a comment or a log, the most telling first.
func (r *Reader) Errors(text string) []Error {
	lines, _ := r.readLines(text)
	return r.errors(line{}, lines)
}

// Signature returns the signature of a line, with or without its logger's prefix.
func Signature(line string) string {
	return logline.Signature(wording(logline.Parse(markup.Clean(line)).Message))
}

func join(lines []line, want role, template Template) string {
	size := 0
	for i := range lines {
		if lines[i].role == want {
			size += len(lines[i].text) + 1
		}
	}
	var out strings.Builder
	out.Grow(size)
	for i := range lines {
		if l := &lines[i]; l.role == want && (l.isError || !template.has(l.lower)) {
			if out.Len() > 0 {
				out.WriteByte('\n')
			}
			out.WriteString(l.text)
		}
	}
	return out.String()
}
