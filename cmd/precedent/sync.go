package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"precedent/app/gh"
	"precedent/app/history"
	"precedent/kb"
)

type syncCmd struct {
	Repos     []string `arg:"" name:"owner/repo" help:"Repositories to fetch. Again fetches only what has changed."`
	GitHubURL string   `name:"github-url" placeholder:"URL" help:"Root of a GitHub Enterprise Server; github.com unless set."`
}

var repoName = regexp.MustCompile(`^[\w-]+/[\w.-]+$`)

func (c *syncCmd) Run(e *env) error {
	host, err := gh.NewHost(c.GitHubURL)
	if err != nil {
		return err
	}
	// Not a flag, which anyone on the machine could read.
	token := strings.TrimSpace(os.Getenv("GITHUB_TOKEN"))
	if token == "" {
		return errors.New("set GITHUB_TOKEN to a token that can read the repositories, such as that of `gh auth token`")
	}
	f := &fetcher{env: e, client: host.Client(token), showing: e.progress("")}

	// A mistyped name should not cost the wait for the repositories before it.
	found := make([]gh.Repo, len(c.Repos))
	for i, arg := range c.Repos {
		name := strings.TrimSuffix(strings.Trim(strings.TrimPrefix(arg, host.URL()), "/"), ".git")
		if found[i], err = f.find(name); err != nil {
			return err
		}
	}
	ids := make([]kb.RepoID, len(found))
	for i, repo := range found {
		if ids[i], err = f.fetch(repo); err != nil {
			return err
		}
	}
	return e.catchUp(ids...)
}

// A fetcher fetches repositories and shows how far it is.
type fetcher struct {
	env     *env
	client  *gh.Client
	showing *progress
}

func (f *fetcher) find(name string) (repo gh.Repo, err error) {
	if !repoName.MatchString(name) {
		return repo, fmt.Errorf("%q is not of the form owner/repo", name)
	}
	err = history.Observer{Waiting: f.waiting}.Persist(f.env.ctx, func() (err error) {
		repo, err = f.client.Repo(f.env.ctx, name)
		return err
	})
	if errors.Is(err, gh.ErrUnauthorized) {
		err = fmt.Errorf("%w; check GITHUB_TOKEN", err)
	}
	return repo, err
}

func (f *fetcher) fetch(found gh.Repo) (kb.RepoID, error) {
	ctx := f.env.ctx
	store, err := f.env.store()
	if err != nil {
		return 0, err
	}
	syncer := history.New(store)
	repo, err := syncer.Track(ctx, found)
	if err != nil {
		return 0, err
	}
	before, err := store.RepoStats(ctx, repo.ID)
	if err != nil {
		return 0, err
	}
	result, err := syncer.Run(ctx, f.client, repo.ID, history.Observer{
		Stepped: func(p history.Progress) { f.show(repo.Name+": fetching "+p.Stage, p.Fetched) },
		Waiting: f.waiting,
	})
	f.show("", 0)
	if err != nil {
		f.env.say("%s: stopped. What was fetched is kept, and the same command carries on from there.", repo.Name)
		return 0, err
	}
	for _, skipped := range result.Skipped {
		f.env.say("%s: left out %s", repo.Name, skipped)
	}
	stats, err := store.RepoStats(ctx, repo.ID)
	if err != nil {
		return 0, err
	}
	fmt.Fprintf(f.env.stdout, "%s: %s, %d new\n", repo.Name, count(stats.Posts, "report"), stats.Posts-before.Posts)
	return repo.ID, nil
}

// show replaces what is on show; the empty what clears it.
func (f *fetcher) show(what string, fetched int) {
	if what != f.showing.what {
		f.showing.done()
		f.showing = f.env.progress(what)
	}
	f.showing.count(fetched)
}

func (f *fetcher) waiting(reason error, wait time.Duration) {
	f.show("", 0)
	f.env.say("Trying again in %v: %v", max(wait.Round(time.Second), time.Second), reason)
}
