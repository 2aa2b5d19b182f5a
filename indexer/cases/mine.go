package cases

import (
	"cmp"
	"slices"

	"precedent/kb"
)

// mine makes the case.
func (d *dossier) mine() *kb.Case {
	c := &kb.Case{Thread: d.main.thread, Duplicates: refsOf(d.duplicates)}
	resolved := d.main
	c.Resolution = d.resolve(d.main)
	for _, t := range d.duplicates {
		if rank(c.Resolution.Grade) >= rank(kb.Confirmed) {
			break
		}
		other := converse(t, d.staff)
		if r := other.answer(); rank(r.Grade) > rank(c.Resolution.Grade) {
			resolved, c.Resolution = other, r
		}
	}
	if c.Resolution.Grade == kb.Fixed {
		c.Fixes = refsOf(slices.Concat(d.pulls, d.picks, d.backports))
	}
	c.FixedIn = d.fixedIn(resolved, c.Resolution.Grade)
	c.Resolution = corrected(c.Resolution, c.Thread)
	return c
}

func (d *dossier) resolve(c *conversation) kb.Resolution {
	if fix, ok := d.fix(); ok {
		return fix
	}
	return c.answer()
}

// corrected puts a maintainer's correction in place of what was mined.
func corrected(mined kb.Resolution, t *kb.Thread) kb.Resolution {
	if t.Correction.Resolution == "" {
		return mined
	}
	r := kb.Resolution{
		Grade: kb.Confirmed, Text: t.Correction.Resolution, URL: cmp.Or(t.Correction.URL, t.URL),
		Author: t.Correction.By, Trusted: true, Corrected: true,
	}
	if mined.Grade == kb.Fixed {
		r.Grade = kb.Fixed
	}
	return r
}

func rank(g kb.Grade) int {
	return slices.Index([]kb.Grade{kb.Unresolved, kb.Suggested, kb.Confirmed, kb.Fixed}, g)
}

func refsOf(threads []*kb.Thread) []kb.Ref {
	var refs []kb.Ref
	for _, t := range slices.SortedFunc(slices.Values(threads), byNumber) {
		refs = append(refs, t.Ref)
	}
	return refs
}
