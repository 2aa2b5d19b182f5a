package githubtest

import (
	"cmp"
	"slices"
	"strings"
)

// Questions is the category whose discussions can have an answer.
const Questions = "Q&A"

var categories = []string{"Announcements", "General", "Ideas", Questions, "Show and tell"}

// closeReasons translates an issue's reasons into a discussion's.
var closeReasons = map[string]string{"completed": "resolved", "not_planned": "outdated", "duplicate": "duplicate", "reopened": "reopened"}

// Accept marks a comment as its discussion's answer.
func (c *Comment) Accept(login string) {
	defer c.thread.lock()()
	for _, other := range c.thread.comments {
		other.data.Answer = other == c
	}
	c.thread.update("answered", login, object{"answer": c.discussionJSON()})
}

// children returns the replies to a comment, or for nil the comments that are not replies.
func (t *Thread) children(parent *Comment) []*Comment {
	return slices.DeleteFunc(slices.Clone(t.comments), func(c *Comment) bool { return c.parent != parent })
}

func (t *Thread) category() string { return cmp.Or(t.data.Category, Questions) }

func categoryFields(name string) object {
	return object{"name": name, "isAnswerable": name == Questions}
}

func (t *Thread) discussionFields() object {
	d := &t.data
	return authorFields(d.Author).with(object{
		"__typename": "Discussion", "id": d.NodeID, "databaseId": d.GitHubID, "url": t.web(), "title": d.Title, "body": d.Body,
		"locked": d.Locked, "closed": d.Closed(), "stateReason": orNull(strings.ToUpper(closeReasons[d.StateReason])),
		"createdAt": stamp(d.CreatedAt), "updatedAt": stamp(d.UpdatedAt), "closedAt": stamp(d.ClosedAt),
		"category": categoryFields(t.category()),
		"labels":   connection(d.Labels, func(name string) object { return object{"name": name} }),
		"comments": connection(t.children(nil), (*Comment).ownFields),
	})
}

// discussionJSON renders a discussion for a webhook. REST has no discussions.
func (t *Thread) discussionJSON() object {
	name := t.category()
	d := t.commonJSON().with(object{
		"body": t.data.Body, "repository_url": t.repo.api(), "comments": len(t.comments), "state_reason": orNull(closeReasons[t.data.StateReason]),
		"category": object{
			"id": idOf(name), "repository_id": t.repo.ID, "name": name, "slug": strings.ToLower(name), "is_answerable": name == Questions,
		}.fill("", "description emoji").fill(longAgo, "created_at updated_at"),
	}).fill(nil, "answer_chosen_at answer_chosen_by answer_html_url")
	for _, c := range t.comments {
		if c.data.Answer { // go-github takes answer_chosen_by for a string
			d.with(object{"answer_chosen_at": stamp(t.data.UpdatedAt), "answer_chosen_by": d["user"], "answer_html_url": c.web()})
		}
	}
	return d
}

func (c *Comment) discussionJSON() object {
	comment := c.commonJSON().with(object{
		"discussion_id": c.thread.data.GitHubID, "repository_url": c.thread.repo.name,
		"parent_id": nil, "child_comment_count": len(c.thread.children(c)),
	})
	if c.parent != nil {
		comment["parent_id"] = c.parent.data.GitHubID
	}
	return comment
}
