package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/indexer/search"
	"precedent/kb"
)

type searchCmd struct {
	Query []string `arg:"" optional:"" help:"Words, a \"quoted phrase\", an error, and qualifiers such as label:bug; or - to read a log from standard input. Put -- before a query that begins with a dash."`
	Sort  string   `enum:"best,newest,oldest" default:"best" help:"Order of the hits: ${enum}."`
	Page  int      `default:"1" help:"Page of hits to show."`
	JSON  bool     `help:"Print a line of JSON for each hit."`
}

func (c *searchCmd) Run(e *env) error {
	query, err := c.query(e.stdin)
	if err != nil {
		return err
	}
	if _, err := e.existingStore(); err != nil {
		return err
	}
	index, err := e.readIndex()
	if err != nil {
		return err
	}
	results, err := index.Search(e.ctx, search.Request{Query: query, Scope: kb.Scope{All: true}, Sort: search.Sort(c.Sort), Page: c.Page})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(e.stdout)
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	for _, hit := range results.Hits {
		if !c.JSON {
			printHit(out, hit, isTerminal(e.stdout))
		} else if err := lines.Encode(hit); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if results.Pages > 1 || results.Page > 1 {
		e.say("%s, page %d of %d.", count(results.Total, "hit"), results.Page, results.Pages)
	} else {
		e.say("%s.", count(results.Total, "hit"))
	}
	return nil
}

// query joins the arguments, with standard input in the place of a dash.
func (c *searchCmd) query(stdin io.Reader) (string, error) {
	parts := make([]string, len(c.Query))
	for i, part := range c.Query {
		if part == "-" {
			text := transform.NewReader(stdin, xunicode.BOMOverride(transform.Nop))
			log, err := io.ReadAll(io.LimitReader(text, search.MaxQuery+1)) // enough to be refused
			if err != nil {
				return "", fmt.Errorf("reading the query: %w", err)
			}
			part = string(log)
		}
		parts[i] = part
	}
	return strings.Join(parts, " "), nil
}

func printHit(w io.Writer, hit search.Hit, bold bool) {
	facts := append([]string{hit.State + " " + string(hit.Kind), hit.CreatedAt.Format(time.DateOnly)}, hit.Labels...)
	if len(hit.FixedIn) > 0 {
		facts = append(facts, "fixed in "+strings.Join(hit.FixedIn, " and "))
	}
	fmt.Fprintf(w, "%s  %s\n    %s\n", printable(hit.Ref.String()), render(hit.Heading, bold), printable(strings.Join(facts, ", ")))
	if len(hit.Excerpt) > 0 {
		fmt.Fprintf(w, "    %s\n", render(hit.Excerpt, bold))
	}
	if len(hit.Answer) > 0 {
		fmt.Fprintf(w, "    Resolution (%s): %s\n", hit.Resolution.Grade, render(hit.Answer, bold))
	}
	fmt.Fprintf(w, "    %s\n\n", printable(hit.URL))
}

func render(snippet search.Snippet, bold bool) string {
	var b strings.Builder
	for _, span := range snippet {
		if span.Match && bold {
			b.WriteString("\x1b[1m" + printable(span.Text) + "\x1b[22m")
		} else {
			b.WriteString(printable(span.Text))
		}
	}
	return b.String()
}

// printable keeps a stranger's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
