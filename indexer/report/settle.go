package report

import (
	"cmp"
	"slices"
	"strings"
)

// settle gives each version one role and puts the running ones first.
func settle(mentions []mention, changed bool) []Version {
	for i := range mentions {
		reconcile(mentions, mentions[i], changed)
	}
	mentions = withoutOutranked(mentions)
	slices.SortStableFunc(mentions, func(a, b mention) int { return cmp.Compare(b.rank(), a.rank()) })
	var versions []Version
	for _, m := range mentions {
		i := slices.IndexFunc(versions, func(v Version) bool { return v.Product == m.Product && sameRelease(v.Version, m.Version.Version) })
		if i >= 0 && versions[i].Role == m.Role && len(m.Version.Version) > len(versions[i].Version) {
			versions[i] = m.Version // the fuller spelling
		} else if i < 0 {
			versions = appendNew(versions, m.Version)
		}
	}
	return versions
}

// reconcile weighs a mention of a past version against the others. One that was
// left behind is not the affected one, wherever else it is written. But when it is
// the only one and nothing was changed, "it was fine on X" means that X still runs.
func reconcile(mentions []mention, past mention, changed bool) {
	if past.Role == Runs {
		return
	}
	role := past.Role
	if !slices.ContainsFunc(mentions, func(m mention) bool {
		return m.Product == past.Product && m.Role == Runs && !sameRelease(m.Version.Version, past.Version.Version)
	}) {
		if changed {
			return
		}
		role = Runs
	}
	for i := range mentions {
		if m := &mentions[i]; m.Product == past.Product && m.Version.Version == past.Version.Version {
			m.Role = role
		}
	}
}

// withoutOutranked drops a product's guesses and defaults when the report
// plainly says that another version runs.
func withoutOutranked(mentions []mention) []mention {
	misled := map[string]bool{}
	for _, m := range mentions {
		plain := func(o mention) bool { return o.Product == m.Product && o.Role == Runs && o.standing >= stated }
		agrees := func(o mention) bool { return plain(o) && sameRelease(o.Version.Version, m.Version.Version) }
		if m.Role == Runs && m.standing < stated && slices.ContainsFunc(mentions, plain) && !slices.ContainsFunc(mentions, agrees) {
			misled[m.Product] = true
		}
	}
	return slices.DeleteFunc(mentions, func(m mention) bool { return m.standing < stated && misled[m.Product] })
}

func (m mention) rank() int {
	rank := int(m.standing)
	if m.complete {
		rank += int(answered)
	}
	if m.Role == Runs {
		rank += 3 * int(answered)
	}
	return rank
}

// sameRelease reports whether one version is the other, or the other cut short.
func sameRelease(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || strings.HasPrefix(b, a) && strings.IndexByte(".+", b[len(a)]) >= 0
}
