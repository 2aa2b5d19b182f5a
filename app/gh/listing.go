package gh

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

// A Position is a place in a listing of what has changed. Start with Since
// alone, or with the zero Position for everything. It may be kept as JSON.
type Position struct {
	Since time.Time `json:"since,omitzero"`
	Next  string    `json:"next,omitempty"` // GitHub's link or cursor
}

// A Page is part of a listing. Items may appear on more than one page.
type Page[T any] struct {
	Items []T
	Next  *Position // nil on the last page
}

// A Head is an issue without its comments.
type Head struct {
	*kb.Thread

	CommentCount int
}

// A ListedComment is a comment with the number of its issue or pull request.
type ListedComment struct {
	kb.Comment

	Number int
}

// Issues lists a repository's issues, least recently updated first.
func (c *Client) Issues(ctx context.Context, repo string, at Position) (Page[Head], error) {
	issues, next, err := ascending(ctx, c, repoPath(repo)+"/issues?state=all&", at, (*github.Issue).GetUpdatedAt)
	issues = slices.DeleteFunc(issues, (*github.Issue).IsPullRequest)
	heads := mapped(issues, func(i *github.Issue) Head { return Head{convertIssue(i), i.GetComments()} })
	return Page[Head]{heads, next}, failed(err, "listing the issues of %s", repo)
}

// RepoComments lists the comments on all of a repository's issues and pull
// requests, least recently updated first.
func (c *Client) RepoComments(ctx context.Context, repo string, at Position) (Page[ListedComment], error) {
	comments, next, err := ascending(ctx, c, repoPath(repo)+"/issues/comments?", at, (*github.IssueComment).GetUpdatedAt)
	listed := mapped(comments, func(c *github.IssueComment) ListedComment {
		return ListedComment{convertComment(c), refOf(c.GetIssueURL()).Number}
	})
	return Page[ListedComment]{listed, next}, failed(err, "listing the comments of %s", repo)
}

// ascending fetches a page of a listing that takes "since". The next page is a
// new listing from where this one ends. That way an edit during the walk cannot
// shift a row out of sight, and GitHub's limits on depth are never reached. Only
// when a whole page shares its time does it follow GitHub's link instead.
func ascending[T any](ctx context.Context, c *Client, path string, at Position, updated func(T) github.Timestamp) ([]T, *Position, error) {
	params := url.Values{"sort": {"updated"}, "direction": {"asc"}, "per_page": {perPage}}
	if !at.Since.IsZero() {
		params.Set("since", at.Since.UTC().Format(time.RFC3339))
	}
	items, link, err := get[[]T](ctx, c.rest, cmp.Or(at.Next, path+params.Encode()))
	if err != nil || link == "" {
		return items, nil, err
	}
	if len(items) > 0 {
		// A second earlier, as GitHub does not promise that "since" is inclusive.
		since := updated(items[len(items)-1]).Add(-time.Second)
		if since.After(updated(items[0]).Time) && since.After(at.Since) {
			return items, &Position{Since: since}, nil
		}
	}
	return items, &Position{Since: at.Since, Next: link}, nil
}

// descending ends a listing that runs newest first at the first item from before
// at.Since. An edit during such a walk can repeat a row, but hides none.
func descending[T any](items []T, at Position, next string, changed func(T) time.Time) ([]T, *Position) {
	if i := slices.IndexFunc(items, func(item T) bool { return changed(item).Before(at.Since) }); i >= 0 {
		return items[:i], nil
	}
	if next == "" {
		return items, nil
	}
	return items, &Position{Since: at.Since, Next: next}
}

// Pulls lists a repository's pull requests without their comments, most
// recently updated first.
func (c *Client) Pulls(ctx context.Context, repo string, at Position) (Page[*kb.Thread], error) {
	first := repoPath(repo) + "/pulls?state=all&sort=updated&direction=desc&per_page=" + perPage
	pulls, link, err := get[[]*github.PullRequest](ctx, c.rest, cmp.Or(at.Next, first))
	threads, next := descending(mapped(pulls, convertPull), at, link, func(t *kb.Thread) time.Time { return t.UpdatedAt })
	return Page[*kb.Thread]{threads, next}, failed(err, "listing the pull requests of %s", repo)
}

// Discussions lists a repository's discussions with all their comments, most
// recently updated first.
func (c *Client) Discussions(ctx context.Context, repo string, at Position) (Page[*kb.Thread], error) {
	vars := refVariables(kb.Ref{Repo: repo})
	vars.After = at.Next
	data, err := query[struct {
		Repository struct{ Discussions connection[discussionNode] }
	}](ctx, c, discussionsQuery, vars)
	if err != nil {
		return Page[*kb.Thread]{}, failed(err, "listing the discussions of %s", repo)
	}
	list, cursor := data.Repository.Discussions, ""
	if list.PageInfo.HasNextPage {
		cursor = list.PageInfo.EndCursor
	}
	nodes, next := descending(list.Nodes, at, cursor, func(n discussionNode) time.Time { return n.UpdatedAt })
	page := Page[*kb.Thread]{Next: next}
	for _, n := range nodes {
		t, err := c.completeDiscussion(ctx, n)
		if err != nil {
			return Page[*kb.Thread]{}, failed(err, "fetching %s", refOf(n.URL))
		}
		page.Items = append(page.Items, t)
	}
	return page, nil
}
