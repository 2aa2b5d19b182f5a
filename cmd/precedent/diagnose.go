package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/kb"
	"precedent/kb/archive"
	"precedent/matcher"
)

type diagnoseCmd struct {
	File    string `arg:"" help:"A Markdown report, a bare log, or JSON Lines of issues; - for standard input."`
	Repo    string `placeholder:"OWNER/REPO" help:"The repository of a report or a log. It may be left out when there is only one."`
	Title   string `help:"The title of a report or a log."`
	JSON    bool   `help:"Print one line of JSON for each report."`
	Explain bool   `help:"With --json, give each match's resolution and the reasons for its score."`
}

// maxReport is the size in bytes of the largest report or log. Only part of one that large is read.
const maxReport = 32 << 20

func (c *diagnoseCmd) Run(e *env) error {
	source, name := e.stdin, "standard input"
	if c.File != "-" {
		f, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer f.Close()
		source, name = f, c.File
	}
	m, err := e.matcher()
	if err != nil {
		return err
	}
	home, err := c.home(e)
	if err != nil {
		return err
	}
	for t, err := range c.reports(source, name, home) {
		if err != nil {
			return err
		}
		d, err := m.Diagnose(e.ctx, matcher.Query{Thread: t, Scope: kb.Scope{All: true}, Explain: c.Explain})
		if err != nil {
			return err
		}
		if err := c.print(e, t.Ref, d); err != nil {
			return err
		}
	}
	return nil
}

// home returns the name of the repository that a bare report belongs to, if that is known.
func (c *diagnoseCmd) home(e *env) (string, error) {
	if c.Repo != "" {
		if _, err := kb.ParseRef(c.Repo + "#1"); err != nil {
			return "", fmt.Errorf("--repo %q is not of the form OWNER/REPO", c.Repo)
		}
		return c.Repo, nil
	}
	repos, err := e.openStore.Repos(e.ctx)
	if err != nil || len(repos) != 1 {
		return "", err
	}
	return repos[0].Name, nil
}

// reports yields each issue of JSON Lines, or any other text as one report.
func (c *diagnoseCmd) reports(source io.Reader, name, home string) iter.Seq2[*kb.Thread, error] {
	return func(yield func(*kb.Thread, error) bool) {
		var head bytes.Buffer
		text := bufio.NewReader(transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		issues := startsWithIssue(io.TeeReader(io.LimitReader(text, maxReport), &head))
		whole := io.MultiReader(&head, text)
		if !issues {
			yield(c.report(whole, name, home))
			return
		}
		for record, err := range archive.NewReader(whole, name).All() {
			if (err != nil || record.Thread != nil) && !yield(record.Thread, err) {
				return
			}
		}
	}
}

// startsWithIssue tells issues from a report, and from a log that is JSON too.
func startsWithIssue(r io.Reader) bool {
	var first struct {
		Title *string `json:"title"`
		URL   *string `json:"html_url"`
	}
	return json.NewDecoder(r).Decode(&first) == nil && first.Title != nil && first.URL != nil
}

func (c *diagnoseCmd) report(r io.Reader, name, home string) (*kb.Thread, error) {
	body, err := io.ReadAll(io.LimitReader(r, maxReport+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", name, err)
	case len(body) > maxReport:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB: give the part around the failure", name, maxReport>>20)
	case bytes.HasPrefix(body, []byte("\x1f\uFFFD")):
		return nil, fmt.Errorf("%s is compressed: pipe it through zcat", name)
	case len(bytes.TrimSpace(body)) == 0 && c.Title == "":
		return nil, errors.New(name + " is empty")
	}
	return &kb.Thread{Ref: kb.Ref{Repo: home}, Kind: kb.Issue, Title: c.Title, Body: string(body)}, nil
}

// print writes the comment to standard output, and what goes with it to standard error.
func (c *diagnoseCmd) print(e *env, ref kb.Ref, d *matcher.Diagnosis) error {
	if c.JSON {
		out := json.NewEncoder(e.stdout)
		out.SetEscapeHTML(false)
		return out.Encode(d)
	}
	status := fmt.Sprintf("%s: %s", d.Action, d.Reason)
	if ref.Number != 0 {
		status = ref.String() + ": " + status
	}
	if len(d.Labels) > 0 {
		status += "; labels: " + strings.Join(d.Labels, ", ")
	}
	e.say("%s", status)
	if d.Comment == "" {
		return nil
	}
	_, err := fmt.Fprintln(e.stdout, d.Comment)
	return err
}
