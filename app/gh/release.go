package gh

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

// Releases lists a repository's published releases, newest first. GitHub orders
// them by their commits and cannot filter them, so it stops after the first page
// that has none published since at.Since.
func (c *Client) Releases(ctx context.Context, repo string, at Position) (Page[kb.Release], error) {
	// A release lists all its assets, so a full page may take GitHub too long.
	first := repoPath(repo) + "/releases?per_page=50"
	list, link, err := get[[]*github.RepositoryRelease](ctx, c.rest, cmp.Or(at.Next, first))
	page := Page[kb.Release]{Items: mapped(slices.DeleteFunc(list, (*github.RepositoryRelease).GetDraft), convertRelease)}
	recent := func(r kb.Release) bool { return r.PublishedAt.After(at.Since) }
	if link != "" && (len(page.Items) == 0 || slices.ContainsFunc(page.Items, recent)) {
		page.Next = &Position{Since: at.Since, Next: link}
	}
	return page, failed(err, "listing the releases of %s", repo)
}

// Release fetches a published release, or fails with [ErrNotFound].
func (c *Client) Release(ctx context.Context, repo, tag string) (kb.Release, error) {
	owner, name := split(repo)
	r, _, err := c.rest.Repositories.GetReleaseByTag(ctx, owner, name, url.PathEscape(tag))
	return convertRelease(r), failed(err, "fetching release %s of %s", tag, repo)
}

func convertRelease(r *github.RepositoryRelease) kb.Release {
	return kb.Release{
		Tag: r.GetTagName(), Name: r.GetName(), Body: r.GetBody(), URL: r.GetHTMLURL(),
		Prerelease: r.GetPrerelease(), PublishedAt: r.GetPublishedAt().Time,
	}
}
