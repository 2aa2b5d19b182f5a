package cases

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// What it takes to count as a maintainer. Each deed must be done for different
// people, or be a merge, so a pair of accounts cannot earn it from each other.
const (
	minClosed = 4 // reporters whose threads they closed
	minMerged = 5 // pull requests of theirs that were merged, and also
	minHelped = 5 // reporters whom they answered
	minWeeks  = 3 // different weeks in which they answered
)

// A ledger holds what each login has done, in constant space for each.
type ledger map[string]*deeds

type deeds struct{ closed, merged, helped, weeks firsts }

// add enters a thread. Each deed is dated by when it could first be seen, so
// that the past's roster does not depend on what came after.
func (l ledger) add(t *kb.Thread) {
	if t.Kind == kb.Pull {
		if !t.MergedAt.IsZero() && !t.Author.Bot {
			l.of(t.Author.Login).merged.add(strconv.Itoa(t.Ref.Number), t.MergedAt, minMerged)
		}
		return
	}
	reporter := strings.ToLower(reporterOf(t))
	for _, c := range t.Comments {
		// A relayed comment is no deed of the account that posted it.
		if c.Author.Login == "" || sameLogin(c.Author.Login, reporter) || remark.Speaker(c.Body) != "" {
			continue
		}
		d := l.of(c.Author.Login)
		year, week := c.CreatedAt.UTC().ISOWeek()
		weekKey := strconv.Itoa(year*100 + week)
		if !d.closed.wants(c.CreatedAt, minClosed) && !d.helped.wants(c.CreatedAt, minHelped) && !d.weeks.wants(c.CreatedAt, minWeeks) {
			continue
		}
		r := remark.Read(c.Body)
		if r.Automated(c.Author) {
			continue
		}
		d.helped.add(reporter, c.CreatedAt, minHelped)
		d.weeks.add(weekKey, c.CreatedAt, minWeeks)
		if c.Author.Association == "" && r.Cues.Has(remark.Ruling) {
			d.closed.add(reporter, c.CreatedAt, minClosed)
		} else if closedWith(t, c) {
			d.closed.add(reporter, later(c.CreatedAt, t.ClosedAt), minClosed)
		}
	}
}

func (l ledger) of(login string) *deeds {
	login = strings.ToLower(login)
	if l[login] == nil {
		l[strings.Clone(login)] = new(deeds)
	}
	return l[login]
}

// records returns those who have done enough.
func (l ledger) records() map[string]record {
	records := map[string]record{}
	for login, d := range l {
		closing := allOf(d.closed.reached(minClosed), d.weeks.reached(minWeeks))
		since := allOf(d.merged.reached(minMerged), d.helped.reached(minHelped), d.weeks.reached(minWeeks))
		if since.IsZero() || !closing.IsZero() && closing.Before(since) {
			since = closing
		}
		if !since.IsZero() {
			records[login] = record{Since: since, Closing: closing}
		}
	}
	return records
}

// allOf returns when the last of the moments came, or zero if one never did.
func allOf(moments ...time.Time) time.Time {
	if slices.ContainsFunc(moments, time.Time.IsZero) {
		return time.Time{}
	}
	return slices.MaxFunc(moments, time.Time.Compare)
}

// firsts keeps the earliest few different keys, in whatever order they are added.
type firsts []first

type first struct {
	key string
	at  time.Time
}

// wants reports whether something at that moment could be among the first n.
func (f firsts) wants(at time.Time, n int) bool { return len(f) < n || at.Before(f[n-1].at) }

func (f *firsts) add(key string, at time.Time, n int) {
	if i := slices.IndexFunc(*f, func(e first) bool { return e.key == key }); i < 0 {
		*f = append(*f, first{strings.Clone(key), at})
	} else if at.Before((*f)[i].at) {
		(*f)[i].at = at
	}
	slices.SortFunc(*f, func(a, b first) int { return a.at.Compare(b.at) })
	*f = (*f)[:min(len(*f), n)]
}

// reached returns when there were first n keys, or zero.
func (f firsts) reached(n int) time.Time {
	if len(f) < n {
		return time.Time{}
	}
	return f[n-1].at
}
