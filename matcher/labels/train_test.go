package labels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"precedent/kb/kbtest"
)

func open(t testing.TB) *tracker { return newTracker(t, kbtest.Open(t), "acme/widgets") }

func TestLearnedLabels(t *testing.T) {
	tr := open(t)
	tr.file(100, tr.usual).learn()

	got := tr.suggest(tr.crash(), Query{})
	wantAdded(t, got, "kind/bug")
	bestFirst := func(a, b Score) int { return cmp.Compare(b.Confidence, a.Confidence) }
	if len(got.Scores) != 2 || !slices.IsSortedFunc(got.Scores, bestFirst) {
		t.Errorf("scores are %v, want both labels, best first", got.Scores)
	}
	wantAdded(t, tr.suggest(tr.wish(), Query{}), "kind/feature")
}

func TestConfidenceIsHowOftenPeopleUseTheLabel(t *testing.T) {
	for _, share := range []float64{0.3, 0.65, 0.95} {
		tr := open(t)
		tr.file(400, func(i int) issue {
			if i%2 == 0 && tr.random.Float64() < share {
				return tr.crash("kind/bug", "stability")
			}
			return tr.usual(i)
		}).learn()

		const samples = 50
		mean, added := 0.0, 0
		for range samples {
			got := tr.suggest(tr.crash(), Query{})
			mean += got.confidence("stability") / samples
			if slices.Contains(got.Add, "stability") {
				added++
			}
		}
		if math.Abs(mean-share) > 0.1 {
			t.Errorf("used on %.2f of crashes: mean confidence is %.2f", share, mean)
		}
		if reliable := share >= minPrecision; reliable && added < samples*9/10 || !reliable && added > samples/10 {
			t.Errorf("used on %.2f of crashes: added to %d of %d", share, added, samples)
		}
	}
}

func TestNewcomersIssuesMayBeLabelledLessOften(t *testing.T) {
	tr := open(t)
	by := func(author string, i issue) issue {
		i.author = author
		return i
	}
	tr.file(400, func(i int) issue {
		switch {
		case i%8 == 0:
			return by(fmt.Sprint("visitor", i), tr.crash("triaged"))
		case i%4 == 0:
			return by(fmt.Sprint("visitor", i), tr.crash("kind/bug"))
		}
		return by("ada", tr.usual(i))
	}).learn()

	wantAdded(t, tr.suggest(by("ada", tr.crash()), Query{}), "kind/bug")
	if got := tr.suggest(by("stranger", tr.crash()), Query{}).confidence("kind/bug"); math.Abs(got-0.5) > 0.15 {
		t.Errorf("confidence for a newcomer is %.2f, want about a half", got)
	}
}

func TestAFewUsesEarnNoTrust(t *testing.T) {
	tr := open(t)
	tr.file(6, tr.usual).learn()
	wantAdded(t, tr.suggest(tr.crash(), Query{}))
}

func TestUnlabelledIssuesAreWeakEvidence(t *testing.T) {
	// Three crashes in ten lack the label.
	learn := func(others ...string) Result {
		tr := open(t)
		tr.file(200, func(i int) issue {
			if i%2 == 0 && i/2%10 < 3 {
				return tr.crash(others...)
			}
			return tr.usual(i)
		}).learn()
		return tr.suggest(tr.crash(), Query{})
	}
	unseen, seen := learn(), learn("triaged")
	wantAdded(t, unseen, "kind/bug")
	wantAdded(t, seen)
}

func TestOwnLabelsTeachNothing(t *testing.T) {
	tr := open(t)
	ours := func(i issue) issue {
		i.own = i.labels
		return i
	}
	tr.file(40, tr.usual)
	tr.file(100, func(int) issue { return ours(tr.wish("area/ours")) })
	tr.file(100, func(int) issue { return ours(tr.crash("kind/bug")) }).learn()

	if got := tr.suggest(tr.wish(), Query{}); got.confidence("area/ours") >= 0 {
		t.Errorf("learned a label that only we use: %v", got.Scores)
	}
	// Nor do they count against a label.
	wantAdded(t, tr.suggest(tr.crash(), Query{}), "kind/bug")
}

func TestALabelThatPeopleKeepRemovingIsGivenUp(t *testing.T) {
	tr := open(t)
	tr.file(40, tr.usual).file(60, func(int) issue {
		removed := tr.crash()
		removed.own = []string{"kind/bug"}
		return removed
	}).learn()
	wantAdded(t, tr.suggest(tr.crash(), Query{}))
}

func TestRivalsAreDiscovered(t *testing.T) {
	tr := open(t)
	tr.file(100, func(i int) issue {
		if i%2 == 0 {
			return tr.crash("defect", "stability")
		}
		return tr.wish("idea")
	}).learn()

	wantAdded(t, tr.suggest(tr.crash("Stability"), Query{}), "defect")
	wantAdded(t, tr.suggest(tr.crash("idea"), Query{}))
}

func TestSlashCommandAtTheEndOfALongBody(t *testing.T) {
	tr := open(t)
	kinds := []string{"alpha", "beta", "gamma"}
	tr.file(120, func(i int) issue {
		post := tr.vague("kind/" + kinds[i%3])
		post.body += "\n/kind " + kinds[i%3]
		return post
	}).learn()

	post := tr.vague()
	post.body = strings.Repeat(post.body+"\n", 100) + "/kind beta\n"
	want := tr.suggest(post, Query{})
	wantAdded(t, want, "kind/beta")

	post.body = strings.ReplaceAll(post.body, "\n", "\r\n")
	if got := tr.suggest(post, Query{}); !slices.Equal(got.Scores, want.Scores) {
		t.Errorf("with CRLF the scores are %v, want %v", got.Scores, want.Scores)
	}
}

func TestTrainingIsDeterministic(t *testing.T) {
	scores := func() []Score {
		tr := open(t)
		return tr.file(60, tr.usual).learn().suggest(tr.vague(), Query{}).Scores
	}
	if first, second := scores(), scores(); len(first) == 0 || !slices.Equal(first, second) {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestDegenerateTrackers(t *testing.T) {
	for name, post := range map[string]issue{
		"no labels":        {title: "Crash"},
		"no text":          {labels: []string{"bug"}},
		"one label on all": {title: "Crash", body: "panic", labels: []string{"bug"}},
		"names of no word": {title: "\xff?", body: "/\n/ ", labels: []string{"🐛", "/", ":"}},
	} {
		t.Run(name, func(t *testing.T) {
			tr := open(t)
			tr.file(20, func(int) issue { return post }).learn()
			got := tr.suggest(issue{}, Query{})
			if len(got.Scores) != len(post.labels) {
				t.Errorf("scores are %v, want one for each of %q", got.Scores, post.labels)
			}
			for _, s := range got.Scores {
				if !(s.Confidence >= 0 && s.Confidence <= 1) {
					t.Errorf("confidence in %s is %v", s.Name, s.Confidence)
				}
			}
		})
	}
}

func TestHistoryKeepsTheLatestIssues(t *testing.T) {
	tr := open(t)
	var h history
	for range maxLabelled + 10 {
		h.add(tr.thread(issue{labels: []string{"bug"}}))
		h.add(tr.thread(issue{}))
	}
	examples := h.examples(reader)
	if len(examples) != maxLabelled+maxUnlabelled || examples[len(examples)-1].age != 0 || examples[0].age != 2*maxLabelled-1 {
		t.Errorf("kept %d examples, aged %d to %d", len(examples), examples[0].age, examples[len(examples)-1].age)
	}
}
