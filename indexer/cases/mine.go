package cases

import (
	"cmp"
	"slices"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// mine makes the case.
func (d *dossier) mine() *kb.Case {
	c := &kb.Case{Thread: d.main.thread, Duplicates: refsOf(d.duplicates)}
	if fix, ok := d.fix(); ok {
		c.Resolution, c.FixedIn = fix, firstOfEachLine(d.fixedReleases()...)
		c.Fixes = refsOf(slices.Concat(d.pulls, d.picks, d.backports))
	} else {
		var where *conversation
		if c.Resolution, where = d.bestAnswer(); c.Resolution.Grade != kb.Unresolved {
			c.FixedIn = firstOfEachLine(d.announced(where, remark.Fix|remark.Shipped))
		}
	}
	for _, t := range slices.Concat([]*kb.Thread{c.Thread}, d.duplicates) {
		if t.Correction.Resolution != "" {
			c.Resolution = corrected(c.Resolution, t)
			break
		}
	}
	return c
}

// bestAnswer returns the case's own answer, or a surer one from a duplicate.
// Anyone can declare their own thread a duplicate, so an answer from there that
// no maintainer stands behind only fills a gap.
func (d *dossier) bestAnswer() (kb.Resolution, *conversation) {
	best, where := d.main.answer(), d.main
	for _, t := range d.duplicates {
		if best.Grade == kb.Confirmed || t.Correction.Hidden {
			continue
		}
		other := converse(t, d.staff)
		r := other.answer()
		if best.Grade == kb.Unresolved && r.Grade != kb.Unresolved || r.Grade == kb.Confirmed && r.Trusted {
			best, where = r, other
		}
	}
	return best, where
}

// corrected puts a maintainer's correction in place of what was mined.
func corrected(mined kb.Resolution, t *kb.Thread) kb.Resolution {
	r := kb.Resolution{
		Grade: kb.Confirmed, Text: t.Correction.Resolution, URL: cmp.Or(t.Correction.URL, t.URL),
		Author: t.Correction.By, Trusted: true, Corrected: true,
	}
	if mined.Grade == kb.Fixed {
		r.Grade = kb.Fixed
	}
	return r
}

func refsOf(threads []*kb.Thread) []kb.Ref {
	var refs []kb.Ref
	for _, t := range slices.SortedFunc(slices.Values(threads), byNumber) {
		refs = append(refs, t.Ref)
	}
	return refs
}
