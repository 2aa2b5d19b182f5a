package cases_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/kb"
)

func TestPullRequestInItsOwnWords(t *testing.T) {
	const (
		title  = "Lock the spool"
		reason = "Two workers scanned the queue at once, so both claimed the same message."
		report = "Every morning the first batch of mail goes out to each recipient twice."
	)
	note := func(text string) string { return "\n```release-note\n" + text + "\n```\n" }
	for _, test := range []struct{ name, title, body, want string }{
		{"a title alone", title, "", title},
		{"a description that takes the title as read", title, "This way a second worker finds nothing to claim.", title + "\n\nThis way a second worker finds nothing to claim."},
		{"a description that reads as a plan", title, "We should take turns, or a second worker claims the message.", title + "\n\nWe should take turns, or a second worker claims the message."},
		{"a description that repeats the title", title, "This locks the spool, locks the spool.", title},
		{"a release note and its reason", "Fix relay start", reason + note("Mail is no longer sent twice."), "Mail is no longer sent twice.\n\n" + reason},
		{"a title that adds to the release note", title, note("Mail is no longer sent twice."), title + "\n\nMail is no longer sent twice."},
		{"a release note that ends in code", title, note("Lock the spool under `--workers`"), "Lock the spool under `--workers`"},
		{"a title that says how", "Lock the spool", note("Fixed mail being sent twice."), "Lock the spool\n\nFixed mail being sent twice."},
		{"a title that GitHub cut", "Lock the spool before the que…", "…ue is scanned\r\n", "Lock the spool before the queue is scanned"},
		{"text that was struck out", title, "~~Every worker gets a directory of its own.~~", title},
		{"an empty release note", title, note("NONE"), title},
		{"notes that explain", title, "### What this does\nLock the spool.\n### Notes for your reviewer\n" + reason, title + "\n\n" + reason},
		{"notes after a section that repeats the issue", "Add a lock", "The relay does not start, fix the relay start test.\n### Notes\nWorkers now take turns at the queue, one message each.", "Add a lock\n\nThe relay does not start, fix the relay start test.\n\nWorkers now take turns at the queue, one message each."},
		{"notes that chat", title, "### Notes for your reviewer\nMy laptop had the wrong address in it, and I had to push all of this a second time.", title},
		{"how to test it", title, "### Verification\nStart two workers, because a single worker never claims another's message.", title},
		{"steps under that", title, "#### Verification ####\n**Steps:**\nRun the uninstaller on every server to wipe the spool.\n#### Reason ####\n" + reason, title + "\n\n" + reason},
		{"a release note that says there is none", title, note("No user facing change at all"), title},
		{"a title with a colon and a greeting", "Hello handshake: lock it:", "", "Hello handshake: lock it:"},
		{"a fix that is told in acronyms", "Fix relay start: use TCP, not UDP", "", "Fix relay start: use TCP, not UDP"},
		{"a copy of the report", title, report, title},
		{"a long log", title, reason + "\n```\n" + strings.Repeat("spool: busy\n", 40) + "```", title + "\n\n" + reason},
		{"a description that opens with the title", title, "Locks the spool while a worker scans the queue.", "Locks the spool while a worker scans the queue."},
		{"a description that only has the title's words", "Use spool v2", "Because the spool is tagged oddly, its module has a long name.", "Use spool v2\n\nBecause the spool is tagged oddly, its module has a long name."},
		{"a repeat that gives the figure", "Raise the spool lock timeout", "Raise the spool lock timeout to 90s for now.", "Raise the spool lock timeout to 90s for now."},
		{"a title that says what was done about an area's bug", "Lock the spool", note("Relay: Fixed a bug that the spool had no lock."), "Lock the spool\n\nRelay: Fixed a bug that the spool had no lock."},
		{"how it was tested", title, reason + " I tested this manually on two hosts.", title + "\n\n" + reason},
		{"a link with a caption", title, reason + "\n\nFailing run: https://ci.acme.example/runs/7", title + "\n\n" + reason},
		{"a fix that names the trigger", "Fix race between log reader and volume mount", "", "Fix race between log reader and volume mount"},
		{"an address that is no verb", "Bind address to loopback", "", "Bind address to loopback"},
		{"a version that only the title has", "Bump libspool to v1.7.17", "Bumps libspool to pick up its new lock.", "Bump libspool to v1.7.17\n\nBumps libspool to pick up its new lock."},
		{"a version that the release note lacks", "Bump libspool to v1.7.17", note("Bump the embedded libspool library"), "Bump libspool to v1.7.17\n\nBump the embedded libspool library"},
		{"a follow-up that explains", title, "As a follow-up to #9, every worker now waits for its turn at the queue and claims one message.", title + "\n\nAs a follow-up to #9, every worker now waits for its turn at the queue and claims one message."},
		{"notes that give a remedy", title, "### Further comments\nIf you already hit this, you need to delete the stale lock file and restart.", title + "\n\nIf you already hit this, you need to delete the stale lock file and restart."},
		{"a version that the description repeats", "Bump libspool to v1.7.17", "Bump libspool to v1.7.17" + note("Bump the embedded libspool library"), "Bump libspool to v1.7.17\n\nBump the embedded libspool library"},
		{"a block that opens a sentence", "Update the image list", "```\nacme/spool:1.2\n```\nwas missing from the list.", "Update the image list\n\n```\nacme/spool:1.2\n```\n\nwas missing from the list."},
		{"a version that begins as another does", "Pin libspool to v1.7.1", "Pins libspool, since v1.7.14 loses its locks.", "Pin libspool to v1.7.1\n\nPins libspool, since v1.7.14 loses its locks."},
		{"a release note that the description opens with", "Fix relay start", "Lock the spool before each scan, so that two workers cannot claim one message." + note("Lock the spool before each scan."), "Lock the spool before each scan, so that two workers cannot claim one message."},
		{"a commit's work", title, "The first commit makes workers take turns at the queue.", title + "\n\nThe first commit makes workers take turns at the queue."},
		{"what ran out", title, "Ran out of file handles on hosts with many peers.", title + "\n\nRan out of file handles on hosts with many peers."},
		{"pasted HTML", title, "<ul>\n<li><a href=\"https://acme.example/1\">0a1b2c3</a></li>\n</ul>\n\n" + reason, title + "\n\n" + reason},
		{"a fix that says how", "Fix relay start by locking the spool", "", "Fix relay start by locking the spool"},
		{"only that the problem is fixed, twice", "[relay] Fix relay start", "This pull request fixes the bug that the relay does not start.", ""},
		{"only that the problem is fixed", "Fix relay start", "", ""},
		{"only that a test is steady", "Deflake the morning batch test", "", ""},
	} {
		issue := with(fixedLate(), func(t *kb.Thread) { t.Body = report })
		r := newTracker(t, issue, merged(2, "main", test.title, test.body+"\n### Issues\nFixes #1")).caseOf(1).Resolution
		if r.Grade != kb.Fixed || r.Text != test.want || !strings.HasSuffix(r.URL, "/2") {
			t.Errorf("%s: got %s %q at %s, want %q", test.name, r.Grade, r.Text, r.URL, test.want)
		}
	}
}

