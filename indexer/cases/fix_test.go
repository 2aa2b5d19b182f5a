package cases_test

import (
	"slices"
	"strings"
	"testing"

	"precedent/indexer/cases"
	"precedent/kb"
)

const pullBody = "### What this does\n<!-- Say why. -->\nTakes the spool lock before the queue is scanned, so that two workers cannot claim one message.\n\n### Linked issues\n* #1\n"

func backport(number int, line, milestone string, turns ...string) *kb.Thread {
	t := closed(number, turns...)
	t.Title, t.Body, t.Author, t.Milestone = "[Release-"+line+"] - The relay does not start", "Backport fix for it\n\n* #1", person("mona"), milestone
	return t
}

// fixedLate returns issue 1, closed on day 20.
func fixedLate(turns ...string) *kb.Thread {
	return with(closed(1, turns...), func(t *kb.Thread) { t.ClosedAt = day(20) })
}

// family is a fix that reached three lines, each known by another kind of evidence.
func family() []*kb.Thread {
	return []*kb.Thread{
		with(fixedLate(guess), func(t *kb.Thread) { t.Milestone = "v2.5.1+acme1" }),
		merged(2, "main", "Lock the spool", pullBody),
		backport(3, "2.4", "", "cora: ## Validated on release-2.4\n\n**Replication:**\n```\nrelay version v2.4.6+acme1\n```\n**Validation results:**\n```\nrelay version v2.4.7-rc2+acme1\n```"),
		merged(4, "release-2.3", "[release-2.3] Backports for March", "* #2\n* #9"),
		closed(5, "milo: Duplicate of #1"),
	}
}

var familyReleases = []kb.Release{
	{Tag: "v2.3.1+acme1", PublishedAt: day(0)},
	{Tag: "v2.4.6+acme1", PublishedAt: day(0)},
	{Tag: "v2.5.0+acme1", PublishedAt: day(0)},
	{Tag: "v2.3.2-rc1+acme1", PublishedAt: day(8), Prerelease: true},
	{Tag: "v2.3.2+acme1", PublishedAt: day(22)},
	{Tag: "v2.3.3+acme1", PublishedAt: day(50)},
}

func TestBackportsFoldIntoOneCase(t *testing.T) {
	tr := newTracker(t, family()...)
	tr.publish(familyReleases...)
	for _, number := range []int{1, 2, 3, 5} {
		c := tr.caseOf(number)
		if c.Thread.Ref.Number != 1 || c.Resolution.Grade != kb.Fixed || !strings.HasPrefix(c.Resolution.Text, "Takes the spool lock") {
			t.Errorf("#%d: got case %s, %+v", number, c.Thread.Ref, c.Resolution)
		}
		if want := []string{"v2.3.2+acme1", "v2.4.7+acme1", "v2.5.1+acme1"}; !slices.Equal(c.FixedIn, want) {
			t.Errorf("#%d: fixed in %v, want %v", number, c.FixedIn, want)
		}
		if !slices.Equal(numbers(c.Fixes), []int{2, 3, 4}) || !slices.Equal(numbers(c.Duplicates), []int{5}) {
			t.Errorf("#%d: fixes %v, duplicates %v", number, c.Fixes, c.Duplicates)
		}
	}
	if ref, ok := cases.BackportOf(tr.thread(4)); ok {
		t.Errorf("a batch is the backport of %s", ref)
	}
}

