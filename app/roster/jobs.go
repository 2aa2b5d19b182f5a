package roster

import (
	"github.com/riverqueue/river"

	"precedent/app/queue"
)

// A Refresh job reads a repository's settings when no push has asked for that.
type Refresh struct{ queue.Origin }

// Kind implements [queue.Job].
func (Refresh) Kind() string { return "refresh" }

// InsertOpts implements [river.JobArgsWithInsertOpts].
func (Refresh) InsertOpts() river.InsertOpts { return queue.Single(queue.Backfill) }

// A Sync job fetches a repository's history, or what has changed in it. For a
// source, its installation is one that names it.
type Sync struct{ queue.Origin }

// Kind implements [queue.Job].
func (Sync) Kind() string { return "sync" }

// InsertOpts implements [river.JobArgsWithInsertOpts].
func (Sync) InsertOpts() river.InsertOpts { return queue.Single(queue.Backfill) }
