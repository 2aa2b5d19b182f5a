package app

import (
	"context"
	"time"

	"precedent/kb"
)

// tidyIndex compacts the index after each sweep's interval in which the store has
// changed, for that is when deleted text leaves the index's files. It is no job,
// because every replica has an index of its own.
func (a *App) tidyIndex(ctx context.Context) {
	var tidied kb.Seq
	for ticks := time.Tick(a.tuning.Sweep); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		seq, err := a.store.Seq(ctx)
		if err == nil && seq != tidied {
			if err = a.index.Update(ctx, nil); err == nil {
				err = a.index.Compact(ctx)
			}
		}
		if err == nil {
			tidied = seq
		} else if ctx.Err() == nil {
			a.log.Warn("the index was not compacted", "error", err)
		}
	}
}
