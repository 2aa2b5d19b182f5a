package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"precedent/kb"
)

func (t *Thread) api() string { return fmt.Sprintf("%s/issues/%d", t.repo.api(), t.data.Ref.Number) }

func (t *Thread) state() string {
	if t.data.Closed() {
		return "closed"
	}
	return "open"
}

// commonJSON is what issues, pull requests and discussions share.
func (t *Thread) commonJSON() object {
	d := &t.data
	return object{
		"id": d.GitHubID, "node_id": d.NodeID, "number": d.Ref.Number, "html_url": t.web(),
		"title": d.Title, "body": orNull(d.Body), "labels": t.labelsJSON(),
		"user": t.server.personJSON(d.Author), "author_association": cmp.Or(d.Author.Association, "NONE"),
		"state": t.state(), "locked": d.Locked, "active_lock_reason": nil,
		"created_at": stamp(d.CreatedAt), "updated_at": stamp(d.UpdatedAt),
	}
}

// trackedJSON is what issues and pull requests share.
func (t *Thread) trackedJSON() object {
	return t.commonJSON().with(object{
		"closed_at": stamp(t.data.ClosedAt), "milestone": t.milestoneJSON(), "assignee": nil, "assignees": []object{},
	})
}

// json renders an issue, or a pull request as the issue that it also is.
func (t *Thread) json() object {
	issue := t.trackedJSON().links(t.api(), "comments events labels").with(object{
		"url": t.api(), "repository_url": t.repo.api(), "comments": len(t.comments),
		"state_reason": orNull(t.data.StateReason), "reactions": reactionsJSON(t.api(), nil),
	})
	if t.data.Author.Login == "" {
		issue["user"] = nil // where a comment has the account "ghost"
	}
	if t.isPull() {
		issue["id"] = t.data.GitHubID + firstID // a pull request has two
		issue["pull_request"] = object{"url": t.pullAPI(), "html_url": t.web(), "merged_at": stamp(t.data.MergedAt)}.links(t.web(), "diff patch")
	}
	return issue
}

func (t *Thread) milestoneJSON() any {
	title := t.data.Milestone
	if title == "" {
		return nil
	}
	return object{"title": title, "state": "open", "node_id": "M_" + title}.
		fill(idOf(title), "id number").fill(0, "open_issues closed_issues").fill(longAgo, "created_at updated_at").
		fill(nil, "creator description due_on closed_at").fill(t.repo.api()+"/milestones", "url html_url labels_url")
}

// inState reports whether t passes the "state" parameter, which by default hides closed threads.
func (c *call) inState(t *Thread) bool {
	return slices.Contains([]string{"all", t.state()}, cmp.Or(c.query("state"), "open"))
}

// listed reports whether t is in the lists of issues and of their comments.
func (t *Thread) listed() bool { return t.isPull() || (!t.isDiscussion() && !t.repo.noIssues) }

func (c *call) listIssues() reply {
	if start, _ := c.window(); start >= maxIssueDepth && c.query("after") == "" {
		return tooDeep()
	}
	threads := c.repo.list(func(t *Thread) bool { return t.listed() && c.inState(t) })
	return ok(pageBy(c, "after", arrange(c, threads, "desc"), (*Thread).json))
}

func (c *call) getIssue() reply { return ok(c.thread.json()) }

func (c *call) listTimeline() reply {
	return ok(page(c, c.thread.timeline, func(event object) object { return event }))
}

// mention puts a backlink on each thread that the text names.
func (t *Thread) mention(login, text string) {
	if t.isDiscussion() {
		return
	}
	for _, ref := range kb.Mentions(text, t.repo.name) {
		if target := t.server.threadByRef(ref); target != nil && target != t {
			target.timeline = append(target.timeline, object{
				"event": "cross-referenced", "actor": t.server.account(login), "source": object{"type": "issue", "issue": t.json()},
			}.fill(stamp(t.server.clock), "created_at updated_at"))
		}
	}
}

func (s *Server) threadByRef(ref kb.Ref) *Thread {
	if r := s.repos[strings.ToLower(ref.Repo)]; r != nil {
		return r.threads[ref.Number]
	}
	return nil
}
