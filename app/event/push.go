package event

import (
	"slices"
	"strings"

	"precedent/app/queue"
)

// maxCommits is how many commits a push lists at most.
const maxCommits = 2048

// push asks for the settings when the default branch's .github may have changed.
func push(p *payload) queue.Job {
	if p.Ref != "refs/heads/"+p.Repository.DefaultBranch {
		return nil
	}
	changed := p.Forced || len(p.Commits) == 0 || len(p.Commits) >= maxCommits
	for _, c := range p.Commits {
		changed = changed || slices.ContainsFunc(slices.Concat(c.Added, c.Modified, c.Removed),
			func(path string) bool { return strings.HasPrefix(path, ".github/") })
	}
	if !changed {
		return nil
	}
	return Settings{Origin: p.origin()}
}
