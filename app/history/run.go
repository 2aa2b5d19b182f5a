package history

import (
	"context"
	"errors"
	"time"

	"precedent/app/gh"
	"precedent/kb"
)

// A step that fails is tried again after firstRetry, then twice that, and so on:
// for about a minute in all.
const (
	firstRetry = 250 * time.Millisecond
	maxRetries = 8
)

// An Observer follows [Syncer.Run]. Either function may be nil.
type Observer struct {
	Stepped func(Progress)
	Waiting func(reason error, wait time.Duration)
}

// Run steps until a pass has ended, for callers that have no job queue. It waits
// out rate limits and passing failures. After finishing a pass that was
// interrupted, it does another, as the first may have begun long ago.
func (s *Syncer) Run(ctx context.Context, client *gh.Client, id kb.RepoID, observer Observer) (Progress, error) {
	progress, err := s.Progress(ctx, id)
	if err == nil && progress.Running {
		progress, err = s.pass(ctx, client, id, observer)
	}
	if err != nil {
		return progress, err
	}
	return s.pass(ctx, client, id, observer)
}

func (s *Syncer) pass(ctx context.Context, client *gh.Client, id kb.RepoID, observer Observer) (progress Progress, err error) {
	for {
		err = observer.Persist(ctx, func() (err error) {
			progress, err = s.Step(ctx, client, id)
			return err
		})
		if err != nil || !progress.Running {
			return progress, err
		}
		if observer.Stepped != nil {
			observer.Stepped(progress)
		}
	}
}

// Persist calls try until it succeeds, is refused for good, or keeps failing.
func (o Observer) Persist(ctx context.Context, try func() error) error {
	for failures := 0; ; {
		err := try()
		wait := firstRetry << failures
		if limited, ok := errors.AsType[*gh.RateLimitError](err); ok {
			wait = limited.Wait()
		} else if failures++; err == nil || ctx.Err() != nil || gh.Permanent(err) || failures > maxRetries {
			return err
		}
		if o.Waiting != nil {
			o.Waiting(err, wait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
