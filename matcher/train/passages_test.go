package train

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"precedent/indexer/cases"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// labelled returns threads of two trackers, in which the comment that says
// "culprit" is right wherever it stands. Each tracker has a word of its own.
func labelled(t *testing.T) []Judged {
	t.Helper()
	var threads []*kb.Thread
	var labels strings.Builder
	for repo, own := range map[string]string{"acme/ferry": "ferryman", "acme/relay": "relayer"} {
		for number := 1; number <= 20; number++ {
			at := time.Date(2024, 3, number, 0, 0, 0, 0, time.UTC)
			thread := &kb.Thread{Ref: kb.Ref{Repo: repo, Number: number}, Kind: kb.Issue, Title: "It stops", CreatedAt: at, ClosedAt: at.Add(time.Hour)}
			for place := range 2 {
				word := "bystander"
				if place == number%2 {
					word = "culprit"
					fmt.Fprintf(&labels, "%s comment:%d\n", thread.Ref, place+1)
				}
				thread.Comments = append(thread.Comments, kb.Comment{
					GitHubID: int64(2*number + place), Author: kb.Person{Login: "mona", Association: "MEMBER"}, CreatedAt: at,
					Body: fmt.Sprintf("One %s among the many %s workers holds on to its lock all day long.", word, own),
				})
			}
			threads = append(threads, thread)
		}
	}
	store := kbtest.Open(t)
	if err := store.PutThreads(t.Context(), threads); err != nil {
		t.Fatal(err)
	}
	verdicts, err := ReadVerdicts(strings.NewReader(labels.String()))
	if err != nil {
		t.Fatal(err)
	}
	found, err := Judge(t.Context(), store, cases.NewMiner(store), verdicts)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestPassagesAreLearnedFromWordsThatTrackersShare(t *testing.T) {
	threads := labelled(t)
	model, err := FitPassages(threads)
	if err != nil {
		t.Fatal(err)
	}
	if model.Words["culprit"] <= 0 || model.Words["bystander"] >= 0 || model.Words["ferryman"] != 0 {
		t.Errorf("the words weigh %v", model.Words)
	}
	if right, err := CrossValidate(threads); right != len(threads) || err != nil {
		t.Errorf("%d of %d are right: %v", right, len(threads), err)
	}
}

func TestReadVerdicts(t *testing.T) {
	got, err := ReadVerdicts(strings.NewReader("\ufeff# a comment\r\n\r\nacme/relay#7\tpull:12  nothing\r\nacme/relay#8 comment:1"))
	want := []Verdict{
		{kb.Ref{Repo: "acme/relay", Number: 7}, []string{"pull:12", "nothing"}},
		{kb.Ref{Repo: "acme/relay", Number: 8}, []string{"comment:1"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for line, want := range map[string]string{
		"7 nothing":        "line 2: \"7\" is not of the form",
		"# only a comment": "no line labels a thread",
		"acme/relay#7 nothing\nacme/relay#7 nothing": "line 3 labels acme/relay#7 again",
		"acme/relay#7":           "line 2 names no passage",
		"acme/relay#7 comment:0": `line 2: "comment:0" is not`,
		"acme/relay#7 note:3":    `line 2: "note:3" is not`,
	} {
		if _, err := ReadVerdicts(strings.NewReader("\n" + line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}
