package cases

import (
	"maps"
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/release"
	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// firstOfEachLine returns the first fixed release of each minor line, oldest
// first. For each line the first source that names a release on it decides.
func firstOfEachLine(sources ...[]release.Version) []string {
	first := map[release.Line]release.Version{}
	for _, versions := range sources {
		slices.SortStableFunc(versions, release.Version.Compare)
		for _, v := range versions {
			if known, ok := first[v.Line]; !ok || known.Compare(v) == 0 && len(v.Name) > len(known.Name) {
				first[v.Line] = v
			}
		}
	}
	var names []string
	for _, v := range slices.SortedFunc(maps.Values(first), release.Version.Compare) {
		names = append(names, v.Name)
	}
	return names
}

// fixedReleases returns the releases that have the fix by each source's account,
// the surest source first.
func (d *dossier) fixedReleases() [][]release.Version {
	conversations := []*conversation{d.main}
	for _, t := range d.backports {
		if isDone(t) {
			conversations = append(conversations, converse(t, d.staff))
		}
	}
	var noted, said, planned, inferred, promised []release.Version
	for _, c := range conversations {
		said = append(said, d.announced(c, remark.Fix|remark.Shipped)...)
		promised = append(promised, d.announced(c, remark.Release)...)
		for _, t := range c.turns {
			if v, ok := validatedVersion(t); ok {
				said = append(said, d.spelled(v.Name, t.comment.CreatedAt)...)
			}
		}
		if isDone(c.thread) {
			planned = append(planned, d.spelled(milestoneVersion(c.thread.Milestone), c.thread.CreatedAt)...)
		}
	}
	pulls := d.picks
	if pull := d.mainPull(); pull != nil {
		pulls = append([]*kb.Thread{pull}, pulls...)
	}
	for _, pull := range pulls {
		undone := func(v release.Version) bool { return d.undone(pull.MergedAt, v.Line) }
		noted = append(noted, slices.DeleteFunc(d.releases.Naming(pull), undone)...)
		planned = append(planned, d.spelled(milestoneVersion(pull.Milestone), pull.MergedAt)...)
		if v, ok := d.releases.After(pull); ok && !undone(v) {
			inferred = append(inferred, v)
		}
	}
	if len(noted)+len(said)+len(planned)+len(inferred) == 0 {
		planned = promised // plans slip, so a promise never adds to what is known
	}
	return [][]release.Version{noted, said, planned, inferred}
}

// announced returns the releases that maintainers say, in the given way, have the fix.
func (d *dossier) announced(c *conversation, how remark.Cue) []release.Version {
	var versions []release.Version
	for _, t := range c.turns {
		if t.reporter && t.outcome == failed && !t.maintainer {
			versions = slices.DeleteFunc(versions, func(v release.Version) bool {
				return strings.Contains(t.comment.Body, strings.TrimPrefix(v.Name, "v"))
			})
		}
		for _, p := range t.Parts {
			if p.Cues.Has(how) {
				versions = append(versions, d.versionsIn(t, p)...)
			}
		}
	}
	return versions
}

// versionsIn returns this project's releases that a part of the turn says have the fix.
func (d *dossier) versionsIn(t *turn, p remark.Part) []release.Version {
	if !p.Cues.Has(remark.Release|remark.Shipped) || !t.speaksForProject() || p.Cues.Has(remark.Hedge|remark.Elsewhere|remark.Question) || pointsAway(p, d.main.thread.Ref) {
		return nil
	}
	var versions []release.Version
	for _, word := range p.Versions(remark.Release|remark.Shipped, d.main.thread.Ref.Repo) {
		versions = append(versions, d.spelled(word, t.comment.CreatedAt)...)
	}
	if len(d.releases) > 0 || p.Cues.Has(remark.Shipped) {
		return versions
	}
	// With no releases to check against, the version may be a dependency's.
	return slices.DeleteFunc(versions, func(v release.Version) bool {
		return v.Respin == 0 && (t.Cues.Has(remark.Elsewhere) || !v.Resembles(d.main.thread.Body))
	})
}

// spelled returns the release of this project that the word names, if any, unless
// the fix has been reverted there since the word was written.
func (d *dossier) spelled(word string, at time.Time) []release.Version {
	v, ok := release.Parse(word)
	if !ok || v.Build {
		return nil
	}
	if v, ok = d.releases.Spell(v); !ok || d.undone(at, v.Line) {
		return nil
	}
	return []release.Version{v}
}

// milestoneVersion returns the word of a milestone that may be a version.
func milestoneVersion(title string) string {
	words := slices.DeleteFunc(strings.Fields(title), func(word string) bool { return strings.EqualFold(word, "release") })
	if len(words) != 1 {
		return "" // "v1.30 backlog" promises nothing
	}
	return words[0]
}
