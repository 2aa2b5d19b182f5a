package event

import (
	"precedent/app/queue"
	"precedent/kb"
)

func issues(p *payload) queue.Job {
	if p.is("assigned", "unassigned", "pinned", "unpinned") {
		return nil
	}
	job := p.thread(kb.Issue, p.Issue.Number)
	// The target of a transfer is told "opened" too, however old the issue.
	job.Opened = p.is("opened") && p.Changes.OldIssue == nil
	return job
}

func issueComment(p *payload) queue.Job {
	if p.Issue.PullRequest != nil {
		return p.comment(kb.Pull, p.Issue.Number)
	}
	return p.comment(kb.Issue, p.Issue.Number)
}
