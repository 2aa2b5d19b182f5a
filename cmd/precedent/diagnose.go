package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"precedent/kb"
	"precedent/matcher"
)

type diagnoseCmd struct {
	File    string `arg:"" help:"A Markdown report, a bare log, or issues as JSON or JSON Lines; - for standard input."`
	Repo    string `placeholder:"OWNER/REPO" help:"The repository of a report or a log. It may be left out when there is only one."`
	Title   string `help:"The title of a report or a log."`
	JSON    bool   `help:"Print one line of JSON for each report."`
	Explain bool   `help:"With --json, give each match's resolution and the reasons for its score."`
}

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
	for t, err := range readReports(source, name, kb.Thread{Ref: kb.Ref{Repo: home}, Kind: kb.Issue, Title: c.Title}) {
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
