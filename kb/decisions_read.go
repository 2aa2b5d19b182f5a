package kb

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"strings"
	"time"
)

// decisionColumns are those that change, in the order of [Decision.columns].
const decisionColumns = `action, status, mode, reason, note, cases, suggested, evidence, maintainer, round, due_at,
	comment_url, up, down, labels_kept, labels_removed, linked, duplicate, wrong, checked_at, comment`

const selectDecisions = `SELECT d.id, revision, d.created_at, thread_id, d.repo_id, r.name, number, kind, title, url, ` +
	decisionColumns + ` FROM decisions d JOIN threads t ON t.id = thread_id JOIN repos r ON r.id = d.repo_id`

// columns returns pointers to what changes of d, to scan into or to write from.
func (d *Decision) columns() []any {
	o := &d.Outcome
	return []any{
		&d.Action, (*string)(&d.Status), &d.Mode, &d.Reason, &d.Note, (*list)(&d.Cases), (*list)(&d.Labels), &d.Evidence,
		&d.Maintainer, &d.Round, (*instant)(&d.DueAt), &d.CommentURL, &o.Up, &o.Down, (*list)(&o.LabelsKept),
		(*list)(&o.LabelsRemoved), &o.Linked, &o.Duplicate, &o.Wrong, (*instant)(&o.CheckedAt), &d.Comment,
	}
}

func scanDecision(rows *sql.Rows) (*Decision, error) {
	d := new(Decision)
	return d, rows.Scan(append([]any{
		&d.ID, &d.Revision, (*instant)(&d.CreatedAt), &d.ThreadID, &d.RepoID, &d.Ref.Repo, &d.Ref.Number, &d.Kind, &d.Title, &d.URL,
	}, d.columns()...)...)
}

// Decision returns the decision with the id.
func (s *Store) Decision(ctx context.Context, id int64) (*Decision, error) {
	d, err := s.decision(ctx, selectDecisions+` WHERE d.id = $1`, id)
	return d, wrap(err, "decision %d", id)
}

// DecisionOn returns the decision about a thread.
func (s *Store) DecisionOn(ctx context.Context, id ThreadID) (*Decision, error) {
	d, err := s.decision(ctx, selectDecisions+` WHERE thread_id = $1`, int64(id))
	return d, wrap(err, "the decision on thread %d", id)
}

func (s *Store) decision(ctx context.Context, query string, id int64) (*Decision, error) {
	d, err := one(ctx, s, scanDecision, query, id)
	if err != nil {
		return nil, err
	}
	d.Citations, err = all(ctx, s, func(rows *sql.Rows) (c Citation, err error) {
		err = rows.Scan(&c.Source, &c.Number, &c.Entry)
		return c, err
	}, `SELECT source, number, entry FROM citations WHERE decision_id = $1 ORDER BY source, number, entry`, d.ID)
	return d, err
}

// A DecisionFilter picks decisions. Apart from Scope, a zero field picks all.
type DecisionFilter struct {
	Scope   Scope
	Action  string
	Status  Status
	Verdict Verdict
	Before  int64 // the ID of the last decision of the previous page
	Limit   int
}

// inScope is a condition on a decision d, whose one parameter is [Scope.ids].
// Neither database's way to pass a list is understood by the other.
const inScope = `($1 = '*' OR $1 LIKE '%,' || CAST(d.repo_id AS TEXT) || ',%')`

func (s Scope) ids() string {
	if s.All {
		return "*"
	}
	var ids strings.Builder
	for _, id := range s.Repos {
		fmt.Fprintf(&ids, ",%d", id)
	}
	return ids.String() + ","
}

// where is the filter's condition. Its parameters are the scope, the action, the status and the verdict.
func (f DecisionFilter) where() string {
	const others = ` WHERE ` + inScope + ` AND $2 IN ('', action) AND $4 IN ('', verdict)`
	// Few are pending, so an index finds them sooner than a pass from the newest.
	if f.Status == StatusPending {
		return others + ` AND status = $3`
	}
	return others + ` AND $3 IN ('', status)`
}

