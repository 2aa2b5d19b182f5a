package gh

import (
	"context"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

const writeDiscussions = "discussions: write"

var (
	addCommentMutation = operation{writeDiscussions, `
mutation AddComment($id: ID!, $body: String!) {
  addDiscussionComment(input: {discussionId: $id, body: $body}) { comment { ...reply } }
}` + replyFragment}

	editCommentMutation = operation{writeDiscussions, `
mutation EditComment($id: ID!, $body: String!) {
  updateDiscussionComment(input: {commentId: $id, body: $body}) { clientMutationId }
}`}

	deleteCommentMutation = operation{writeDiscussions, `
mutation DeleteComment($id: ID!) { deleteDiscussionComment(input: {id: $id}) { clientMutationId } }`}

	thumbsUpMutation = operation{"issues: write, discussions: write", `
mutation ThumbsUp($id: ID!) { addReaction(input: {subjectId: $id, content: THUMBS_UP}) { clientMutationId } }`}

	reactionsQuery = operation{"issues: read, discussions: read", `
query Reactions($id: ID!, $after: String) {
  node(id: $id) { ... on Reactable {
    reactions(first: 100, after: $after) { nodes { content } pageInfo { hasNextPage endCursor } }
  } }
}`}
)

// CreateComment posts a comment. Of the thread it reads Ref, Kind and NodeID.
// After an error that is not [Permanent], the comment may have been posted.
func (c *Client) CreateComment(ctx context.Context, t *kb.Thread, body string) (kb.Comment, error) {
	if t.Kind == kb.Discussion {
		data, err := query[struct {
			AddDiscussionComment struct{ Comment commentNode }
		}](ctx, c, addCommentMutation, variables{ID: t.NodeID, Body: body})
		return data.AddDiscussionComment.Comment.convert(), failed(err, "commenting on %s", t.Ref)
	}
	owner, name := split(t.Ref.Repo)
	comment, _, err := c.rest.Issues.CreateComment(ctx, owner, name, t.Ref.Number, &github.IssueComment{Body: &body})
	return convertComment(comment), failed(err, "commenting on %s", t.Ref)
}

// EditComment replaces the text of a comment, of which it reads GitHubID and
// NodeID. It fails with [ErrNotFound] when the comment was deleted.
func (c *Client) EditComment(ctx context.Context, t *kb.Thread, comment kb.Comment, body string) (err error) {
	if t.Kind == kb.Discussion {
		_, err = query[struct{}](ctx, c, editCommentMutation, variables{ID: comment.NodeID, Body: body})
	} else {
		owner, name := split(t.Ref.Repo)
		_, _, err = c.rest.Issues.EditComment(ctx, owner, name, comment.GitHubID, &github.IssueComment{Body: &body})
	}
	return failed(err, "editing a comment on %s", t.Ref)
}

// DeleteComment deletes a comment, unless it is gone already.
func (c *Client) DeleteComment(ctx context.Context, t *kb.Thread, comment kb.Comment) (err error) {
	if t.Kind == kb.Discussion {
		_, err = query[struct{}](ctx, c, deleteCommentMutation, variables{ID: comment.NodeID})
	} else {
		owner, name := split(t.Ref.Repo)
		_, err = c.rest.Issues.DeleteComment(ctx, owner, name, comment.GitHubID)
	}
	return failed(unlessAbsent(err), "deleting a comment on %s", t.Ref)
}

// ThumbsUp reacts to a comment of any kind of thread, by its NodeID. Again is harmless.
func (c *Client) ThumbsUp(ctx context.Context, comment kb.Comment) error {
	_, err := query[struct{}](ctx, c, thumbsUpMutation, variables{ID: comment.NodeID})
	return failed(err, "reacting to comment %d", comment.GitHubID)
}

// Thumbs counts the thumbs on a comment.
type Thumbs struct{ Up, Down int }

// Thumbs fetches the thumbs on a comment of any kind of thread, by its NodeID.
// It fails with [ErrNotFound] when the comment was deleted.
func (c *Client) Thumbs(ctx context.Context, comment kb.Comment) (Thumbs, error) {
	type reaction struct{ Content string }
	fetch := func(after string) (connection[reaction], error) {
		data, err := query[struct {
			Node struct{ Reactions connection[reaction] }
		}](ctx, c, reactionsQuery, variables{ID: comment.NodeID, After: after})
		return data.Node.Reactions, err
	}
	var list []reaction
	first, err := fetch("")
	if err == nil {
		list, err = first.complete(fetch)
	}
	var thumbs Thumbs
	for _, r := range list {
		switch r.Content {
		case "THUMBS_UP":
			thumbs.Up++
		case "THUMBS_DOWN":
			thumbs.Down++
		}
	}
	return thumbs, failed(err, "fetching the reactions to comment %d", comment.GitHubID)
}
