package profile_test

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/kb"
)

func day(n int) time.Time { return time.Date(2025, 1, n, 0, 0, 0, 0, time.UTC) }

// build returns the profile of one thread as it stood before the horizon.
func build(horizon time.Time) *profile.Profile {
	ann, bob := kb.Person{Login: "ann"}, kb.Person{Login: "bob"}
	thread := (&kb.Thread{
		ID: 4, RepoID: 2, Ref: kb.Ref{Repo: "a/b", Number: 7}, Title: "etcd: no leader", Author: ann, CreatedAt: day(1), ClosedAt: day(4),
		Comments: []kb.Comment{
			{Author: bob, Body: "The disk is slow", CreatedAt: day(2)},
			{Author: ann, Body: "A faster disk cured it", CreatedAt: day(3)},
		},
	}).Before(horizon)
	p := profile.New(thread, &report.Report{
		Kind: report.Problem, Title: thread.Title, Prose: "The leader is lost every hour.", Code: "heartbeat-interval: 100",
		Environment: report.Environment{OS: "debian", Arch: "arm64"}, Frames: []string{"raft.Step"}, Tests: []string{"TestElect"},
		Errors: []report.Error{{Signature: "lost the lease: timeout", Class: report.Fatal, Vague: true}, {Signature: "hum", Class: report.Noise}},
	})
	for _, c := range thread.Comments {
		p.AddReply(c, []report.Error{{Signature: "slow fsync by " + c.Author.Login, Class: report.Specific}})
	}
	return p
}

func TestEncodeKeepsEverything(t *testing.T) {
	want := build(time.Time{})
	want.Hidden, want.Corrected, want.Parent, want.Folded = true, day(5), 3, day(4)
	data := want.Encode()
	got, err := profile.Decode(data)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	for n := range data {
		if _, err := profile.Decode(data[:n]); !errors.Is(err, profile.ErrCorrupt) {
			t.Fatalf("the first %d bytes decode with %v", n, err)
		}
	}
}

func TestRewindEqualsThePast(t *testing.T) {
	for n := 1; n <= 5; n++ {
		got := build(time.Time{})
		got.Rewind(day(n))
		if diff := cmp.Diff(build(day(n)), got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("day %d:\n%s", n, diff)
		}
	}
}

func TestOthersErrorsAreAside(t *testing.T) {
	want := []profile.Error{
		{Signature: "lost the lease: timeout", Class: report.Fatal, Vague: true},
		{Signature: "slow fsync by bob", Class: report.Specific, Aside: true},
		{Signature: "slow fsync by ann", Class: report.Specific},
	}
	if diff := cmp.Diff(want, build(time.Time{}).AllErrors()); diff != "" {
		t.Error(diff)
	}
}

func TestStats(t *testing.T) {
	counter := profile.NewCounter(200)
	for i := range 200 {
		r := &report.Report{Title: fmt.Sprint("cluster ", i), Prose: "cluster"}
		if i < 5 {
			r.Title, r.Prose = "cluster walrus", "walrus walrus heron yesterday"
		}
		counter.Add(profile.New(&kb.Thread{}, r))
	}
	data, err := counter.Stats().MarshalBinary()
	stats := new(profile.Stats)
	if err := errors.Join(err, stats.UnmarshalBinary(data)); err != nil {
		t.Fatal(err)
	}
	if got := stats.Count(profile.Phrase("walrus")); math.Abs(got-5) > 0.5 {
		t.Errorf("walrus is in %.1f threads, want 5", got)
	}
	// A topic, a word as rare that is said once, an everyday word, and a word of every thread.
	order := []string{"walrus", "heron", "yesterday", "cluster"}
	for i, word := range order[1:] {
		if a, b := stats.Weight(profile.Phrase(order[i])), stats.Weight(profile.Phrase(word)); a <= b {
			t.Errorf("%s weighs %.2f, and %s %.2f", order[i], a, word, b)
		}
	}

	probe := stats.Probe(profile.Text("walrus heron"))
	if o := probe.Compare(profile.Text("herons and walrus")); math.Abs(o.Cosine-1) > 1e-6 {
		t.Errorf("the same words give %+v", o)
	}
	if o := probe.Compare(profile.Text("walrus")); o.OfOther != 1 || o.OfProbe >= 1 || o.OfProbe != probe.Within(profile.Text("walrus")) {
		t.Errorf("a part gives %+v", o)
	}
	if o := probe.Compare(profile.Text("otter")); o != (profile.Overlap{}) {
		t.Errorf("other words give %+v", o)
	}
}
