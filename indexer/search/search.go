// Package search answers the questions that people ask of the index: which
// threads hold these words or this error, and which errors keep coming back.
package search

import (
	"strings"
	"time"

	"precedent/kb"
)

// PageSize is the number of hits on a page.
const PageSize = 20

// A Request is one search.
type Request struct {
	// Query is words, "quoted phrases", an error or a whole log, with
	// qualifiers such as label:bug. An empty one lists every thread.
	Query string
	Scope kb.Scope // limits hits, counts and facets alike
	Sort  Sort     // empty for Best
	Page  int      // from 1; zero is the first too
}

// Sort is an order of hits.
type Sort string

// The orders.
const (
	Best   Sort = "best" // or the newest, when the query has only qualifiers
	Newest Sort = "newest"
	Oldest Sort = "oldest"
)

// A QueryError says, in words for its author, why a request was refused.
type QueryError string

func (e QueryError) Error() string { return string(e) }

// Results are one page of hits, and counts over all of them.
type Results struct {
	// Query is the request's, with a long log cut down to what was searched for.
	// It gives the same results, and fits in a link.
	Query  string  `json:"query"`
	Total  int     `json:"total"`
	Page   int     `json:"page"`
	Pages  int     `json:"pages"`
	Hits   []Hit   `json:"hits"`
	Facets []Facet `json:"facets"`
	// Errors are the lines that were searched for, when the query was a log.
	Errors []string `json:"errors,omitempty"`
}

// A Hit is a thread that matches.
type Hit struct {
	Ref        kb.Ref        `json:"ref"`
	Kind       kb.Kind       `json:"kind"`
	URL        string        `json:"url"`
	Title      string        `json:"title"`
	State      string        `json:"state"` // open, closed or merged
	Labels     []string      `json:"labels,omitempty"`
	CreatedAt  time.Time     `json:"created_at"`
	Comments   int           `json:"comments"`
	Resolution kb.Resolution `json:"resolution"`
	FixedIn    []string      `json:"fixed_in,omitempty"`
	Hidden     bool          `json:"hidden,omitempty"` // a maintainer keeps it from being suggested

	Heading Snippet `json:"heading"`           // the whole title
	Excerpt Snippet `json:"excerpt,omitempty"` // where the thread matches best
	Answer  Snippet `json:"answer,omitempty"`  // from the resolution, if there is one
}

// A Snippet is one line of plain text, never HTML, cut where matches begin and end.
type Snippet []Span

// A Span is a part of a snippet.
type Span struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

func (s Snippet) String() string {
	var b strings.Builder
	for _, span := range s {
		b.WriteString(span.Text)
	}
	return b.String()
}

// A Facet counts the hits by one qualifier.
type Facet struct {
	Name   string       `json:"name"`   // repo, type, state, grade, label, version or created
	Values []FacetValue `json:"values"` // the commonest, and never none
}

// A FacetValue is one way to narrow a search.
type FacetValue struct {
	Value     string `json:"value"`
	Count     int    `json:"count"`
	Qualifier string `json:"qualifier"` // as it is typed: label:"help wanted"
	Selected  bool   `json:"selected"`  // the query has it already
	Query     string `json:"query"`     // the query with it added, or taken out if selected
}

// Recurring lists the errors that more than one thread reports.
type Recurring struct {
	MostReported []Problem `json:"most_reported"`
	Rising       []Problem `json:"rising"`     // reported more often since their repository's latest release
	Unanswered   []Problem `json:"unanswered"` // still reported, and resolved nowhere
}

// A Problem is one error, in one repository.
type Problem struct {
	Error    string    `json:"error"` // as the latest report words it
	Query    string    `json:"query"` // finds its reports
	Reports  int       `json:"reports"`
	Resolved int       `json:"resolved"` // reports that have a resolution
	First    time.Time `json:"first"`
	Latest   Sighting  `json:"latest"`
	Months   []Month   `json:"months"` // the last twelve

	Release      string `json:"release,omitempty"` // the latest, if the repository has one
	SinceRelease int    `json:"since_release"`     // reports
}

// A Sighting is a thread that reports a problem.
type Sighting struct {
	Ref       kb.Ref    `json:"ref"`
	Title     string    `json:"title"`
	CreatedAt time.Time `json:"created_at"`
}

// A Month counts the reports of one calendar month, in UTC.
type Month struct {
	Start   time.Time `json:"start"`
	Reports int       `json:"reports"`
}

// Recurrences are the reports of one case: its own thread, its duplicates, and
// the threads that share its most telling error.
type Recurrences struct {
	Total  int        `json:"total"`
	Months []Month    `json:"months"` // from the first report to the last, without gaps
	Latest []Sighting `json:"latest"` // other than the case itself, newest first
}
