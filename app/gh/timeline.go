package gh

import (
	"context"
	"errors"
	"time"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

// A Timeline is what has happened to an issue, oldest first. Discussions have none.
type Timeline struct {
	Labels      []LabelEvent
	MentionedBy []kb.Ref // the issues and pull requests that link to it
}

// A LabelEvent is a label being added or removed.
type LabelEvent struct {
	Label   string
	Removed bool
	By      kb.Person
	At      time.Time
}

// Timeline fetches the history of an issue.
func (c *Client) Timeline(ctx context.Context, ref kb.Ref) (Timeline, error) {
	var t Timeline
	err := eachPage(ctx, c.rest, issuePath(ref)+"/timeline", func(page []*github.Timeline) {
		for _, e := range page {
			switch e.GetEvent() {
			case "labeled", "unlabeled":
				t.Labels = append(t.Labels, LabelEvent{
					Label: e.GetLabel().GetName(), Removed: e.GetEvent() == "unlabeled",
					By: convertPerson(e.Actor, ""), At: e.GetCreatedAt().Time,
				})
			case "cross-referenced":
				t.MentionedBy = append(t.MentionedBy, refOf(e.GetSource().GetIssue().GetHTMLURL()))
			}
		}
	})
	return t, failed(err, "fetching the timeline of %s", ref)
}

var duplicateQuery = operation{"issues: read", `
query DuplicateOf($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { duplicateOf { url } } }
}`}

// DuplicateOf returns the issue that this one was closed as a duplicate of, or
// the zero Ref. Older Enterprise Servers do not record it.
func (c *Client) DuplicateOf(ctx context.Context, ref kb.Ref) (kb.Ref, error) {
	data, err := query[struct {
		Repository struct {
			Issue struct{ DuplicateOf struct{ URL string } }
		}
	}](ctx, c, duplicateQuery, refVariables(ref))
	if errors.Is(err, errUnknownField) {
		return kb.Ref{}, nil
	}
	return refOf(data.Repository.Issue.DuplicateOf.URL), failed(err, "fetching what %s duplicates", ref)
}
