package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/kb"
)

// The figures of so small a run mean nothing. It shows that every section still works.
func TestEverySectionRuns(t *testing.T) {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	var out strings.Builder
	_, err := run(t.Context(), &out, "", names, sizes{generated: 16, small: 8, repos: 2, samples: 5, repeats: 1, requests: 1, deliveries: 5})
	if err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	for _, name := range names {
		if !regexp.MustCompile(`\n` + name + `\n  \w.*\d`).MatchString(out.String()) {
			t.Errorf("%s printed no figure:\n%s", name, &out)
		}
	}
}

func TestGrownTrackerHasNewWordsAndItsOwnReferences(t *testing.T) {
	day := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	grown := slices.Collect(grow([]*kb.Thread{
		{Ref: kb.Ref{Number: 1}, CreatedAt: day, Title: "the the the the quokka"},
		{Ref: kb.Ref{Number: 2}, CreatedAt: day.Add(time.Hour), Title: "the #1, the 1"},
	}, 2))
	var titles []string
	for i, thread := range grown {
		if titles = append(titles, thread.Title); thread.Ref.Number != i+1 || i > 0 && thread.CreatedAt.Before(grown[i-1].CreatedAt) {
			t.Errorf("thread %d is #%d, of %v", i+1, thread.Ref.Number, thread.CreatedAt)
		}
	}
	if want := []string{"the the the the quokka", "the #1, the 1", "the the the the quokkaab", "the #3, the 1"}; !slices.Equal(titles, want) {
		t.Errorf("titles = %q, want %q", titles, want)
	}
}

func TestTableCountsMissedMusts(t *testing.T) {
	var out strings.Builder
	figures := table{out: &out}
	figures.compare("faster", 2*time.Second, time.Second, atLeast(3, 10))
	figures.compare("slower", 2*time.Second, time.Second, atMost(3, 1.5))
	figures.compare("slower", time.Second, time.Second, atMost(3, 1.5))
	if !regexp.MustCompile(`(?s)MISSES THE MUST.*meets the must.*meets the aim`).MatchString(out.String()) || figures.missed != 1 {
		t.Errorf("%d missed in:\n%s", figures.missed, &out)
	}
}
