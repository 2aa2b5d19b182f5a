package event

import (
	"precedent/app/queue"
	"precedent/kb"
)

// pullRequest leaves out pushes, reviews and the like: they are most of a busy
// repository's events, and tell nothing of what was fixed. A merge is "closed".
func pullRequest(p *payload) queue.Job {
	if !p.is("opened", "edited", "closed", "reopened") {
		return nil
	}
	return p.thread(kb.Pull, p.PullRequest.Number)
}
