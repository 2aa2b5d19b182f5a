package main

import (
	"context"
	"os"
	"time"
)

func (b *bench) timeImport(ctx context.Context) error {
	took, err := b.importTime(ctx, b.given)
	if err != nil {
		return err
	}
	if err := b.loadStock(ctx); err != nil {
		return err
	}
	whole := b.given.imported
	b.compare("import, learning apart / stock Bleve", took, b.stock.took, atMost(1.5, 1))
	b.note("import, with learning", "%v, and %v of processor time", brief(whole.took), brief(whole.cpu))
	b.holdMemory("memory of import", whole.usage)
	return nil
}

// importTime returns how long a tracker takes to import, learning apart.
func (b *bench) importTime(ctx context.Context, t *tracker) (time.Duration, error) {
	if err := b.load(ctx, t); err != nil {
		return 0, err
	}
	learning, err := t.imported.learning()
	return t.imported.took - learning, err
}

func (b *bench) timeReplay(ctx context.Context) error {
	ours, err := b.command(ctx, "replay", b.given.archive, "--out", os.DevNull)
	if err != nil {
		return err
	}
	b.note("replay", "%v, and %v of processor time", brief(ours.took), brief(ours.cpu))
	began := time.Now()
	if err := b.replayPeer(ctx); err != nil {
		return err
	}
	b.compare("peer's whole run / replay, import included", time.Since(began), ours.took, atLeast(5, 10))
	return nil
}

// timeLargeTracker compares the given tracker with one ten times its size.
func (b *bench) timeLargeTracker(ctx context.Context) error {
	large, err := b.newTracker("large", grow(b.threads, 10))
	if err != nil {
		return err
	}
	var (
		imports   [2]time.Duration
		diagnoses [2]timings
		doors     [2][]doorTime
	)
	for i, t := range []*tracker{b.given, large} {
		if imports[i], err = b.importTime(ctx, t); err != nil {
			return err
		}
		if diagnoses[i], err = diagnoseEach(ctx, t, sample(b.issues, b.samples)); err != nil {
			return err
		}
		if doors[i], err = b.tryDoors(ctx, t, b.issues); err != nil {
			return err
		}
	}
	b.compare("ten times the tracker: import, learning apart", imports[1], imports[0], atMost(13, 10))
	b.compare("import, with learning", large.imported.took, b.given.imported.took, atMost(13, 10))
	b.note("memory of import", "%.0f MB, %.0f MB apart from mapped files", megabytes(large.imported.resident), megabytes(large.imported.private))
	b.compare("diagnosis, median", diagnoses[1].median(), diagnoses[0].median(), atMost(4, 2))
	b.compare("diagnosis, 99th percentile", diagnoses[1].percentile(99), diagnoses[0].percentile(99), atMost(4, 2))
	for i, d := range doors[1] {
		if d.served {
			b.compare(d.name, d.median(), doors[0][i].median(), atMost(4, 2))
		} else {
			b.note(d.name, "%v / %v", brief(d.median()), brief(doors[0][i].median()))
		}
	}
	return nil
}
