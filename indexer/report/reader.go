package report

import (
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/markup"
	"precedent/indexer/report/phrase"
	"precedent/kb"
	"precedent/kb/product"
)

// The limits of reading. See also [logline.MaxLine] and [markup.MaxNesting].
const (
	// MaxBody is how many bytes of a body are read: half from its head and half
	// from its tail. GitHub allows a quarter as many.
	MaxBody = 1 << 20
	// MaxTitle is how many bytes of a title are read.
	MaxTitle = 1 << 10
	// MaxErrors is how many errors a report keeps, the most telling first.
	MaxErrors = 20
	// MaxErrorText is how many bytes of an error are kept: its head and its tail.
	MaxErrorText = 1200
	// MaxListed is how many frames, tests and versions a report keeps of each.
	MaxListed = 32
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
	catalog  *product.Catalog
	products []known
	names    phrase.Set[*known]
	prompts  phrase.Set[bool]
	noise    phrase.Set[bool] // matched against signatures
	symptoms phrase.Set[bool] // likewise
}

// NewReader returns a reader that knows the catalog's products. With an empty
// catalog it still reads any tracker, but takes no line for noise.
func NewReader(catalog *product.Catalog) *Reader {
	r := &Reader{catalog: catalog, products: knownProducts(catalog)}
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

// Catalog returns the products that the reader knows.
func (r *Reader) Catalog() *product.Catalog { return r.catalog }

// Read reads a post, leaving the template's lines out of its prose and code.
func (r *Reader) Read(post Post, template Template) *Report {
	title := newTitle(post.Title)
	lines := r.readLines(post.Body)
	report := &Report{Title: title.text, Truncated: len(post.Body) > MaxBody}
	report.Errors = r.errors(title, lines)
	report.Frames, report.Tests = frames(lines), tests(title, lines)

	home := r.home(post.Repo)
	if home != nil && home.listed() {
		report.Tracker = home.Name
	}
	report.Versions = r.versions(home, title, lines)
	report.Products = r.about(home, title, lines, report.Versions)
	report.Environment = environment(title, lines)

	markDumps(lines)
	report.Prose, report.Code = join(lines, prose, template), join(lines, code, template)
	report.Kind = kindOf(post.Author, title, lines, report)
	return report
}

// Errors returns the errors in a comment or a log, the most telling first.
func (r *Reader) Errors(text string) []Error { return r.errors(line{}, r.readLines(text)) }

// Signature returns the signature of a line, with or without its logger's prefix.
func Signature(line string) string {
	return logline.Signature(wording(logline.Parse(markup.Clean(line)).Message))
}

func join(lines []line, want role, template Template) string {
	var out strings.Builder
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

// headAndTail shortens s to about limit bytes by replacing its middle with gap.
// Logs state their setting first and their cause last.
func headAndTail(s string, limit int, gap string) string {
	if len(s) <= limit {
		return s
	}
	head, tail := s[:limit/2], s[len(s)-limit/2:]
	// Cutting at the gap's own kind of break leaves no half of a line or a word.
	if i := strings.LastIndexByte(head, gap[0]); i > len(head)/2 {
		head = head[:i]
	}
	if i := strings.IndexByte(tail, gap[0]); i < len(tail)/2 {
		tail = tail[i+1:]
	}
	return strings.ToValidUTF8(head+gap+tail, "")
}
