package kbtest

import (
	"testing"
	"time"

	"precedent/kb"
)

// Patience ends a wait that has gone wrong. It measures no speed.
const Patience = 3 * time.Minute

// Unfinished is a table for [Count]: the kind of each job that has not ended, in the
// inbox or beyond. Only one query can tell that none is left, as work moves both
// ways: a job's write to GitHub comes back to the inbox as a webhook.
const Unfinished = `(SELECT kind FROM inbox UNION ALL SELECT kind FROM river_job WHERE finalized_at IS NULL) AS unfinished`

// Count returns the number of rows in a table, which a WHERE clause may follow.
func Count(tb testing.TB, store *kb.Store, from string) (n int) {
	tb.Helper()
	if err := store.DB().QueryRowContext(tb.Context(), `SELECT count(*) FROM `+from).Scan(&n); err != nil {
		tb.Fatal(err)
	}
	return n
}

// Until waits for a condition to hold, and fails the test when [Patience] runs out.
func Until(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("timed out waiting until %s", what)
		}
	}
}
