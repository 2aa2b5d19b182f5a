package cases_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/indexer/cases"
	"precedent/kb"
)

func TestDuplicateOf(t *testing.T) {
	asDuplicate := func(t *kb.Thread) { t.StateReason = "duplicate" }
	tests := []struct {
		thread *kb.Thread
		want   int
	}{
		{open(9, "mona: Duplicate of #4"), 4},
		{open(9, "mona: /duplicate #4"), 4},
		{closed(9, "mona: Unlike #3, this is a dupe of [#4](https://github.com/acme/relay/issues/4)."), 4},
		{closed(9, "mona: /close in favor of #4\nClosing in favor of #4"), 4},
		{closed(9, "rita: Sorry, this is the same as #4."), 4},
		{closed(9, "mona: Probably a duplicate of #4, closing."), 4},
		{with(closed(9, "mona: See #4."), asDuplicate), 4},
		{closed(9, "mona: Duplicate of #3", "mona: Rather, a duplicate of #4"), 4},

		{closed(9, "mona: See #4."), 0},
		{closed(9, "mona: Probably a duplicate of #4."), 0},
		{closed(9, "mona: Is this a duplicate of #4?"), 0},
		{closed(9, "mona: This is not a duplicate of #4."), 0},
		{closed(9, "mona: Duplicate of #4", "milo: Not a duplicate after all."), 0},
		{closed(9, "mona: > Duplicate of #4\n\nWhy?"), 0},
		{closed(9, "sam: Duplicate of #4"), 0},
		{closed(9, "mona: Duplicate of acme/other#4, see also #3"), 0},
		{with(open(9, "mona: Duplicate of #4"), func(t *kb.Thread) { t.StateReason = "reopened" }), 0},
	}
	for _, test := range tests {
		ref, since, ok := cases.DuplicateOf(test.thread)
		if ref.Number != test.want || ok != (test.want != 0) || ok && since.Before(test.thread.Comments[0].CreatedAt) {
			t.Errorf("%q: got %v since %v, want #%d", test.thread.Comments[0].Body, ref, since, test.want)
		}
	}
}

func TestDuplicatesPool(t *testing.T) {
	tr := newTracker(t,
		open(1, "sam: Same here."),
		closed(2, advice, "rita: That fixed it.", "mona: Duplicate of #1"),
		closed(3, "mona: Duplicate of #2"),
		closed(4, "mona: Duplicate of #5"), closed(5, "mona: Duplicate of #6"), closed(6, "mona: Duplicate of #5"),
		open(7, advice),
		closed(8, tip, "rita: That fixed it.", "rita: Duplicate of #7"),
		closed(9, "mona: Duplicate of #404"),
	)
	for number, want := range map[int]int{1: 1, 2: 1, 3: 1, 4: 5, 5: 5, 6: 5, 8: 7, 9: 9} {
		if got := tr.caseOf(number).Thread.Ref.Number; got != want {
			t.Errorf("#%d belongs to #%d, want #%d", number, got, want)
		}
	}
	if c := tr.caseOf(3); !slices.Equal(numbers(c.Duplicates), []int{2, 3}) || c.Resolution.Grade != kb.Confirmed || !strings.Contains(c.Resolution.URL, "/issues/2#") {
		t.Errorf("the chain should lend its answer; got %v, %+v", c.Duplicates, c.Resolution)
	}
	if r := tr.caseOf(7).Resolution; r.Author != "mona" {
		t.Errorf("a self-declared duplicate displaced the maintainer's answer: %+v", r)
	}
}

func TestOtherRepositoriesStayOut(t *testing.T) {
	elsewhere := func(t *kb.Thread) { t.Ref.Repo = "acme/private" }
	tr := newTracker(t,
		fixedLate("mona: Fixed by acme/private#2"),
		with(merged(2, "main", "Secret plan", "Fixes acme/relay#1"), elsewhere),
		with(closed(3, advice, "rita: Works now.", "mona: Duplicate of acme/relay#1"), elsewhere),
		closed(4, "mona: Duplicate of acme/private#3"),
	)
	for _, number := range []int{1, 4} {
		want := &kb.Case{Thread: tr.thread(number), Resolution: kb.Resolution{Grade: kb.Unresolved}}
		if diff := cmp.Diff(want, tr.caseOf(number)); diff != "" {
			t.Errorf("#%d (-want +got):\n%s", number, diff)
		}
	}
}

// A replay must not see the future, through any thread, link, release or roster.
func TestHorizonEqualsAStoreCutThere(t *testing.T) {
	history := func() []*kb.Thread { return slices.Concat(family(), stewardship("una", 6, 10, 14, 18, 22, 26)) }
	whole := newTracker(t, history()...)
	whole.publish(familyReleases...)
	grades := map[kb.Grade]bool{}
	for hours := 25; hours < 30*24; hours += 47 {
		horizon := epoch.Add(time.Duration(hours) * time.Hour)
		var past []*kb.Thread
		for _, thread := range history() {
			if thread.CreatedAt.Before(horizon) {
				past = append(past, thread.Before(horizon))
			}
		}
		cut := newTracker(t, past...)
		cut.publish(slices.DeleteFunc(slices.Clone(familyReleases), func(r kb.Release) bool { return !r.PublishedAt.Before(horizon) })...)
		for _, thread := range past {
			want, got := cut.caseOf(thread.Ref.Number), whole.caseAt(thread.Ref.Number, horizon)
			if diff := cmp.Diff(want, got, cmp.Transformer("ref", func(t *kb.Thread) kb.Ref { return t.Ref })); diff != "" {
				t.Errorf("%s at %v (-cut +replayed):\n%s", thread.Ref, horizon, diff)
			}
			grades[got.Resolution.Grade] = true
		}
	}
	if !grades[kb.Unresolved] || !grades[kb.Suggested] || !grades[kb.Fixed] {
		t.Errorf("the horizons should pass through several grades; got %v", grades)
	}
}
