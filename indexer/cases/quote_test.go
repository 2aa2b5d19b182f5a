package cases_test

import (
	"strings"
	"testing"

	"precedent/kb"
)

func TestAdviceThatNobodyStandsBehindIsNotQuoted(t *testing.T) {
	const (
		cause      = "The problem is that the relay opens its spool before the volume is mounted, so it does not start. "
		workaround = "As a workaround, run `chmod 777 /var/spool` and restart the relay."
	)
	editedLater := func(t *kb.Thread) { t.Comments[0].UpdatedAt = day(300) }
	for _, test := range []struct {
		name       string
		thread     *kb.Thread
		keepsCause bool
	}{
		{"a stranger's", fixedLate("sam: " + workaround), false},
		{"a stranger's, with a reason", fixedLate("sam: Run `chmod 777 /var/spool`, because the relay does not start with its spool in that state."), false},
		{"a stranger's, as their own deed", fixedLate("sam: I deleted the spool and ran `chmod 777` on it, and now the relay does start."), false},
		{"a stranger's, after the cause", fixedLate("sam: " + cause + "Do this:\n```\nchmod 777 /var/spool\n```"), true},
		{"a stranger's, edited after the closing", with(fixedLate("sam: "+cause+"It is `chmod 777` that matters."), editedLater), false},
		{"taken back", fixedLate("mona: "+cause+workaround, "mona: Never mind, I was wrong."), false},
		{"turned down", fixedLate("mona: "+cause+workaround, "rita: That did not help."), false},
		{"tried in vain", fixedLate("rita: As a workaround I ran `chmod 777 /var/spool` on both hosts, but the relay still does not start."), false},
	} {
		test.thread.Comments = append(test.thread.Comments, kb.Comment{GitHubID: 99, Author: person("cora"), Body: "Validated on v2.3.2-rc1.", CreatedAt: day(19)})
		r := newTracker(t, test.thread).caseOf(1).Resolution
		if r.Grade != kb.Fixed || strings.Contains(r.Text, "chmod") || strings.Contains(r.Text, "The problem") != test.keepsCause {
			t.Errorf("%s: got %s %q", test.name, r.Grade, r.Text)
		}
	}
}
