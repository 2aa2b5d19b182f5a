// Bench times Precedent through each of its interfaces, beside the plainest
// program that does a part of the same work, and holds the ratios to targets.
//
//	go run ./bench [-archive FILE] [-only import,diagnosis]
//
// It builds the program from the source around it, and talks only to servers
// that it has started on loopback. It needs Linux, to read a process's memory.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
)

// A section is a part of the benchmark that can be run alone.
type section struct {
	name string
	run  func(*bench, context.Context) error
}

var sections = []section{
	{"import", (*bench).timeImport},
	{"diagnosis", (*bench).timeDiagnosis},
	{"cold", (*bench).timeColdStart},
	{"report", (*bench).timeLongReports},
	{"doors", (*bench).timeDoors},
	{"webhooks", (*bench).timeWebhooks},
	{"app", (*bench).timeApp},
	{"repos", (*bench).timeManyRepos},
	{"scale", (*bench).timeLargeTracker},
	{"replay", (*bench).timeReplay},
}

// sizes say how much work is timed.
type sizes struct {
	generated  int // threads in the tracker that stands in for an archive
	small      int // threads in the small tracker
	repos      int // in the server with many
	samples    int // reports diagnosed
	repeats    int // of each command
	requests   int // of each page and call
	deliveries int // from each number of senders
}

var fullSizes = sizes{generated: 2000, small: 200, repos: 500, samples: 1000, repeats: 21, requests: 101, deliveries: 30_000}

func main() {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	archive := flag.String("archive", "", "the history of one tracker; without it, one is generated from the examples")
	only := flag.String("only", strings.Join(names, ","), "the sections to run")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	missed, err := run(ctx, os.Stdout, *archive, strings.Split(*only, ","), fullSizes)
	stop()
	if err == nil && missed > 0 {
		err = fmt.Errorf("%d of the musts were missed", missed)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run runs the named sections, and returns how many musts were missed.
func run(ctx context.Context, out io.Writer, archive string, names []string, size sizes) (missed int, err error) {
	var chosen []section
	for _, name := range names {
		i := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
		if i < 0 {
			return 0, fmt.Errorf("there is no section %q; -help lists them", name)
		}
		chosen = append(chosen, sections[i])
	}
	dir, err := os.MkdirTemp("", "precedent-bench-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	b := &bench{sizes: size, table: table{out: out}, dir: dir}
	if err := b.prepare(ctx, archive); err != nil {
		return 0, err
	}
	for _, s := range chosen {
		fmt.Fprintf(out, "\n%s\n", s.name)
		if err := s.run(b, ctx); err != nil {
			return 0, fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return b.missed, nil
}
