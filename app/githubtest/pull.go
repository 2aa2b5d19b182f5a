package githubtest

import (
	"cmp"
	"fmt"
	"strings"
)

func (t *Thread) pullAPI() string { return fmt.Sprintf("%s/pulls/%d", t.repo.api(), t.data.Ref.Number) }

func (t *Thread) pullJSON() object {
	repo, links := t.repo.json(), object{}
	branch := func(name string) object {
		return object{
			"ref": name, "label": t.repo.owner() + ":" + name, "sha": sha(name), "repo": repo, "user": t.server.account(t.repo.owner()),
		}
	}
	for name := range strings.FieldsSeq("comments commits html issue review_comment review_comments self statuses") {
		links[name] = object{"href": t.pullAPI() + "/" + name}
	}
	return t.trackedJSON().with(object{
		"url": t.pullAPI(), "issue_url": t.api(), "_links": links, "draft": false, "merged_at": stamp(t.data.MergedAt),
		"base": branch(cmp.Or(t.data.Base, defaultBranch)), "head": branch("topic"),
	}).
		fill(nil, "auto_merge merge_commit_sha").fill([]object{}, "requested_reviewers requested_teams").
		links(t.pullAPI(), "comments commits diff patch review_comment review_comments statuses")
}

// fullPullJSON adds what a listing leaves out.
func (t *Thread) fullPullJSON() object {
	return t.pullJSON().with(object{
		"merged": !t.data.MergedAt.IsZero(), "comments": len(t.comments), "mergeable_state": "unknown", "maintainer_can_modify": false,
	}).fill(1, "additions changed_files commits deletions review_comments").fill(nil, "mergeable merged_by")
}

func (c *call) listPulls() reply {
	pulls := c.repo.list(func(t *Thread) bool { return t.isPull() && c.inState(t) })
	return ok(page(c, arrange(c, pulls, "desc"), (*Thread).pullJSON))
}

func (c *call) getPull() reply {
	if t := c.repo.threads[int(c.number("pull_number"))]; t != nil && t.isPull() {
		return ok(t.fullPullJSON())
	}
	return notFound()
}
