package event

import (
	"precedent/app/queue"
	"precedent/kb"
)

func discussion(p *payload) queue.Job {
	if p.is("pinned", "unpinned") {
		return nil
	}
	job := p.thread(kb.Discussion, p.Discussion.Number)
	// One that is being made from an issue is no new report.
	job.Opened = p.is("created") && p.Discussion.State != "converting"
	return job
}

func discussionComment(p *payload) queue.Job {
	return p.comment(kb.Discussion, p.Discussion.Number)
}
