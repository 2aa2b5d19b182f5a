package matcher_test

import (
	"testing"

	"precedent/indexer/indextest"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher"
)

// FuzzDiagnose gives one thread to all that reads a report or mines a case.
func FuzzDiagnose(f *testing.F) {
	store := kbtest.Open(f)
	earlier := post(1, 9, "Cannot start", logged(ledgerError))
	index := indextest.Open(f, store, earlier)
	m := matcher.New(store, index)
	f.Add("Cannot start", "k3s v1.30.4+k3s1"+logged(ledgerError)+crash("dock.Open"), ledgerCure)
	f.Add("[release-1.30] Backport of #1", "Duplicate of acme/ferry#1", "Fixed in v1.2.3-rc1 by https://github.com/acme/ferry/pull/2")
	f.Fuzz(func(t *testing.T, title, body, reply string) {
		thread := post(2, 1, title, body)
		thread.RepoID, thread.ClosedAt = earlier.RepoID, now
		thread.Comments = []kb.Comment{{Author: maintainer, Body: reply, CreatedAt: now}, {Author: thread.Author, Body: title, CreatedAt: now}}
		if _, err := m.Diagnose(t.Context(), matcher.Query{Thread: thread, Scope: kb.Scope{All: true}}); err != nil {
			t.Error(err)
		}
		if _, err := index.Miner().Case(t.Context(), thread, now); err != nil {
			t.Error(err)
		}
	})
}
