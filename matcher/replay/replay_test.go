package replay_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/indexer/indextest"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher"
	"precedent/matcher/replay"
)

var update = flag.Bool("update", false, "rewrite the golden file")

const repoName = "acme/tool"

func history() []*kb.Thread { return kbtest.Tracker(repoName, 7, 200) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T) (store *kb.Store, repo kb.RepoID, predictions []replay.Prediction) {
	t.Helper()
	store, threads := kbtest.Open(t), history()
	m := matcher.New(store, indextest.Open(t, store, threads...))
	check(t, replay.Run(t.Context(), store, m, threads[0].RepoID, func(p replay.Prediction) error {
		predictions = append(predictions, p)
		return nil
	}))
	return store, threads[0].RepoID, predictions
}

// A change to reading, ranking or the verdict shows up here as a diff. If it is
// meant, measure it on real trackers and run this test with -update.
func TestGolden(t *testing.T) {
	_, _, predictions := run(t)
	var got strings.Builder
	var summary replay.Summary
	for _, p := range predictions {
		summary.Add(p)
		if p.Number > 150 {
			fmt.Fprintf(&got, "#%d %-8s %.1f %v\n", p.Number, p.Action, p.Confidence, p.Ranked[:min(len(p.Ranked), 3)])
		}
	}
	fmt.Fprintf(&got, "\n%s", &summary)
	const path = "testdata/replay.golden"
	if *update {
		check(t, os.WriteFile(path, []byte(got.String()), 0o600))
	}
	want, err := os.ReadFile(path)
	check(t, err)
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Error(diff)
	}
}

// Replay hides the future; an archive that was cut at that moment never had it.
func TestAgreesWithAnArchiveCutAtThatMoment(t *testing.T) {
	whole, wholeRepo, predictions := run(t)
	spoke := 0
	// Statistics are learned again when a tracker has changed by a twentieth, so
	// only these moments can be given those of the whole.
	for _, want := range predictions[191:] {
		threads := history()
		report := threads[want.Number-1].Before(threads[want.Number-1].CreatedAt)
		threads = threads[:want.Number-1]
		for i := range threads {
			threads[i] = threads[i].Before(report.CreatedAt)
		}
		store := kbtest.Open(t)
		repo, err := store.EnsureRepo(t.Context(), repoName)
		check(t, err)
		for _, name := range []string{"terms", "template"} {
			learned, err := whole.Learned(t.Context(), wholeRepo, name)
			check(t, err)
			check(t, store.PutLearned(t.Context(), repo.ID, name, learned))
		}
		m := matcher.New(store, indextest.Open(t, store, threads...))
		check(t, m.Learn(t.Context(), repo))
		d, err := m.Diagnose(t.Context(), matcher.Query{Thread: report, Scope: kb.Scope{All: true}})
		check(t, err)

		slices.SortFunc(d.Matches, func(a, b matcher.Match) int { return a.Rank - b.Rank })
		var ranked []int
		for _, match := range d.Matches {
			ref, err := kb.ParseRef(match.Ref)
			check(t, err)
			ranked = append(ranked, ref.Number)
		}
		if diff := cmp.Diff(want.Ranked, ranked) + cmp.Diff(want.Comment, d.Comment) + cmp.Diff(want.Confidence, d.Matches[0].Confidence); diff != "" {
			t.Errorf("#%d: replay (-) and the cut archive (+) differ:\n%s", want.Number, diff)
		}
		if d.Comment != "" {
			spoke++
		}
	}
	if spoke == 0 {
		t.Error("no comment was compared")
	}
}

func TestRefusesAnIssueWithoutADate(t *testing.T) {
	store, threads := kbtest.Open(t), history()[:3]
	threads[1].CreatedAt = time.Time{}
	m := matcher.New(store, indextest.Open(t, store, threads...))
	err := replay.Run(t.Context(), store, m, threads[0].RepoID, func(replay.Prediction) error { return nil })
	if err == nil || !strings.Contains(err.Error(), repoName+"#2 has no created_at") {
		t.Errorf("Run: %v", err)
	}
}