func TestABotsBumpIsQuotedByItsTitle(t *testing.T) {
	const title = "build(deps): bump acme.example/libspool from 1.7.11 to 1.7.14"
	bump := merged(2, "main", title, "Bumps libspool.\n\nThe bot will resolve any conflicts with this pull request as long as you do not alter it yourself.")
	bump.Author = person("updater[bot]")
	if r := newTracker(t, fixedLate("mona: Fixed by #2."), bump).caseOf(1).Resolution; r.Text != title || !r.Trusted {
		t.Errorf("got %+v", r)
	}
}

func TestStepTowardsAFix(t *testing.T) {
	const work = "Two workers scanned the queue at once, so both claimed the same message.\n\n"
	step := func(link string) *kb.Thread { return merged(2, "main", "Lock the relay's spool", work+link) }
	docs := with(merged(3, "main", "Add docs for the spool", "Fixes #1"), func(t *kb.Thread) { t.Labels = []string{"documentation"} })
	for name, test := range map[string]struct {
		step, closing *kb.Thread
		quoted        bool
	}{
		"part of the work":         {step("Part of #1"), docs, true},
		"beside the fix itself":    {step("Part of #1"), merged(3, "main", "Fix relay start", "Fixes #1"), false},
		"beside a fix that cleans": {step("Part of #1"), merged(3, "main", "Clean up the stale socket", "Fixes #1"), false},
		"older than the report":    {with(step("Part of #1"), func(t *kb.Thread) { t.MergedAt = day(0) }), docs, false},
		"a passing mention":        {step("I came across this while reading #1 last night."), docs, false},
		"part of other work":       {step("Part of #7, unlike #1."), docs, false},
		"not part of it":           {step("Not related to #1."), docs, false},
		"on another topic":         {with(step("Part of #1"), func(t *kb.Thread) { t.Title = "Lock the spool" }), docs, false},
		"on another branch":        {with(step("Part of #1"), func(t *kb.Thread) { t.Base = "experiment" }), docs, false},
		"merged after the closing": {with(step("Part of #1"), func(t *kb.Thread) { t.MergedAt = day(21) }), docs, false},
		"never merged":             {with(step("Part of #1"), func(t *kb.Thread) { t.MergedAt = time.Time{} }), docs, false},
	} {
		c := newTracker(t, fixedLate(), test.step, test.closing).caseOf(1)
		if r := c.Resolution; r.Grade != kb.Fixed || strings.Contains(r.Text, "Two workers") != test.quoted || strings.HasSuffix(r.URL, "/2") != test.quoted {
			t.Errorf("%s: got %s %q at %s", name, r.Grade, r.Text, r.URL)
		}
		if got := numbers(c.Fixes); !slices.Equal(got, []int{3}) {
			t.Errorf("%s: fixed by %v, want only the pull request that closed it", name, got)
		}
	}
}
