package queue

import (
	"cmp"
	"sync"

	"github.com/riverqueue/river"
	"golang.org/x/time/rate"
)

// An installation's share of a lane.
const (
	shareBurst   = 32 // jobs at once
	shareRate    = 1  // jobs a second after that
	shareWorkers = 6  // of the live lane, so that jobs that hang leave room for others
)

// shares keeps one installation from crowding out the rest. River has no limit
// per key, so each replica counts for itself.
type shares struct {
	mu      sync.Mutex
	queued  map[share]*rate.Limiter
	running map[int64]int
}

type share struct {
	installation int64
	lane         string
}

// place chooses where jobs wait. Past its installation's share, live work moves
// to the flood lane and other work to the back of its own.
func (q *Queue) place(jobs []Job) []river.InsertManyParams {
	params := make([]river.InsertManyParams, len(jobs))
	for i, job := range jobs {
		var opts river.InsertOpts
		if own, ok := job.(river.JobArgsWithInsertOpts); ok {
			opts = own.InsertOpts()
		}
		opts.Queue = cmp.Or(opts.Queue, Live)
		if !q.shares.allow(share{job.origin().Installation, opts.Queue}) {
			opts.Priority = river.PriorityDefault + 1
			if opts.Queue == Live {
				opts.Queue = Flood
			}
		}
		params[i] = river.InsertManyParams{Args: job, InsertOpts: &opts}
	}
	return params
}

func (s *shares) allow(key share) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queued[key] == nil {
		s.queued[key] = rate.NewLimiter(shareRate, shareBurst)
	}
	return s.queued[key].Allow()
}

func (s *shares) enter(installation int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running[installation] >= shareWorkers {
		return false
	}
	s.running[installation]++
	return true
}

func (s *shares) leave(installation int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running[installation]--
}
