package main

import (
	"log/slog"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb"
)

func runSync(t *testing.T, github *githubtest.Server, dir string, repos ...string) (stdout, stderr string, err error) {
	var out, said strings.Builder
	e := &env{ctx: t.Context(), stdout: &out, stderr: &said, log: slog.New(slog.DiscardHandler), location: kb.Location{Dir: dir}}
	err = (&syncCmd{Repos: repos, GitHubURL: github.URL}).Run(e)
	if e.openIndex != nil {
		if lag, err := e.openIndex.Lag(t.Context()); lag != 0 || err != nil {
			t.Errorf("the index is %d changes behind: %v", lag, err)
		}
	} else if err == nil {
		t.Error("the index was not opened")
	}
	if err := e.close(); err != nil {
		t.Error(err)
	}
	return out.String(), said.String(), err
}

func TestSync(t *testing.T) {
	github, dir := githubtest.New(t), t.TempDir()
	t.Setenv("GITHUB_TOKEN", github.PersonalToken("acme")+"\n")
	repo := github.Repo("acme/widgets")
	repo.MakePrivate()
	repo.Open("ann", "It stops", "At start.")

	github.FailOnce(githubtest.TooManyRequests, "/issues")
	stdout, stderr, err := runSync(t, github, dir, "ACME/widgets")
	if err != nil || stdout != "acme/widgets: 1 report, 1 new\n" || !strings.Contains(stderr, "rate limited") {
		t.Errorf("the first sync gave %q, %q, %v", stdout, stderr, err)
	}

	repo.Discuss("bob", githubtest.Questions, "How?", "Tell me.")
	repo.Rename("acme/sprockets")
	stdout, stderr, err = runSync(t, github, dir, github.URL+"/acme/widgets.git")
	if err != nil || stdout != "acme/sprockets: 2 reports, 1 new\n" || stderr != "" {
		t.Errorf("the second sync gave %q, %q, %v", stdout, stderr, err)
	}
}

func TestSyncRefusesBeforeFetching(t *testing.T) {
	github := githubtest.New(t)
	github.Repo("acme/widgets")
	token := github.PersonalToken("ann")
	for _, c := range []struct{ token, repo, want string }{
		{"", "acme/widgets", "set GITHUB_TOKEN"},
		{"ghp_revoked", "acme/widgets", "check GITHUB_TOKEN"},
		{token, "widgets", "owner/repo"},
		{token, "acme/absent", "acme/absent: not found"},
	} {
		t.Setenv("GITHUB_TOKEN", c.token)
		dir := t.TempDir()
		_, _, err := runSync(t, github, dir, "acme/widgets", c.repo)
		if err == nil || !strings.Contains(err.Error(), c.want) || (kb.Location{Dir: dir}).Exists() {
			t.Errorf("sync %s gave the error %v, want %q and no data", c.repo, err, c.want)
		}
	}
}
