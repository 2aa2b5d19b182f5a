package cases

import (
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// DuplicateOf returns the thread of the same repository that t was marked a
// duplicate of, and since when. A guess or a question marks nothing, and nor
// does the word of a passer-by.
func DuplicateOf(t *kb.Thread) (ref kb.Ref, since time.Time, ok bool) {
	if t.Kind == kb.Pull || t.StateReason == "reopened" {
		return kb.Ref{}, time.Time{}, false
	}
	closedAsOne := t.Closed() && (t.StateReason == "duplicate" || slices.ContainsFunc(t.Labels, isDuplicateLabel))
	outright := false
	for _, c := range t.Comments {
		if !mayMarkDuplicate(c.Body, closedAsOne) {
			continue
		}
		r := remark.Read(c.Body)
		from, entitled := entitledSince(t, c, r, closedAsOne)
		if !entitled {
			continue
		}
		if named, found := namedOriginal(r, t.Ref, closedWith(t, c)); found {
			ref, since, ok, outright = named, from, true, true
		} else if r.Cues.Has(remark.Distinct) && !closedAsOne {
			ref, since, ok = kb.Ref{}, time.Time{}, false
		} else if refs := mentionsIn(r, t.Ref); closedAsOne && !outright && len(refs) == 1 {
			// The closing settles that it is a duplicate; any pointer says of what.
			ref, since, ok = refs[0], later(from, t.ClosedAt), true
		}
	}
	return ref, since, ok
}

func isDuplicateLabel(label string) bool {
	return strings.HasSuffix(strings.ToLower(label), "duplicate")
}

// mayMarkDuplicate spares most comments a reading.
func mayMarkDuplicate(body string, closedAsOne bool) bool {
	if strings.Contains(body, "dup") {
		return true
	}
	if !strings.Contains(body, "#") && !strings.Contains(body, "/issues/") && !strings.Contains(body, "/discussions/") {
		return false
	}
	lower := strings.ToLower(body)
	return closedAsOne || slices.ContainsFunc([]string{"dup", "same", "into", "favo", "tracked", "reported", "filed", "covered", "superseded"},
		func(word string) bool { return strings.Contains(lower, word) })
}

// entitledSince reports whether the comment's word on a duplicate counts, and
// from when that could be known.
func entitledSince(t *kb.Thread, c kb.Comment, r remark.Remark, closedAsOne bool) (time.Time, bool) {
	unknown := c.Author.Association == ""
	switch {
	case r.Automated(c.Author) && !closedAsOne:
		return time.Time{}, false
	case closedWith(t, c):
		return later(c.CreatedAt, t.ClosedAt), true
	case privileged(c.Author), unknown && r.Cues.Has(remark.Ruling):
		return c.CreatedAt, true
	case !t.Closed():
		return time.Time{}, false
	case closedAsOne, unknown, sameLogin(c.Author.Login, t.Author.Login):
		return later(c.CreatedAt, t.ClosedAt), true
	}
	return time.Time{}, false
}

// namedOriginal returns the thread that a remark flatly calls the original.
// Whoever closes the thread on their own guess has stopped guessing.
func namedOriginal(r remark.Remark, home kb.Ref, closing bool) (kb.Ref, bool) {
	settled := closing || r.Cues.Has(remark.Closing|remark.Ruling)
	for _, p := range slices.Backward(r.Parts) {
		if !p.Cues.Has(remark.Duplicate) || p.Cues.Has(remark.Hedge|remark.Question) && !settled {
			continue
		}
		// The first that it names, or none: that one may be in another repository.
		refs := kb.Mentions(p.From(remark.Duplicate), home.Repo)
		if len(refs) > 0 && isSibling(refs[0], home) {
			return kb.Ref{Repo: home.Repo, Number: refs[0].Number}, true
		}
	}
	return kb.Ref{}, false
}

// closedWith reports whether the thread was closed along with the comment, by
// its author or by a bot on their command.
func closedWith(t *kb.Thread, c kb.Comment) bool {
	const early, late = time.Minute, 2 * time.Second
	wait := t.ClosedAt.Sub(c.CreatedAt)
	return t.Closed() && -late <= wait && wait <= early
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
