package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"precedent/kb"
)

// A Failure is a job whose last attempt failed.
type Failure struct {
	ID       int64
	Kind     string
	Origin   Origin
	Number   int // of the thread, if the job is about one
	Error    string
	Attempts int
	At       time.Time
	GivenUp  bool // it will not run again unless it is retried
}

const maxFailures = 100

// A Selection picks jobs by what they are about. The ids are GitHub's.
type Selection struct {
	Repos         []int64 // zero picks every job that is about no one repository
	Installations []int64 // picks the jobs that are about all of one
}

func (s Selection) condition() string {
	const repo, installation = `coalesce(CAST(args ->> 'repo' AS BIGINT), 0)`, `CAST(args ->> 'installation' AS BIGINT)`
	list := func(ids []int64) string {
		items := []string{"NULL"} // PostgreSQL has no empty list
		for _, id := range ids {
			items = append(items, strconv.FormatInt(id, 10))
		}
		return strings.Join(items, ",")
	}
	return fmt.Sprintf(`(%[1]s IN (%[2]s) OR %[1]s = 0 AND %[3]s IN (%[4]s))`, repo, list(s.Repos), installation, list(s.Installations))
}

// Failures returns the latest failures of the selected jobs, newest first.
func (q *Queue) Failures(ctx context.Context, selected Selection) ([]Failure, error) {
	return q.failures(ctx, river.NewJobListParams(), selected)
}

// Retry runs a failed job again now, if it is among those selected.
func (q *Queue) Retry(ctx context.Context, selected Selection, id int64) error {
	failed, err := q.failures(ctx, river.NewJobListParams().IDs(id), selected)
	if err != nil {
		return err
	}
	if len(failed) == 0 {
		return fmt.Errorf("failed job %d: %w", id, kb.ErrNotFound)
	}
	_, err = q.river.JobRetry(ctx, id)
	return err
}

func (q *Queue) failures(ctx context.Context, params *river.JobListParams, selected Selection) ([]Failure, error) {
	list, err := q.river.JobList(ctx, params.
		States(rivertype.JobStateRetryable, rivertype.JobStateCancelled, rivertype.JobStateDiscarded).
		Where(selected.condition()).
		OrderBy(river.JobListOrderByID, river.SortOrderDesc).First(maxFailures))
	if err != nil {
		return nil, fmt.Errorf("listing failed jobs: %w", err)
	}
	var failures []Failure
	for _, job := range list.Jobs {
		var args struct {
			Origin
			Number int `json:"number"`
		}
		if err := json.Unmarshal(job.EncodedArgs, &args); err != nil || len(job.Errors) == 0 {
			continue
		}
		last := job.Errors[len(job.Errors)-1]
		failures = append(failures, Failure{
			ID: job.ID, Kind: job.Kind, Origin: args.Origin, Number: args.Number,
			Error: strings.TrimPrefix(last.Error, "JobCancelError: "), Attempts: job.Attempt, At: last.At,
			GivenUp: job.State != rivertype.JobStateRetryable,
		})
	}
	return failures, nil
}

// Probe reports whether a webhook could be stored now.
func Probe(ctx context.Context, store *kb.Store) error {
	const name = "probe"
	_, put := store.DB().ExecContext(ctx, `INSERT INTO locks (name, holder, expires_at) VALUES ($1, '', 0) ON CONFLICT DO NOTHING`, name)
	_, deleted := store.DB().ExecContext(ctx, `DELETE FROM locks WHERE name = $1`, name)
	return cmp.Or(put, deleted)
}

// Ages returns, for each lane, how long its oldest job has been ready to run.
// What waits in the inbox counts as live.
func (q *Queue) Ages(ctx context.Context) (map[string]time.Duration, error) {
	ages := map[string]time.Duration{}
	for lane := range workersPerLane {
		list, err := q.river.JobList(ctx, river.NewJobListParams().Queues(lane).States(rivertype.JobStateAvailable).
			OrderBy(river.JobListOrderByScheduledAt, river.SortOrderAsc).First(1))
		if err != nil {
			return nil, fmt.Errorf("finding the oldest %s job: %w", lane, err)
		}
		ages[lane] = 0
		if len(list.Jobs) > 0 {
			ages[lane] = max(0, time.Since(list.Jobs[0].ScheduledAt))
		}
	}
	since, err := q.waitingSince(ctx)
	if !since.IsZero() {
		ages[Live] = max(ages[Live], time.Since(since))
	}
	return ages, err
}
