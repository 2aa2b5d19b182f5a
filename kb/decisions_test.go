package kb_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"precedent/kb"
	"precedent/kb/kbtest"
)

const widgetOnGitHub = 77

// decided stores a report in a watched repository, and returns a decision about
// it, not yet stored, that cites thread 1.
func decided(t *testing.T, s *kb.Store, number int, author string) *kb.Decision {
	t.Helper()
	repo := got(s.PutRepo(t.Context(), kb.Repo{Name: "acme/widget", GitHubID: widgetOnGitHub, Public: true}))(t)
	succeed(t, s.PutWatch(t.Context(), kb.Watch{Repo: repo}))
	thread := post(number, "It fails.")
	thread.Author.Login = author
	putThreads(t, s, thread)
	return &kb.Decision{
		CreatedAt: march(2), ThreadID: thread.ID, RepoID: repo.ID, Ref: thread.Ref, Kind: kb.Issue, Title: thread.Title,
		Action: "diagnose", Status: kb.StatusPending, Comment: "Turn it off and on.", Evidence: "digest",
		Cases: []string{"acme/widget#1"}, Citations: []kb.Citation{{Source: widgetOnGitHub, Number: 1}},
	}
}

func TestDecisionRoundTripsAndRefusesAStaleCopy(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		d := decided(t, s, 2, "ann")
		d.Labels, d.Round, d.DueAt = []string{"bug"}, 1<<40, march(3)
		d.Outcome = kb.Outcome{Up: 2, Down: 1, LabelsKept: []string{"a"}, LabelsRemoved: []string{"b"}, Linked: true, CheckedAt: march(4)}
		succeed(t, s.PutDecision(t.Context(), d))
		stale := got(s.DecisionOn(t.Context(), d.ThreadID))(t)
		same(t, "the decision", stale, d)

		d.Status = kb.StatusRejected
		succeed(t, s.PutDecision(t.Context(), d))
		if err := s.PutDecision(t.Context(), stale); !errors.Is(err, kb.ErrStale) {
			t.Errorf("storing a stale copy: %v", err)
		}
		same(t, "the decision", got(s.Decision(t.Context(), d.ID))(t), d)
	})
}

func TestDecisionsAreFilteredPagedAndCounted(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		var repo kb.RepoID
		for n := 2; n <= 6; n++ {
			d := decided(t, s, n, "ann")
			if d.CreatedAt, repo = march(n*2), d.RepoID; n%2 == 0 {
				d.Status, d.CommentURL, d.Outcome.Duplicate = kb.StatusPosted, "u", n > 2
			}
			succeed(t, s.PutDecision(t.Context(), d))
		}
		scope := kb.Scope{Repos: []kb.RepoID{900, repo}}
		numbers := func(f kb.DecisionFilter) (numbers []int) {
			for _, d := range got(s.Decisions(t.Context(), f))(t) {
				numbers = append(numbers, d.Ref.Number)
			}
			return numbers
		}
		first := got(s.Decisions(t.Context(), kb.DecisionFilter{Scope: scope, Limit: 2}))(t)
		same(t, "the second page", numbers(kb.DecisionFilter{Scope: scope, Limit: 2, Before: first[1].ID}), []int{4, 3})
		same(t, "pending", numbers(kb.DecisionFilter{Scope: kb.Scope{All: true}, Status: kb.StatusPending}), []int{5, 3})
		same(t, "no scope", numbers(kb.DecisionFilter{}), nil)
		same(t, "an id that begins alike", numbers(kb.DecisionFilter{Scope: kb.Scope{Repos: []kb.RepoID{repo*10 + repo}}}), nil)
		same(t, "helped", got(s.CountDecisions(t.Context(), kb.DecisionFilter{Scope: scope, Verdict: kb.Helped}))(t), 2)
		same(t, "weeks", got(s.Activity(t.Context(), scope, march(1), 7*24*time.Hour, 3))(t), []kb.Period{
			{Start: march(1), Reports: 2, Spoke: 1}, {Start: march(8), Reports: 3, Spoke: 2, Helped: 2}, {Start: march(15)},
		})
	})
}

