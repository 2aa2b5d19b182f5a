package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/blevesearch/bleve/v2"

	"precedent/indexer"
	"precedent/indexer/report"
	"precedent/kb"
	"precedent/matcher"
)

// timeDiagnosis gives the same reports to the matcher and to the peer, each with the whole tracker indexed.
func (b *bench) timeDiagnosis(ctx context.Context) error {
	if err := b.load(ctx, b.given); err != nil {
		return err
	}
	if err := b.loadStock(ctx); err != nil {
		return err
	}
	reports := sample(b.issues, b.samples)
	ours, err := diagnoseEach(ctx, b.given, reports)
	if err != nil {
		return err
	}
	stock, err := bleve.Open(b.stock.dir)
	if err != nil {
		return err
	}
	defer stock.Close()
	theirs, err := timeEach(len(reports), func(i int) error { return peer{stock}.search(ctx, reports[i], peerHits) })
	if err != nil {
		return err
	}
	b.compare("peer's search / whole diagnosis, median", theirs.median(), ours.median(), atLeast(3, 10))
	b.compare("the same, 99th percentile", theirs.percentile(99), ours.percentile(99), atLeast(10, 20))
	return nil
}

// diagnoseEach times the function that every interface calls.
func diagnoseEach(ctx context.Context, t *tracker, reports []*kb.Thread) (timings, error) {
	store, err := kb.Open(ctx, kb.Location{Dir: t.data})
	if err != nil {
		return nil, err
	}
	defer store.Close()
	index, err := indexer.Open(ctx, filepath.Join(t.data, "index"), store, slog.Default())
	if err != nil {
		return nil, err
	}
	defer index.Close()
	if err := index.Update(ctx, nil); err != nil {
		return nil, err
	}
	m := matcher.New(store, index)
	runtime.GC() // of what earlier sections left
	return timeEach(len(reports), func(i int) error {
		_, err := m.Diagnose(ctx, matcher.Query{Thread: reports[i], Scope: kb.Scope{All: true}})
		return err
	})
}

// timeColdStart times a new process for each report.
func (b *bench) timeColdStart(ctx context.Context) error {
	empty, err := b.newTracker("empty", func(func(*kb.Thread) bool) {})
	if err != nil {
		return err
	}
	files, err := b.reportFiles(sample(b.issues, b.repeats))
	if err != nil {
		return err
	}
	var took [2]timings
	for i, t := range []*tracker{b.given, empty} {
		if err := b.load(ctx, t); err != nil {
			return err
		}
		took[i], err = timeEach(len(files), func(i int) error {
			_, err := b.command(ctx, "diagnose", "--data", t.data, files[i])
			return err
		})
		if err != nil {
			return err
		}
	}
	b.compare("diagnose from cold / on an empty store", took[0].median(), took[1].median(), atMost(3, 1.5))
	return nil
}

// reportFiles writes each report as Markdown, and returns the paths.
func (b *bench) reportFiles(reports []*kb.Thread) ([]string, error) {
	paths := make([]string, len(reports))
	for i, t := range reports {
		paths[i] = b.path(fmt.Sprintf("report-%d.md", i))
		if err := os.WriteFile(paths[i], fmt.Appendf(nil, "# %s\n\n%s", t.Title, t.Body), 0o600); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// timeLongReports times reports of a hundredth, a tenth and all of the length that is read.
func (b *bench) timeLongReports(ctx context.Context) error {
	if err := b.load(ctx, b.given); err != nil {
		return err
	}
	var before time.Duration
	for _, size := range []int{report.MaxBody / 100, report.MaxBody / 10, report.MaxBody} {
		took, err := diagnoseEach(ctx, b.given, b.longReports(size))
		if err != nil {
			return err
		}
		if before > 0 {
			b.compare(fmt.Sprintf("report of %d kB / a tenth of it", size/1000), took.median(), before, atMost(12, 10))
		}
		before = took.median()
	}
	return nil
}

// longReports returns reports of the size, each made of many issues' bodies.
func (b *bench) longReports(size int) []*kb.Thread {
	reports := sample(b.issues, b.repeats)
	for i, t := range reports {
		var body strings.Builder
		for next := i * len(b.issues) / len(reports); body.Len() < size; next++ {
			body.WriteString(b.issues[next%len(b.issues)].Body + "\n\n")
		}
		t.Body = strings.ToValidUTF8(body.String()[:size], "")
	}
	return reports
}