// Decisions returns decisions, newest first, without their Citations.
func (s *Store) Decisions(ctx context.Context, f DecisionFilter) ([]*Decision, error) {
	decisions, err := all(ctx, s, scanDecision, selectDecisions+f.where()+` AND d.id < $5 ORDER BY d.id DESC LIMIT $6`,
		f.Scope.ids(), f.Action, string(f.Status), string(f.Verdict), orUnlimited(f.Before), orUnlimited(int64(f.Limit)))
	return decisions, wrap(err, "listing decisions")
}

func orUnlimited(n int64) int64 {
	if n <= 0 {
		return math.MaxInt64
	}
	return n
}

// CountDecisions returns how many decisions the filter picks, on all its pages.
func (s *Store) CountDecisions(ctx context.Context, f DecisionFilter) (int, error) {
	n, err := one(ctx, s, scanValue[int], `SELECT count(*) FROM decisions d`+f.where(),
		f.Scope.ids(), f.Action, string(f.Status), string(f.Verdict))
	return n, wrap(err, "counting decisions")
}

// A Period counts the decisions that were first made in a span of time.
type Period struct {
	Start     time.Time
	Reports   int
	Spoke     int // a comment was posted
	Helped    int
	Unhelpful int
}

// Activity counts decisions in n periods of one length, such as a week, of which
// the first begins at start.
func (s *Store) Activity(ctx context.Context, scope Scope, start time.Time, length time.Duration, n int) ([]Period, error) {
	periods := make([]Period, n)
	for i := range periods {
		periods[i].Start = start.Add(time.Duration(i) * length)
	}
	_, err := all(ctx, s, func(rows *sql.Rows) (i int, err error) {
		var p Period
		if err = rows.Scan(&i, &p.Reports, &p.Spoke, &p.Helped, &p.Unhelpful); err == nil {
			p.Start = periods[i].Start
			periods[i] = p
		}
		return i, err
	}, `SELECT (created_at - $2) / $3, count(*), count(*) FILTER (WHERE comment_url <> ''),
			count(*) FILTER (WHERE verdict = 'helped'), count(*) FILTER (WHERE verdict = 'unhelpful')
		FROM decisions d WHERE `+inScope+` AND created_at >= $2 AND created_at < $4 GROUP BY 1`,
		scope.ids(), instant(start), length.Microseconds(), instant(start.Add(time.Duration(n)*length)))
	return periods, wrap(err, "counting activity")
}

// Muted returns the cases and playbook entries not to suggest for a thread: those
// marked wrong on it, and those marked wrong in its repository at least the given
// number of times and more often than they have helped there.
func (s *Store) Muted(ctx context.Context, repo RepoID, thread ThreadID, times int) ([]string, error) {
	refs, err := all(ctx, s, scanValue[string], `
		SELECT entry || coalesce((SELECT name || '#' || CAST(w.number AS TEXT) FROM repos WHERE github_id = w.source AND github_id <> 0), '')
		FROM wrong_citations w JOIN decisions d ON d.id = w.decision_id
		WHERE d.repo_id = $1 AND (w.number > 0 OR w.entry <> '')
		GROUP BY w.source, w.number, w.entry
		HAVING count(*) FILTER (WHERE d.thread_id = $2) > 0 OR count(*) >= $3 AND count(*) > (
			SELECT count(*) FROM citations c JOIN decisions h ON h.id = c.decision_id
			WHERE c.source = w.source AND c.number = w.number AND c.entry = w.entry AND h.repo_id = $1 AND h.verdict = 'helped')
		ORDER BY 1`, repo, thread, times)
	return refs, wrap(err, "listing the muted cases of repository %d", repo)
}

// Unsettled returns the issues and discussions of a repository that may need
// attention: those updated since one time, those whose comment was due since
// another, and those whose decision is not yet carried out.
func (s *Store) Unsettled(ctx context.Context, repo RepoID, updated, due time.Time) ([]ThreadID, error) {
	ids, err := all(ctx, s, scanValue[ThreadID], `
		SELECT id FROM threads WHERE repo_id = $1 AND kind <> 'pull' AND updated_at >= $2
		UNION SELECT thread_id FROM decisions WHERE repo_id = $1 AND (due_at >= $3 OR status IN ('due', 'failed'))
		ORDER BY 1`, repo, instant(updated), instant(due))
	return ids, wrap(err, "listing the unsettled threads of repository %d", repo)
}
