package gh

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

const (
	botSuffix = "[bot]"
	// ghost is REST's stand-in for a deleted account.
	ghost = "ghost"
)

// Thread fetches a thread as it now is, with all its comments. Issues and pull
// requests are found by either kind, and the empty kind finds discussions too.
//
// It fails with a [MovedError] after a transfer or a rename, with [ErrGone] for a
// deleted issue, and with [ErrNotFound] for a deleted discussion.
func (c *Client) Thread(ctx context.Context, ref kb.Ref, kind kb.Kind) (*kb.Thread, error) {
	t, err := c.thread(ctx, ref, kind)
	if err == nil && !t.Ref.Is(ref) {
		err = c.moved(ctx, ref, t.Ref)
	}
	if err != nil {
		return nil, failed(err, "fetching %s", ref)
	}
	return t, nil
}

func (c *Client) thread(ctx context.Context, ref kb.Ref, kind kb.Kind) (*kb.Thread, error) {
	if kind == kb.Discussion {
		return c.discussion(ctx, ref)
	}
	t, err := c.issue(ctx, ref)
	if kind == "" && (errors.Is(err, ErrNotFound) || errors.Is(err, ErrGone)) {
		if d, err := c.discussion(ctx, ref); !errors.Is(err, ErrNotFound) {
			return d, err
		}
	}
	return t, err
}

// moved tells a rename from a transfer: GitHub redirects alike after both.
func (c *Client) moved(ctx context.Context, from, to kb.Ref) error {
	repo, err := c.Repo(ctx, from.Repo)
	if err != nil {
		return err
	}
	return &MovedError{To: to, Renamed: strings.EqualFold(repo.Name, to.Repo)}
}

func (c *Client) issue(ctx context.Context, ref kb.Ref) (*kb.Thread, error) {
	issue, _, err := get[*github.Issue](ctx, c.rest, issuePath(ref))
	if err != nil {
		return nil, err
	}
	t := convertIssue(issue)
	if t.Kind == kb.Pull {
		pull, _, err := get[*github.PullRequest](ctx, c.rest, fmt.Sprintf("%s/pulls/%d", repoPath(ref.Repo), ref.Number))
		if err != nil {
			return nil, err
		}
		t = convertPull(pull)
	}
	// The count of comments may lag, and a retried write must see the first attempt.
	t.Comments, err = c.Comments(ctx, t.Ref)
	return t, err
}

// Comments fetches all the comments of an issue or a pull request.
func (c *Client) Comments(ctx context.Context, ref kb.Ref) ([]kb.Comment, error) {
	comments, err := all(ctx, c.rest, issuePath(ref)+"/comments", convertComment)
	return comments, failed(err, "listing the comments of %s", ref)
}

func issuePath(ref kb.Ref) string { return fmt.Sprintf("%s/issues/%d", repoPath(ref.Repo), ref.Number) }

// refOf reads the address of a thread, be it a page's or the API's. Both end
// in owner/name/kind/number.
func refOf(address string) kb.Ref {
	u, err := url.Parse(address)
	if err != nil {
		return kb.Ref{}
	}
	parts := strings.Split(u.Path, "/")
	if len(parts) < 4 {
		return kb.Ref{}
	}
	parts = parts[len(parts)-4:]
	number, _ := strconv.Atoi(parts[3])
	return kb.Ref{Repo: parts[0] + "/" + parts[1], Number: number}
}

func convertIssue(i *github.Issue) *kb.Thread {
	t := &kb.Thread{
		Ref:         refOf(i.GetHTMLURL()),
		Kind:        kb.Issue,
		GitHubID:    i.GetID(),
		NodeID:      i.GetNodeID(),
		URL:         i.GetHTMLURL(),
		Title:       i.GetTitle(),
		Body:        i.GetBody(),
		Author:      convertPerson(i.User, i.GetAuthorAssociation()),
		Labels:      mapped(i.Labels, (*github.Label).GetName),
		Milestone:   i.GetMilestone().GetTitle(),
		Locked:      i.GetLocked(),
		CreatedAt:   i.GetCreatedAt().Time,
		UpdatedAt:   i.GetUpdatedAt().Time,
		StateReason: i.GetStateReason(),
	}
	if i.IsPullRequest() {
		t.Kind = kb.Pull
	}
	if i.GetState() == "closed" {
		t.ClosedAt = i.GetClosedAt().Time
		if t.ClosedAt.IsZero() { // as in some migrated trackers
			t.ClosedAt = t.UpdatedAt
		}
	}
	return t
}

func convertPull(p *github.PullRequest) *kb.Thread {
	t := convertIssue(&github.Issue{
		ID: p.ID, NodeID: p.NodeID, HTMLURL: p.HTMLURL, Title: p.Title, Body: p.Body,
		User: p.User, AuthorAssociation: p.AuthorAssociation, Labels: p.Labels, Milestone: p.Milestone,
		Locked: p.Locked, State: p.State, CreatedAt: p.CreatedAt, UpdatedAt: p.UpdatedAt, ClosedAt: p.ClosedAt,
	})
	t.Kind, t.Base, t.MergedAt = kb.Pull, p.GetBase().GetRef(), p.GetMergedAt().Time
	return t
}

func convertComment(c *github.IssueComment) kb.Comment {
	return kb.Comment{
		GitHubID:  c.GetID(),
		NodeID:    c.GetNodeID(),
		URL:       c.GetHTMLURL(),
		Author:    convertPerson(c.GetUser(), c.GetAuthorAssociation()),
		Body:      c.GetBody(),
		CreatedAt: c.GetCreatedAt().Time,
		UpdatedAt: c.GetUpdatedAt().Time,
	}
}

func convertPerson(u *github.User, association string) kb.Person {
	p := kb.Person{Login: u.GetLogin(), Bot: u.GetType() == "Bot", Association: association}
	if p.Login == ghost {
		p.Login = ""
	}
	return p
}