func TestCapsHoldAgainstAWave(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		var wave []*kb.Decision
		for n := range 12 {
			wave = append(wave, decided(t, s, n+2, string(rune('a'+n))))
		}
		var stored atomic.Int32
		var wg sync.WaitGroup
		for _, d := range wave {
			wg.Go(func() {
				d.DueAt = march(2)
				if err := s.PutCapped(t.Context(), d, kb.Caps{Repo: 5, Author: 1}); err == nil {
					stored.Add(1)
				} else if !errors.Is(err, kb.ErrRepoCap) {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		same(t, "comments due", stored.Load(), 5)

		for n, want := range []error{nil, kb.ErrAuthorCap} {
			d := decided(t, s, n+20, "zoe")
			d.DueAt = march(2).Add(2 * time.Hour)
			if err := s.PutCapped(t.Context(), d, kb.Caps{Repo: 5, Author: 1}); !errors.Is(err, want) {
				t.Errorf("report %d of one author: got %v, want %v", n+1, err, want)
			}
		}
	})
}

func TestACaseIsMutedWhileItIsWrongMoreOftenThanRight(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		put := func(number int, outcome kb.Outcome) *kb.Decision {
			d := decided(t, s, number, "ann")
			d.Outcome, d.Citations = outcome, append(d.Citations, kb.Citation{Entry: "playbook:x"}, kb.Citation{Source: widgetOnGitHub})
			succeed(t, s.PutDecision(t.Context(), d))
			return d
		}
		first, both := put(2, kb.Outcome{Wrong: true}), []string{"acme/widget#1", "playbook:x"}
		same(t, "where it was marked", got(s.Muted(t.Context(), first.RepoID, first.ThreadID, 2))(t), both)
		same(t, "elsewhere after one mark", got(s.Muted(t.Context(), first.RepoID, 0, 2))(t), nil)
		put(3, kb.Outcome{Wrong: true})
		same(t, "after two", got(s.Muted(t.Context(), first.RepoID, 0, 2))(t), both)
		same(t, "in another repository", got(s.Muted(t.Context(), first.RepoID+1, 0, 2))(t), nil)
		put(4, kb.Outcome{Duplicate: true})
		put(5, kb.Outcome{Up: 1})
		same(t, "having helped as often", got(s.Muted(t.Context(), first.RepoID, 0, 2))(t), nil)
	})
}

func TestQuotationsAreRetracted(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		own, foreign := decided(t, s, 2, "ann"), decided(t, s, 3, "ann")
		foreign.Citations[0].Source = 88
		succeed(t, errors.Join(s.PutDecision(t.Context(), own), s.PutDecision(t.Context(), foreign)))
		state := func(d *kb.Decision) []string {
			d = got(s.Decision(t.Context(), d.ID))(t)
			return []string{string(d.Status), d.Comment, d.Evidence}
		}
		succeed(t, errors.Join(s.Seclude(t.Context(), 88), s.Seclude(t.Context(), widgetOnGitHub)))
		same(t, "quoting another, now private", state(foreign), []string{"held", "", ""})
		same(t, "quoting itself, now private", state(own), []string{"pending", own.Comment, "digest"})
		succeed(t, s.Retract(t.Context(), widgetOnGitHub, 1))
		same(t, "quoting a deleted thread", state(own), []string{"held", "", ""})
	})
}

func TestADoneActionStaysDone(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		id, done := decided(t, s, 2, "ann").ThreadID, kb.Action{Name: "a", BegunAt: march(1), Done: true}
		succeed(t, s.PutActions(t.Context(), id, done, kb.Action{Name: "a", BegunAt: march(2)}, kb.Action{Name: "b"}))
		succeed(t, errors.Join(s.DeleteAction(t.Context(), id, "a"), s.DeleteAction(t.Context(), id, "b")))
		same(t, "actions", got(s.Actions(t.Context(), id))(t), map[string]kb.Action{"a": done})
	})
}
