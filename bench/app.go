package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"precedent/app/githubtest"
	"precedent/kb"
)

// decidedLine is what the App logs once it knows what to say of an issue.
const decidedLine = "msg=decided"

// timeApp fetches the given tracker from GitHub, by command and as the App, and then loads the App.
func (b *bench) timeApp(ctx context.Context) error {
	h := newHub()
	defer h.close()
	repo := h.repoWith(b.issues[0].Ref.Repo, b.threads)
	if err := b.timeSync(ctx, h, repo); err != nil {
		return err
	}
	s, err := b.install(ctx, h, "installed", repo)
	if err != nil {
		return err
	}
	defer s.close()
	b.note("serve, from install until ready", "%v", brief(s.startup))

	reports := sample(b.issues, b.repeats)
	took, err := timeEach(len(reports), func(i int) error {
		repo.Open(fmt.Sprint("reporter", i), reports[i].Title, reports[i].Body)
		return s.awaitLog(decidedLine, i+1)
	})
	if err != nil {
		return err
	}
	b.note("webhook: from a new issue to the decision", "%v", took)
	if err := b.press(ctx, s, sample(b.issues, b.samples/2), func(*kb.Thread) *githubtest.Repo { return repo }); err != nil {
		return err
	}
	b.holdMemory("memory of serve: first sync, then load", s.usage)
	return nil
}

func (b *bench) timeSync(ctx context.Context, h *hub, repo *githubtest.Repo) error {
	env := []string{"GITHUB_TOKEN=" + h.PersonalToken(maintainer)}
	for _, name := range []string{"sync", "sync, again"} {
		p, err := b.start(ctx, env, "sync", "--data", b.path("synced"), "--github-url", h.URL, repo.Name())
		if err != nil {
			return err
		}
		synced, err := p.wait()
		if err != nil {
			return err
		}
		if b.note(name, "%v", brief(synced.took)); name == "sync" {
			b.holdMemory("memory of the first sync", synced.usage)
		}
	}
	return nil
}

// press has many people at once open the reports as issues, and make a few kinds
// of request about each. Once all is decided it stops the server.
func (b *bench) press(ctx context.Context, s *site, reports []*kb.Thread, home func(*kb.Thread) *githubtest.Repo) error {
	const people, requestsEach = 16, 3
	began, decided := time.Now(), strings.Count(s.log.String(), decidedLine)
	crowd, ctx := errgroup.WithContext(ctx)
	crowd.SetLimit(people)
	for i, t := range reports {
		crowd.Go(func() error {
			home(t).Open(fmt.Sprint("visitor", i), t.Title, t.Body)
			for k := range requestsEach {
				if err := s.ask(ctx, requests[(i*requestsEach+k)%len(requests)].about(t)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := crowd.Wait(); err != nil {
		return err
	}
	if err := s.awaitLog(decidedLine, decided+len(reports)); err != nil {
		return err
	}
	b.note(fmt.Sprintf("load: %d new issues, %d requests", len(reports), len(reports)*requestsEach), "%v", brief(time.Since(began)))
	return s.close()
}

// timeManyRepos installs the App on many small repositories, each a slice of the given tracker.
func (b *bench) timeManyRepos(ctx context.Context) error {
	const issuesEach = 30
	h := newHub()
	defer h.close()
	repos, reports := make([]*githubtest.Repo, b.repos), make([]*kb.Thread, b.repos)
	for i := range repos {
		first := i * issuesEach % len(b.issues)
		issues := b.issues[first:min(first+issuesEach, len(b.issues))]
		repos[i], reports[i] = h.repoWith(fmt.Sprint("many/repo", i), issues), sample(issues, 1)[0]
		reports[i].Ref.Repo = repos[i].Name()
	}
	s, err := b.install(ctx, h, "many", repos...)
	if err != nil {
		return err
	}
	defer s.close()
	b.note(fmt.Sprintf("%d repositories, from install until ready", len(repos)), "%v", brief(s.startup))

	served, err := s.tryRequests(ctx, sample(reports, b.repeats))
	if err != nil {
		return err
	}
	for _, d := range served {
		b.note(d.name+", signed in", "%v", d.timings)
	}
	s.token = h.PersonalToken(maintainer)
	began, asked := time.Now(), len(h.Requests())
	if err := s.ask(ctx, searchFor("/api/v1/search", keywords(reports[0]))); err != nil {
		return err
	}
	b.note("API: first call with a personal token", "%v, and %d requests to GitHub", brief(time.Since(began)), len(h.Requests())-asked)

	if err := b.press(ctx, s, reports, func(t *kb.Thread) *githubtest.Repo { return h.Repo(t.Ref.Repo) }); err != nil {
		return err
	}
	b.holdMemory("memory of serve", s.usage)
	b.hold("open files", float64(s.files), target{must: 1024, aim: 1024, unit: "files"}, "")
	return nil
}
