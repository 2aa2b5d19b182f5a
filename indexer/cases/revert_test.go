package cases_test

import (
	"slices"
	"strings"
	"testing"

	"precedent/kb"
)

func TestRevertedFix(t *testing.T) {
	const title, quoted = `Revert "Lock the spool"`, "Takes the spool lock"
	fix := func() *kb.Thread { return merged(2, "main", "Lock the spool", pullBody) }
	undo := func() *kb.Thread { return merged(6, "main", title, "Reverts acme/relay#2") }
	trunk := func(title, body string) []*kb.Thread {
		return []*kb.Thread{fixedLate(), fix(), merged(6, "main", title, body)}
	}
	lastSaidOn := func(n int, turns ...string) *kb.Thread {
		return with(fixedLate(turns...), func(t *kb.Thread) { t.Comments[len(turns)-1].CreatedAt = day(n) })
	}
	tests := []struct {
		name    string
		threads []*kb.Thread
		quotes  string // or nothing, if the case is not fixed
		fixedIn string
	}{
		{"by GitHub's button", trunk(title, "Reverts acme/relay#2"), "", ""},
		{"with its closing words", trunk(title, `Reverts #2, which said "Fixes #1".`), "", ""},
		{"by git", trunk(`Revert "spool: lock it (#2)"`, "This reverts commit 0a1b2c3d."), "", ""},
		{"by number", trunk("Revert #5 and #2", ""), "", ""},
		{"by link", trunk("Revert the spool lock", "It hangs on NFS, so this reverts https://github.com/acme/relay/pull/2."), "", ""},
		{"by its title", trunk(title, "#2 hangs on NFS.\n### Linked issues\n* #1"), "", ""},
		{"after it was announced", []*kb.Thread{lastSaidOn(3, "mona: Fixed by #2.", "mona: Fixed in v2.3.2."), fix(), undo()}, "", ""},
		{"with its backports", append(family(), undo()), "", ""},
		{"with only its test left", []*kb.Thread{fixedLate(), fix(), merged(3, "main", "Test the lock", "Fixes #1"), undo()}, "", ""},
		{"on a branch too", []*kb.Thread{fixedLate(), fix(), undo(), merged(7, "release-2.3", "[release-2.3] "+title, "Backport of #6\n### Linked issues\n* #1")}, "", ""},
		{"with something else reapplied", []*kb.Thread{fixedLate(), fix(), undo(), merged(9, "main", "Reapply the limits after a reload", "Found while testing #2.")}, "", ""},
		{"not when it has served its time", []*kb.Thread{fixedLate(), fix(), merged(300, "main", title, "Reverts #2")}, quoted, "v2.6.0"},
		{"not by talk of a revert", trunk("Revert the library's update", "Reverts #5. We do not need to revert #2."), quoted, "v2.6.0"},
		{"only in part", trunk("Revert the lock's timeout", "Partially reverts #2."), quoted, "v2.6.0"},
		{"not a stopgap that it replaces", trunk(`Revert "Run one worker"`, "Reverts #5, now that #2 is in."), quoted, "v2.6.0"},
		{"not until that is merged", []*kb.Thread{fixedLate(), fix(), with(undo(), func(t *kb.Thread) { t.MergedAt = open(0).MergedAt })}, quoted, "v2.6.0"},
		{"only its test", []*kb.Thread{fixedLate(), fix(), merged(3, "main", "Test the lock", "Fixes #1"), merged(6, "main", "Revert #3", "")}, quoted, "v2.6.0"},
		{"on one line", append(family(), merged(6, "release-2.3", "[release-2.3] Revert the backports", "Reverts #4")), quoted, "v2.4.7+acme1 v2.5.1+acme1 v2.6.0"},
		{"on one line, in an old archive", append(family(), merged(6, "", "[release-2.4] "+title, "Reverts #2")), quoted, "v2.3.2+acme1 v2.5.1+acme1 v2.6.0"},
		{"on its only line", []*kb.Thread{
			lastSaidOn(3, "cora: Validated on v2.3.2-rc1."), merged(2, "release-2.3", "Lock the spool", pullBody), merged(6, "release-2.3", title, "Reverts #2"),
		}, "", ""},
		{"and landed again", []*kb.Thread{fixedLate(), fix(), undo(), merged(9, "main", `Revert "Revert "Lock the spool (#2)""`, "Reverts #6")}, quoted, "v2.7.0"},
		{"and reapplied", []*kb.Thread{fixedLate(), fix(), undo(), merged(9, "main", `Reapply "Lock the spool"`, "Reverts #6")}, "the spool", "v2.7.0"},
		{"and replaced", []*kb.Thread{
			lastSaidOn(3, "mona: Fixed in v2.3.2."), fix(), undo(), merged(9, "main", "Claim a message by renaming it", "Fixes #1"),
		}, "renaming", "v2.7.0"},
		{"and replaced at once", trunk("Revert the lock, and claim a message by renaming it", "Reverts #2\nFixes #1"), "renaming", "v2.7.0"},
		{"a revert that is named as the fix", []*kb.Thread{
			fixedLate("mona: This is a regression from #2 and was fixed in #6."), merged(2, "main", "Scan in parallel", ""), merged(6, "main", `Revert "Scan in parallel"`, "Reverts #2"),
		}, "parallel", "v2.7.0"},
		{"a revert that is the fix", []*kb.Thread{
			fixedLate(), merged(2, "main", `Revert "Scan the spool in parallel"`, "Fixes #1"),
			merged(4, "release-2.3", `[release-2.3] Revert "Scan the spool in parallel"`, "Backport of #2"),
		}, "in parallel", "v2.3.2+acme1 v2.6.0"},
	}
	for _, test := range tests {
		tr := newTracker(t, test.threads...)
		tr.publish(append(slices.Clone(familyReleases), kb.Release{Tag: "v2.6.0", PublishedAt: day(5)}, kb.Release{Tag: "v2.7.0", PublishedAt: day(30)})...)
		c, grade := tr.caseOf(1), kb.Fixed
		if test.quotes == "" {
			grade = kb.Unresolved
		}
		if r := c.Resolution; r.Grade != grade || !strings.Contains(r.Text, test.quotes) || strings.Join(c.FixedIn, " ") != test.fixedIn {
			t.Errorf("%s: got %s %q in %v, want %s with %q in [%s]", test.name, r.Grade, r.Text, c.FixedIn, grade, test.quotes, test.fixedIn)
		}
	}
}

func TestAFixStandsUntilItsRevert(t *testing.T) {
	tr := newTracker(t, merged(1, "main", "Lock the spool", "Two workers claimed one message."), merged(6, "main", "Revert #1", ""))
	if before, after := tr.caseAt(1, day(5)).Resolution.Grade, tr.caseOf(1).Resolution.Grade; before != kb.Fixed || after != kb.Unresolved {
		t.Errorf("a pull request is %s before its revert and %s after", before, after)
	}
}
