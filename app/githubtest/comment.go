package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"precedent/kb"
)

const (
	maxCommentLength = 65_536
	lockedMessage    = "Unable to create comment because issue is locked."
)

// A Comment is a comment on any kind of thread.
type Comment struct {
	thread    *Thread
	parent    *Comment // of a reply in a discussion
	data      kb.Comment
	reactions []reaction
	deleted   bool
}

// Comment adds a comment.
func (t *Thread) Comment(login, body string) *Comment {
	defer t.lock()()
	return t.comment(login, body, nil)
}

// Reply answers a comment in a discussion.
func (c *Comment) Reply(login, body string) *Comment {
	defer c.thread.lock()()
	return c.thread.comment(login, body, cmp.Or(c.parent, c))
}

func (t *Thread) comment(login, body string, parent *Comment) *Comment {
	t.touch()
	c := t.insert(kb.Comment{Author: t.repo.person(login), Body: body, CreatedAt: t.data.UpdatedAt})
	c.parent = parent
	t.mention(login, body)
	c.emit("created", login, object{})
	return c
}

func (t *Thread) insert(data kb.Comment) *Comment {
	id := t.server.nextID()
	data.GitHubID, data.NodeID = cmp.Or(data.GitHubID, id), "C_"+strconv.FormatInt(id, 10)
	data.UpdatedAt = cmp.Or(data.UpdatedAt, data.CreatedAt)
	c := &Comment{thread: t, data: data}
	t.comments, t.server.nodes[data.NodeID] = append(t.comments, c), c
	return c
}

// AppComments returns the comments that the App has on the thread.
func (t *Thread) AppComments() []*Comment {
	defer t.lock()()
	return slices.DeleteFunc(slices.Clone(t.comments), func(c *Comment) bool { return c.data.Author.Login != t.server.app.Login() })
}

// State returns the comment as it now is.
func (c *Comment) State() kb.Comment {
	defer c.thread.lock()()
	return c.state()
}

// Body returns the comment's text as it now is.
func (c *Comment) Body() string { return c.State().Body }

func (c *Comment) state() kb.Comment {
	state := c.data
	state.URL = c.web()
	return state
}

// Edit replaces the comment's text.
func (c *Comment) Edit(login, body string) {
	defer c.thread.lock()()
	c.edit(login, body)
}

func (c *Comment) edit(login, body string) {
	before := c.data.Body
	c.thread.touch()
	c.data.Body, c.data.UpdatedAt = body, c.thread.data.UpdatedAt
	c.emit("edited", login, object{"changes": object{"body": object{"from": before}}})
}

// Delete deletes the comment, and its replies.
func (c *Comment) Delete(login string) {
	defer c.thread.lock()()
	c.delete(login)
}

func (c *Comment) delete(login string) {
	t := c.thread
	c.deleted = true
	t.comments = slices.DeleteFunc(t.comments, func(other *Comment) bool { return other == c || other.parent == c })
	t.touch()
	c.emit("deleted", login, object{})
}

func (c *Comment) emit(action, login string, payload object) {
	if t := c.thread; t.isDiscussion() {
		t.repo.emit("discussion_comment", action, login, payload.with(object{"discussion": t.discussionJSON(), "comment": c.discussionJSON()}))
	} else {
		t.repo.emit("issue_comment", action, login, payload.with(object{"issue": t.json(), "comment": c.json()}))
	}
}

func (c *Comment) dates() (created, updated time.Time, id int64) {
	return c.data.CreatedAt, c.data.UpdatedAt, c.data.GitHubID
}

func (c *Comment) web() string {
	return fmt.Sprintf("%s#%s-%d", c.thread.web(), c.thread.either("issuecomment", "discussioncomment"), c.data.GitHubID)
}

func (c *Comment) api() string {
	return fmt.Sprintf("%s/issues/comments/%d", c.thread.repo.api(), c.data.GitHubID)
}

func (c *Comment) commonJSON() object {
	d := &c.data
	return object{
		"id": d.GitHubID, "node_id": d.NodeID, "html_url": c.web(), "body": d.Body,
		"user": c.thread.server.personJSON(d.Author), "author_association": cmp.Or(d.Author.Association, "NONE"),
		"created_at": stamp(d.CreatedAt), "updated_at": stamp(d.UpdatedAt), "reactions": reactionsJSON(c.api(), c.reactions),
	}
}

func (c *Comment) json() object {
	return c.commonJSON().with(object{"url": c.api(), "issue_url": c.thread.api(), "performed_via_github_app": nil})
}

// comments returns those of the issues and pull requests, least recently updated first.
func (r *Repo) comments() []*Comment {
	if r.sortedComments == nil {
		for _, t := range r.list((*Thread).listed) {
			r.sortedComments = append(r.sortedComments, t.comments...)
		}
		inOrder(r.sortedComments, true)
	}
	return r.sortedComments
}

func (c *call) listRepoComments() reply {
	if start, _ := c.window(); start >= maxCommentDepth {
		return tooDeep()
	}
	comments := arrange(c, c.repo.comments(), "asc")
	return ok(page(c, comments[:min(len(comments), maxCommentDepth)], (*Comment).json))
}

func (c *call) listComments() reply { return ok(page(c, c.thread.comments, (*Comment).json)) }

// bodyProblem says what is wrong with the text of a comment, if anything.
func bodyProblem(body string) string {
	switch {
	case body == "":
		return "Body cannot be blank"
	case utf8.RuneCountInString(body) > maxCommentLength:
		return "Body is too long (maximum is 65536 characters)"
	}
	return ""
}

func invalid(message string) reply {
	return reply{http.StatusUnprocessableEntity, object{
		"message": "Validation Failed", "documentation_url": "https://docs.github.com/rest",
		"errors": []object{{"code": "unprocessable", "message": message}},
	}}
}

func (c *call) commentBody() (body, problem string) {
	var request struct{ Body string }
	if !c.decode(&request) {
		return "", "Problems parsing JSON"
	}
	return request.Body, bodyProblem(request.Body)
}

func (c *call) createComment() reply {
	if c.thread.data.Locked {
		return refuse(http.StatusForbidden, lockedMessage)
	}
	body, problem := c.commentBody()
	if problem != "" {
		return invalid(problem)
	}
	return reply{http.StatusCreated, c.thread.comment(c.caller.login, body, nil).json()}
}

// comment returns the one that the path names, or nil.
func (c *call) comment() *Comment {
	id := c.number("comment_id")
	for _, comment := range c.repo.comments() {
		if comment.data.GitHubID == id {
			return comment
		}
	}
	return nil
}

func (c *call) editComment() reply {
	comment := c.comment()
	if comment == nil {
		return notFound()
	}
	body, problem := c.commentBody()
	if problem != "" {
		return invalid(problem)
	}
	comment.edit(c.caller.login, body)
	return ok(comment.json())
}

func (c *call) deleteComment() reply {
	comment := c.comment()
	if comment == nil {
		return notFound()
	}
	comment.delete(c.caller.login)
	return reply{status: http.StatusNoContent}
}