func TestFix(t *testing.T) {
	pull := func(body string) *kb.Thread { return merged(2, "main", "Lock the spool", body) }
	const (
		plainly = "mona: The relay opens its spool directory before the volume is mounted and finds an empty path."
		found   = "mona: Found it. The problem is that the relay opens its spool before the volume is mounted, so it sees an empty path and does not start."
		stale   = "actions[bot]: This repository uses a bot to close issues that have had no activity for 45 days."
	)
	listed := func(number int, title, body string) *kb.Thread {
		return merged(number, "main", title, body+"\n### Linked issues\n* #1")
	}
	shipped := func(t *kb.Thread, milestone string) *kb.Thread {
		return with(t, func(t *kb.Thread) { t.Milestone = milestone })
	}
	fault := func() *kb.Thread { return with(fixedLate(), func(t *kb.Thread) { t.Labels = []string{"bug"} }) }
	tests := []struct {
		name    string
		threads []*kb.Thread
		grade   kb.Grade
		quotes  string
		fixedIn string
	}{
		{"the cause before the change's words", []*kb.Thread{fixedLate(guess, "mona: Two workers scan the spool at once, so both claim the same message. #2 takes a lock. Until then, run with `--workers 1`."), pull(pullBody)}, kb.Fixed, "--workers 1", ""},
		{"not a theory", []*kb.Thread{fixedLate("mona: Maybe the problem is that the disk is slow? I am not sure, we could add a metric for that."), pull(pullBody)}, kb.Fixed, "Takes the spool lock", ""},
		{"a plain account that names the change", []*kb.Thread{fixedLate("mona: Each worker lists the spool on its own and picks the oldest message in it. #2 makes them take turns."), pull(pullBody)}, kb.Fixed, "take turns", ""},
		{"not talk about the change", []*kb.Thread{fixedLate("mona: I think we should hold #2 back from the stable branch, because it touches the code that every message passes through."), pull(pullBody)}, kb.Fixed, "Takes the spool lock", ""},
		{"not a cause that was left behind", []*kb.Thread{fixedLate(slices.Concat([]string{falseLead}, debate)...), pull(pullBody)}, kb.Fixed, "Takes the spool lock", ""},
		{"the cause before a bare remark", []*kb.Thread{fixedLate("sam: The problem is that the lock is taken after the scan, by which time a second worker has the message.", "mona: Closed by revision 0a1b2c3d.")}, kb.Fixed, "after the scan", ""},
		{"a bare remark before chatter", []*kb.Thread{fixedLate("sam: Same here on two hosts. Is there any news on this one, or anything that I can try?", "milo: Thanks for the report, I will take a look next week.", "mona: Closed by revision 0a1b2c3d.")}, kb.Fixed, "", ""},
		{"a cause told plainly", []*kb.Thread{fixedLate(plainly, "mona: Closed by revision 0a1b2c3d.")}, kb.Fixed, "spool directory", ""},
		{"a cause in the midst of a long thread", []*kb.Thread{fixedLate(slices.Concat(debate, debate, []string{found}, debate, []string{"mona: Closed by revision 0a1b2c3d."})...)}, kb.Fixed, "before the volume", ""},
		{"the later of two causes", []*kb.Thread{fixedLate(slices.Concat([]string{falseLead}, debate, []string{found, "mona: Closed by revision 0a1b2c3d."})...)}, kb.Fixed, "before the volume", ""},
		{"a proposal that was carried out", []*kb.Thread{fixedLate("mona: The relay does not start when its spool is missing. We should create the directory instead of giving up on it.", "mona: Closed by revision 0a1b2c3d.")}, kb.Fixed, "create the directory", ""},
		{"not a stranger's afterword", []*kb.Thread{with(fixedLate("mona: Closed by revision 0a1b2c3d.", "sam"+strings.TrimPrefix(found, "mona")), func(t *kb.Thread) { t.Comments[1].CreatedAt = day(21) })}, kb.Fixed, "", ""},
		{"not a maintainer's own doings", []*kb.Thread{fixedLate("mona: I had the relay on my desk all week and I saw it start slowly twice.", "mona: Closed by revision 0a1b2c3d.")}, kb.Fixed, "", ""},
		{"not more evidence", []*kb.Thread{fixedLate("mona: I can reproduce this on the second test host. Here is the output:\n```\nspool: busy\n```", "mona: Closed by revision 0a1b2c3d.")}, kb.Fixed, "", ""},
		{"a stopgap before a tester's report", []*kb.Thread{fixedLate("mona: The idle limit of the proxy also covers the admin port. For now start the relay with `--idle 0` on each host.", "cora: Validated on v2.3.2-rc1.")}, kb.Fixed, "--idle 0", "v2.3.2"},
		{"an analysis before a mere title", []*kb.Thread{fixedLate(found), pull("Fixes #1")}, kb.Fixed, "before the volume", ""},
		{"a description before a stranger's finding", []*kb.Thread{fixedLate("sam: Cause: the lock is taken after the scan, by which time a second worker has the message."), pull(pullBody)}, kb.Fixed, "Takes the spool lock", ""},
		{"a remark that only leads to the change", []*kb.Thread{fixedLate("mona: Fixed by https://review.acme.example/77.")}, kb.Fixed, "", ""},
		{"the release note", []*kb.Thread{fixedLate(), pull("Fixes #1\n```release-note\nMail is no longer sent twice.\n```")}, kb.Fixed, "no longer sent twice", ""},
		{"the title", []*kb.Thread{fixedLate(), pull("Closes #1")}, kb.Fixed, "Lock the spool", ""},
		{"named only by the issue", []*kb.Thread{fixedLate("mona: Fixed by #2."), pull("")}, kb.Fixed, "Lock the spool", ""},
		{"named before a tester's report", []*kb.Thread{fixedLate("mona: The spool is in #2.", "cora: Validated on v2.3.2-rc1."), pull("")}, kb.Fixed, "Lock the spool", "v2.3.2"},
		{"not a change on another topic", []*kb.Thread{fixedLate("mona: QA waits for #2.", "cora: Validated on v2.3.2-rc1."), pull("")}, kb.Fixed, "", "v2.3.2"},
		{"not a change that is merely a fix too", []*kb.Thread{fixedLate("mona: I will get to a fix once #2 is out of the way.", "cora: Validated on v2.3.2-rc1."), merged(2, "main", "Fix typo in README", "")}, kb.Fixed, "", "v2.3.2"},
		{"not a batch's other changes", []*kb.Thread{fixedLate("cora: Validated on v2.3.2-rc1."), merged(2, "release-2.3", "[release-2.3] Backports for March", "* #1\n```release-note\nThe web console has a dark theme.\n```")}, kb.Fixed, "", "v2.3.2"},
		{"not the change that broke it", []*kb.Thread{fixedLate("mona: The spool is in #2.", "cora: Validated on v2.3.2-rc1."), with(pull(""), func(t *kb.Thread) { t.MergedAt = day(0) })}, kb.Fixed, "", "v2.3.2"},
		{"fixed in several", []*kb.Thread{fixedLate("mona: Fixed in v2.4.2, v2.3.5 and `v2.3.6`.")}, kb.Fixed, "", "v2.3.5 v2.4.2"},
		{"validated in one line", []*kb.Thread{fixedLate("cora: Reproduced on v2.3.1, validated on v2.3.2-rc1.")}, kb.Fixed, "", "v2.3.2"},
		{"validated on a commit", []*kb.Thread{fixedLate("cora: Validated on version v2.3.1+acme-0a1b2c3d")}, kb.Fixed, "", ""},
		{"a milestone that promises nothing", []*kb.Thread{with(fixedLate(), func(t *kb.Thread) { t.Milestone = "v2.4 backlog" }), pull("Fixes #1")}, kb.Fixed, "Lock", ""},
		{"released after a confirmation", []*kb.Thread{closed(1, advice, "rita: Works now.", "mona: I just released 2.3.2 with a check for this.")}, kb.Confirmed, "chown", "2.3.2"},
		{"a dependency's version", []*kb.Thread{fixedLate("mona: The TLS library drops long records, which is fixed in openssl 2.9.1. Update it.")}, kb.Suggested, "openssl", ""},
		{"a stranger's word", []*kb.Thread{fixedLate("sam: Fixed in v2.4.2.")}, kb.Unresolved, "", ""},
		{"a milestone alone", []*kb.Thread{with(fixedLate(), func(t *kb.Thread) { t.Milestone = "v2.4.0" })}, kb.Unresolved, "", ""},
		{"not merged", []*kb.Thread{fixedLate("mona: Fixed by #2."), with(pull("Fixes #1"), func(t *kb.Thread) { t.MergedAt = open(0).MergedAt })}, kb.Unresolved, "", ""},
		{"a checklist", []*kb.Thread{with(fixedLate(), func(t *kb.Thread) { t.Body = strings.Repeat("- [x] a step\n", 12) }), pull("Fixes #1")}, kb.Unresolved, "", ""},
		{"only related", []*kb.Thread{fixedLate(), pull("### Issues\nPart of #1")}, kb.Unresolved, "", ""},
		{"still open", []*kb.Thread{open(1), pull("Fixes #1")}, kb.Unresolved, "", ""},
		{"relapsed", []*kb.Thread{open(1, "mona: Fixed in v2.3.2.", "rita: It still fails on v2.3.2.")}, kb.Unresolved, "", ""},
		{"relapsed, and given up", []*kb.Thread{with(fixedLate("mona: Fixed in v2.3.2.", "rita: It still fails."), func(t *kb.Thread) { t.StateReason = "not_planned" })}, kb.Unresolved, "", ""},
		{"relapsed, and closed as stale", []*kb.Thread{fixedLate("mona: Fixed in v2.3.2.", "rita: It still fails.", stale)}, kb.Unresolved, "", ""},
		{"said to be reverted", []*kb.Thread{with(fixedLate("mona: Note that #2 was reverted, so this is still broken."), func(t *kb.Thread) { t.Comments[0].CreatedAt = day(21) }), pull("Fixes #1")}, kb.Unresolved, "", ""},
		{"a listed fix that nobody validated", []*kb.Thread{fixedLate(stale), pull(pullBody)}, kb.Fixed, "Takes the spool lock", ""},
		{"a listed test that nobody came back to", []*kb.Thread{fixedLate(stale), listed(2, "Add a test of the spool", "")}, kb.Unresolved, "", ""},
		{"a listed aid to debugging", []*kb.Thread{fixedLate(), listed(2, "Add debug logging to the spool", "")}, kb.Unresolved, "", ""},
		{"a listed change that says it is no fix", []*kb.Thread{fixedLate(), listed(2, "Print the spool's error", "This does not fix the issue, but should help to find the cause.")}, kb.Unresolved, "", ""},
		{"a listed fix that leaves another issue", []*kb.Thread{fixedLate(), listed(2, "Lock the spool", "This does not fix #9.")}, kb.Fixed, "Lock the spool", ""},
		{"a listed change that is no fix for this one", []*kb.Thread{fixedLate(), listed(2, "Print the spool's error", "This does not fix #1.")}, kb.Unresolved, "", ""},
		{"a listed fix that tells what did not help", []*kb.Thread{fixedLate(), listed(2, "Lock the spool", "A restart clears it, but it does not fix the underlying problem.")}, kb.Fixed, "Lock the spool", ""},
		{"a listed fix with some debugging", []*kb.Thread{fixedLate(), listed(2, "Lock the spool and add debug logging", "")}, kb.Fixed, "Lock the spool", ""},
		{"relapsed, and closed by the bot's second word", []*kb.Thread{fixedLate("mona: Fixed in v2.3.2.", "rita: It still fails.", stale, "actions[bot]: Closing this issue.")}, kb.Unresolved, "", ""},
		{"the second attempt's release", []*kb.Thread{fault(), shipped(pull(pullBody), "v2.3.2"), shipped(listed(3, "Follow-up fix for the spool lock", ""), "v2.3.3")}, kb.Fixed, "spool lock", "v2.3.3"},
		{"the fix's release, not its test's", []*kb.Thread{fault(), shipped(pull(pullBody), "v2.3.2"), shipped(listed(3, "Add an e2e test of two workers", ""), "v2.3.3")}, kb.Fixed, "Takes the spool lock", "v2.3.2"},
		{"not an account in a maintainer's own task", []*kb.Thread{with(fixedLate("milo: The problem is that each worker lists the spool on its own and picks the oldest message in it. #2 makes them take turns."), func(t *kb.Thread) { t.Author = person("mona") }), pull(pullBody)}, kb.Fixed, "Takes the spool lock", ""},
		{"a stranger's backport", []*kb.Thread{open(1), pull("Fixes #1"), with(backport(3, "2.4", "", "sam: done"), func(t *kb.Thread) { t.Author = person("sam") })}, kb.Unresolved, "", ""},
	}
	for _, test := range tests {
		c := newTracker(t, test.threads...).caseOf(1)
		if r := c.Resolution; r.Grade != test.grade || !strings.Contains(r.Text, test.quotes) || (r.Text == "") != (test.quotes == "") || strings.Join(c.FixedIn, " ") != test.fixedIn {
			t.Errorf("%s: got %s %q in %v, want %s with %q in [%s]", test.name, r.Grade, r.Text, c.FixedIn, test.grade, test.quotes, test.fixedIn)
		} else if r.Grade == kb.Fixed && r.URL == "" {
			t.Errorf("%s: the fix has no link", test.name)
		}
	}
}

