package githubtest

import (
	"cmp"
	"net/url"
	"slices"

	"precedent/kb"
)

// Publish publishes a release, dated now unless it says otherwise, or edits the one with its tag.
func (r *Repo) Publish(release kb.Release) {
	defer r.s.lock()()
	release.PublishedAt = cmp.Or(release.PublishedAt, r.s.tick())
	if i := r.releaseIndex(release.Tag); i >= 0 {
		r.releases[i] = release
		r.emit("release", "edited", r.owner(), object{"release": r.releaseJSON(release), "changes": object{}})
		return
	}
	r.releases = append(r.releases, release)
	r.emit("release", "published", r.owner(), object{"release": r.releaseJSON(release)})
}

// DeleteRelease deletes the release with the tag.
func (r *Repo) DeleteRelease(tag string) {
	defer r.s.lock()()
	i := r.releaseIndex(tag)
	if i < 0 {
		r.s.t.Errorf("fake GitHub: %s has no release %q", r.name, tag)
		return
	}
	r.emit("release", "deleted", r.owner(), object{"release": r.releaseJSON(r.releases[i])})
	r.releases = slices.Delete(r.releases, i, i+1)
}

func (r *Repo) releaseIndex(tag string) int {
	return slices.IndexFunc(r.releases, func(release kb.Release) bool { return release.Tag == tag })
}

func (r *Repo) releaseJSON(release kb.Release) object {
	return object{
		"id": idOf(release.Tag), "node_id": "RE_" + release.Tag, "tag_name": release.Tag, "target_commitish": defaultBranch,
		"name": orNull(release.Name), "body": orNull(release.Body), "draft": false, "immutable": false, "prerelease": release.Prerelease,
		"author": r.s.account(r.owner()), "assets": []object{},
		"url": r.api() + "/releases", "html_url": r.web() + "/releases/tag/" + url.PathEscape(release.Tag),
	}.fill(stamp(release.PublishedAt), "created_at published_at updated_at").links(r.api(), "assets upload tarball zipball")
}

func (c *call) listReleases() reply {
	newestFirst := slices.SortedStableFunc(slices.Values(c.repo.releases), func(a, b kb.Release) int { return b.PublishedAt.Compare(a.PublishedAt) })
	return ok(page(c, newestFirst, c.repo.releaseJSON))
}

func (c *call) getRelease() reply {
	if i := c.repo.releaseIndex(c.params["tag"]); i >= 0 {
		return ok(c.repo.releaseJSON(c.repo.releases[i]))
	}
	return notFound()
}
