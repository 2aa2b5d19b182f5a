package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"precedent/kb"
)

// A bench is one run, with what its sections share.
type bench struct {
	sizes
	table

	dir     string // for all that it writes
	program string // precedent, built
	given   *tracker
	threads []*kb.Thread // of the given tracker
	issues  []*kb.Thread // those that are no pull requests
	stock   *stockIndex  // nil until it is needed
}

// A tracker is an archive and, once that is imported, its data.
type tracker struct {
	archive  string
	data     string
	imported *outcome
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// prepare builds the program and reads the archive.
func (b *bench) prepare(ctx context.Context, archive string) (err error) {
	b.program = b.path("precedent")
	build := exec.CommandContext(ctx, "go", "build", "-o", b.program, "precedent/cmd/precedent")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("building the program: %w", err)
	}
	b.given = &tracker{archive: archive, data: b.path("given")}
	if archive == "" {
		if b.given, err = b.growExamples(ctx); err != nil {
			return err
		}
	}
	if b.threads, err = readThreads(b.given.archive); err != nil {
		return err
	}
	for _, t := range b.threads {
		if t.Kind != kb.Pull {
			b.issues = append(b.issues, t)
		}
	}
	if len(b.issues) == 0 {
		return errors.New("the archive has no issues")
	}
	fmt.Fprintf(b.out, "%s: %d threads, on %d cores\n", filepath.Base(b.given.archive), len(b.threads), runtime.NumCPU())
	return nil
}

func (b *bench) growExamples(ctx context.Context) (*tracker, error) {
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the examples: %w", err)
	}
	seed, err := readThreads(filepath.Join(strings.TrimSpace(string(root)), "examples", "ferry.jsonl"))
	if err != nil {
		return nil, err
	}
	return b.newTracker("generated", grow(seed, max(b.generated/len(seed), 1)))
}

// load imports a tracker, unless that has been done.
func (b *bench) load(ctx context.Context, t *tracker) (err error) {
	if t.imported == nil {
		t.imported, err = b.command(ctx, "import", "--log-level", "debug", "--data", t.data, t.archive)
	}
	return err
}

// sample returns up to n of the issues, evenly spread, each as it was when opened.
func sample(issues []*kb.Thread, n int) []*kb.Thread {
	chosen := make([]*kb.Thread, min(n, len(issues)))
	for i := range chosen {
		t := issues[i*len(issues)/len(chosen)]
		chosen[i] = t.Before(t.CreatedAt)
	}
	return chosen
}