func TestReleasesNameTheFix(t *testing.T) {
	tr := newTracker(t, with(fixedLate(), func(t *kb.Thread) { t.Milestone = "v2.3.2" }), merged(2, "main", "Lock the spool", "Fixes #1"))
	tr.publish(kb.Release{Tag: "v2.3.1", PublishedAt: day(0)}, kb.Release{Tag: "v2.3.2", PublishedAt: day(3), Body: "Known issue: #1"})
	tr.caseOf(1)
	tr.publish(kb.Release{Tag: "v2.3.3", PublishedAt: day(21), Body: "* Lock the spool (#2)"}, kb.Release{Tag: "v2.4.0", PublishedAt: day(30)})
	if err := tr.miner.Learn(t.Context(), tr.thread(1).RepoID); err != nil {
		t.Fatal(err)
	}
	if got, want := tr.caseOf(1).FixedIn, []string{"v2.3.3", "v2.4.0"}; !slices.Equal(got, want) {
		t.Errorf("fixed in %v, want %v", got, want)
	}
}

func TestFixFor(t *testing.T) {
	fixedIn := []string{"v1.28.9+k3s2", "v1.30.10+k3s1"}
	for running, want := range map[string]cases.Fix{
		"v1.30.9+k3s1":          {Status: cases.FixOnLine, Version: "v1.30.10+k3s1"},
		"v1.28.9+k3s1":          {Status: cases.FixOnLine, Version: "v1.28.9+k3s2"},
		"v1.30.9+k3s-0a1b2c3d4": {Status: cases.FixOnLine, Version: "v1.30.10+k3s1"},
		"v1.30.10+k3s1":         {Status: cases.FixRunning, Version: "v1.30.10+k3s1"},
		"1.28.11":               {Status: cases.FixRunning, Version: "v1.28.9+k3s2"},
		"v1.31.0+k3s1":          {Status: cases.FixOnOlderLine, Version: "v1.30.10+k3s1"},
		"v1.29.14+k3s1":         {Status: cases.FixOnNewerLine, Version: "v1.30.10+k3s1"},
		"v1.27.3+k3s1":          {Status: cases.FixOnNewerLine, Version: "v1.28.9+k3s2"},
		"latest":                {},
	} {
		if got := cases.FixFor(fixedIn, running); got != want {
			t.Errorf("running %s: got %+v, want %+v", running, got, want)
		}
	}
}
