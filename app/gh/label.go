package gh

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

var (
	addLabelsMutation = operation{writeDiscussions, `
mutation AddLabels($id: ID!, $labels: [ID!]!) {
  addLabelsToLabelable(input: {labelableId: $id, labelIds: $labels}) { clientMutationId }
}`}

	removeLabelsMutation = operation{writeDiscussions, `
mutation RemoveLabels($id: ID!, $labels: [ID!]!) {
  removeLabelsFromLabelable(input: {labelableId: $id, labelIds: $labels}) { clientMutationId }
}`}
)

// Labels lists the names of a repository's labels.
func (c *Client) Labels(ctx context.Context, repo string) ([]string, error) {
	names, err := all(ctx, c.rest, repoPath(repo)+"/labels", (*github.Label).GetName)
	return names, failed(err, "listing the labels of %s", repo)
}

// existingLabels returns those of the repository's labels that have one of the names.
func (c *Client) existingLabels(ctx context.Context, repo string, names []string) ([]*github.Label, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var found []*github.Label
	err := eachPage(ctx, c.rest, repoPath(repo)+"/labels", func(page []*github.Label) {
		for _, l := range page {
			if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, l.GetName()) }) {
				found = append(found, l)
			}
		}
	})
	return found, err
}

// AddLabels adds labels to a thread and returns them as the repository spells
// them. It leaves out any that the repository lacks, which GitHub would create.
func (c *Client) AddLabels(ctx context.Context, t *kb.Thread, names []string) ([]string, error) {
	labels, err := c.existingLabels(ctx, t.Ref.Repo, names)
	added := mapped(labels, (*github.Label).GetName)
	switch {
	case err != nil, len(labels) == 0:
	case t.Kind == kb.Discussion:
		_, err = query[struct{}](ctx, c, addLabelsMutation, variables{ID: t.NodeID, Labels: mapped(labels, (*github.Label).GetNodeID)})
	default:
		// go-github posts a bare array, a form that GitHub no longer recommends.
		_, err = post(ctx, c.rest, issuePath(t.Ref)+"/labels", map[string][]string{"labels": added}, nil)
	}
	if err != nil {
		return nil, failed(err, "labelling %s", t.Ref)
	}
	return added, nil
}

// RemoveLabel removes a label from a thread, unless it is gone already.
func (c *Client) RemoveLabel(ctx context.Context, t *kb.Thread, label string) (err error) {
	if t.Kind == kb.Discussion {
		var found []*github.Label
		if found, err = c.existingLabels(ctx, t.Ref.Repo, []string{label}); err == nil && len(found) > 0 {
			_, err = query[struct{}](ctx, c, removeLabelsMutation, variables{ID: t.NodeID, Labels: []string{found[0].GetNodeID()}})
		}
	} else {
		owner, name := split(t.Ref.Repo)
		// go-github does not escape the label: removing "c#" would remove "c".
		_, err = c.rest.Issues.RemoveLabelForIssue(ctx, owner, name, t.Ref.Number, url.PathEscape(label))
	}
	return failed(unlessAbsent(err), "removing %q from %s", label, t.Ref)
}
