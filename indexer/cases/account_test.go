package cases_test

import (
	"strings"
	"testing"

	"precedent/kb"
)

func TestReportersAccountMustEndTheMatter(t *testing.T) {
	const (
		finding = "rita: I figured it out, the problem is that the spool sits on a network share that is mounted late."
		trial   = "rita: I rebuilt the relay from that branch with `make all` on both of our hosts and now it works."
	)
	for name, test := range map[string]struct {
		turns     []string
		confirmed bool
	}{
		"a finding":               {[]string{finding}, true},
		"a finding and more logs": {[]string{finding, "rita: From this morning:\n```\nspool: busy\n```"}, false},
		"a bare apology":          {[]string{"rita: Oops, I just realized my mistake, sorry for the noise. It works."}, false},
		"a remedy":                {[]string{trial}, true},
		"the trial of a patch":    {[]string{"review[bot]: CL https://review.acme.example/77 mentions this issue.", trial}, false},
	} {
		r := newTracker(t, closed(1, test.turns...)).caseOf(1).Resolution
		if (r.Grade == kb.Confirmed) != test.confirmed {
			t.Errorf("%s: got %s %q", name, r.Grade, r.Text)
		}
	}
}

func TestUnfencedSessionStaysOutOfThePassage(t *testing.T) {
	const comment = "mona: box% relay selftest\n=== RUN spool\nFAIL\n\nThe problem is that the lock is taken after the scan, by which time a second worker has the message."
	r := newTracker(t, fixedLate(comment, "mona: Closed by revision 0a1b2c3d.")).caseOf(1).Resolution
	if !strings.HasPrefix(r.Text, "The problem is") {
		t.Errorf("got %q", r.Text)
	}
}

func TestGoodNewsAfterAPromiseConfirmsTheAdvice(t *testing.T) {
	r := newTracker(t, closed(1,
		"sam: Same here.", "mona: Which system are the hosts on?", "rita: Debian, on all of them.",
		"milo: You need to disable the firewall.", "rita: I will try that tomorrow.", "rita: That fixed it, thanks.",
	)).caseOf(1).Resolution
	if r.Grade != kb.Confirmed || r.Author != "milo" {
		t.Errorf("got %s %q", r.Grade, r.Text)
	}
}
