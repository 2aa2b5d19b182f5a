package indexer_test

import (
	"testing"

	"precedent/indexer"
	"precedent/indexer/indextest"
	"precedent/kb/kbtest"
)

func TestMirrorLeavesTheOriginalAlone(t *testing.T) {
	store, dir, mirrorDir := kbtest.Open(t), t.TempDir(), t.TempDir()
	original, _ := openAt(t, dir, store)
	indextest.Put(t, store, original, issue("a/b", 1, "Walrus leaks"))

	check(t, indexer.Mirror(mirrorDir, dir))
	mirror, rebuiltMirror := openAt(t, mirrorDir, store)
	expect(t, mirror, "walrus", "a/b#1")
	indextest.Put(t, store, mirror, issue("a/b", 2, "Walrus hangs"))
	check(t, mirror.Compact(t.Context()))
	expect(t, mirror, "walrus", "a/b#1 a/b#2")
	check(t, mirror.Close())

	check(t, original.Close())
	original, rebuilt := openAt(t, dir, store)
	expect(t, original, "walrus", "a/b#1 a/b#2")
	check(t, original.Close())
	if rebuiltMirror != "" || rebuilt != "" {
		t.Errorf("opening the mirror logged %q, and the original %q", rebuiltMirror, rebuilt)
	}
}
