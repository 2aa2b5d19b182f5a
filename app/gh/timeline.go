package gh

import (
	"context"
	"errors"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

// RemovedLabels returns the labels that have ever been taken off an issue.
// Discussions have no timeline to tell that.
func (c *Client) RemovedLabels(ctx context.Context, ref kb.Ref) ([]string, error) {
	var removed []string
	err := eachPage(ctx, c.rest, issuePath(ref)+"/timeline", func(page []*github.Timeline) {
		for _, e := range page {
			if e.GetEvent() == "unlabeled" {
				removed = append(removed, e.GetLabel().GetName())
			}
		}
	})
	return removed, failed(err, "fetching the timeline of %s", ref)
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
