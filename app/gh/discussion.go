package gh

import (
	"context"
	"slices"
	"strings"
	"time"

	"precedent/kb"
)

// The page sizes keep a page of discussions near 8 points and well within the
// 10 seconds that GitHub allows. Longer lists are completed by further queries.
const (
	replyFragment = `
fragment reply on DiscussionComment {
  id databaseId url body isAnswer createdAt updatedAt authorAssociation author { __typename login }
}`
	commentFragment = replyFragment + `
fragment comment on DiscussionComment {
  ...reply
  replies(first: 20) { nodes { ...reply } pageInfo { hasNextPage endCursor } }
}`
	discussionFragment = commentFragment + `
fragment discussion on Discussion {
  id databaseId url title body locked createdAt updatedAt closed closedAt stateReason
  authorAssociation author { __typename login }
  category { name }
  labels(first: 100) { nodes { name } }
  comments(first: 30) { nodes { ...comment } pageInfo { hasNextPage endCursor } }
}`
	readDiscussions = "discussions: read"
)

var (
	discussionQuery = operation{readDiscussions, `
query Discussion($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { discussion(number: $number) { ...discussion } }
}` + discussionFragment}

	discussionsQuery = operation{readDiscussions, `
query Discussions($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    discussions(first: 25, after: $after, orderBy: {field: UPDATED_AT, direction: DESC}) {
      nodes { ...discussion } pageInfo { hasNextPage endCursor }
    }
  }
}` + discussionFragment}

	categoriesQuery = operation{readDiscussions, `
query Categories($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) { discussionCategories(first: 100) { nodes { name isAnswerable } } }
}`}

	moreCommentsQuery = operation{readDiscussions, `
query MoreComments($id: ID!, $after: String) {
  node(id: $id) { ... on Discussion {
    comments(first: 100, after: $after) { nodes { ...comment } pageInfo { hasNextPage endCursor } }
  } }
}` + commentFragment}

	moreRepliesQuery = operation{readDiscussions, `
query MoreReplies($id: ID!, $after: String) {
  node(id: $id) { ... on DiscussionComment {
    replies(first: 100, after: $after) { nodes { ...reply } pageInfo { hasNextPage endCursor } }
  } }
}` + replyFragment}
)

// postNode is what a discussion and its comments have in common.
type postNode struct {
	ID, URL, Body        string
	DatabaseID           int64
	CreatedAt, UpdatedAt time.Time
	AuthorAssociation    string
	Author               struct {
		Type  string `json:"__typename"`
		Login string
	}
}

func (n postNode) author() kb.Person {
	p := kb.Person{Login: n.Author.Login, Bot: n.Author.Type == "Bot", Association: n.AuthorAssociation}
	if p.Bot { // GraphQL drops the suffix that REST and webhooks give
		p.Login = strings.TrimSuffix(p.Login, botSuffix) + botSuffix
	}
	return p
}

type commentNode struct {
	postNode

	IsAnswer bool
	Replies  connection[commentNode]
}

func (n commentNode) convert() kb.Comment {
	return kb.Comment{
		GitHubID: n.DatabaseID, NodeID: n.ID, URL: n.URL, Author: n.author(), Body: n.Body,
		Answer: n.IsAnswer, CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt,
	}
}

type named struct{ Name string }

type discussionNode struct {
	postNode

	Title, StateReason string
	Locked, Closed     bool
	ClosedAt           time.Time
	Category           named
	Labels             connection[named]
	Comments           connection[commentNode]
}

// stateReasons translates a discussion's reasons into an issue's.
var stateReasons = map[string]string{
	"RESOLVED": "completed", "OUTDATED": "not_planned", "DUPLICATE": "duplicate", "REOPENED": "reopened",
}

func (c *Client) discussion(ctx context.Context, ref kb.Ref) (*kb.Thread, error) {
	data, err := query[struct {
		Repository struct{ Discussion *discussionNode }
	}](ctx, c, discussionQuery, refVariables(ref))
	if err != nil {
		return nil, err
	}
	if data.Repository.Discussion == nil {
		return nil, ErrNotFound
	}
	return c.completeDiscussion(ctx, *data.Repository.Discussion)
}

// completeDiscussion converts a discussion, fetching the comments that it lacks.
func (c *Client) completeDiscussion(ctx context.Context, n discussionNode) (*kb.Thread, error) {
	t := &kb.Thread{
		Ref: refOf(n.URL), Kind: kb.Discussion, GitHubID: n.DatabaseID, NodeID: n.ID, URL: n.URL,
		Title: n.Title, Body: n.Body, Author: n.author(), Category: n.Category.Name, Locked: n.Locked,
		Labels:    mapped(n.Labels.Nodes, func(l named) string { return l.Name }),
		CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt, StateReason: stateReasons[n.StateReason],
	}
	if n.Closed {
		t.ClosedAt = n.ClosedAt
	}
	comments, err := n.Comments.complete(func(after string) (connection[commentNode], error) {
		data, err := query[struct{ Node discussionNode }](ctx, c, moreCommentsQuery, variables{ID: n.ID, After: after})
		return data.Node.Comments, err
	})
	if err != nil {
		return nil, err
	}
	for _, comment := range comments {
		replies, err := comment.Replies.complete(func(after string) (connection[commentNode], error) {
			data, err := query[struct{ Node commentNode }](ctx, c, moreRepliesQuery, variables{ID: comment.ID, After: after})
			return data.Node.Replies, err
		})
		if err != nil {
			return nil, err
		}
		t.Comments = append(append(t.Comments, comment.convert()), mapped(replies, commentNode.convert)...)
	}
	slices.SortStableFunc(t.Comments, func(a, b kb.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return t, nil
}

// QuestionCategories lists the categories whose discussions can have an answer.
func (c *Client) QuestionCategories(ctx context.Context, repo string) ([]string, error) {
	type category struct {
		Name         string
		IsAnswerable bool
	}
	data, err := query[struct {
		Repository struct{ DiscussionCategories connection[category] }
	}](ctx, c, categoriesQuery, refVariables(kb.Ref{Repo: repo}))
	var names []string
	for _, n := range data.Repository.DiscussionCategories.Nodes {
		if n.IsAnswerable {
			names = append(names, n.Name)
		}
	}
	return names, failed(err, "listing the discussion categories of %s", repo)
}
