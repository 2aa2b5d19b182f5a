package matcher_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"precedent/indexer/indextest"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher"
)

const (
	home = "acme/ferry"

	ledgerError = "cannot open the ledger: journal header has a bad magic number"
	ledgerCure  = "The journal was written by the beta. Run `ferry ledger upgrade` once and restart."
	dialError   = "failed to register with the harbour: Get \"https://10.0.0.1:9443/join\": connection reset by peer"
)

var (
	now        = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	maintainer = kb.Person{Login: "keeper", Association: "MEMBER"}
)

func logged(message string) string { return fmt.Sprintf("\n```\nlevel=fatal msg=%q\n```\n", message) }

func crash(function string) string {
	return "\n```\npanic: runtime error: index out of range [3] with length 2\n\ngoroutine 1 [running]:\nacme.io/ferry/" +
		function + "(0x1)\n\t/src/ferry/a.go:10 +0x1d\n```\n"
}

func wrapped(cause string) string {
	return "\n```\nlevel=error msg=\"importing the bundle failed, and the helper printed:\"\n" + cause + "\n```\n"
}

// post returns an open issue that is so many days old.
func post(number, days int, title, body string) *kb.Thread {
	at := now.AddDate(0, 0, -days)
	return &kb.Thread{
		Ref: kb.Ref{Repo: home, Number: number}, Kind: kb.Issue, URL: fmt.Sprintf("https://github.com/%s/issues/%d", home, number),
		Title: title, Body: body, Author: kb.Person{Login: fmt.Sprint("user", number), Association: "NONE"}, CreatedAt: at, UpdatedAt: at,
	}
}

func say(t *kb.Thread, who kb.Person, text string) *kb.Thread {
	t.UpdatedAt = t.UpdatedAt.Add(time.Hour)
	t.Comments = append(t.Comments, kb.Comment{GitHubID: int64(100*t.Ref.Number + len(t.Comments)), Author: who, Body: text, CreatedAt: t.UpdatedAt})
	return t
}

func closed(t *kb.Thread) *kb.Thread {
	t.ClosedAt = t.UpdatedAt
	return t
}

func solved(t *kb.Thread, cure string) *kb.Thread {
	return closed(say(say(t, maintainer, cure), t.Author, "That fixed it, thanks!"))
}

func history() []*kb.Thread {
	hijacked := post(7, 300, "Uploads stall", "They stop half way."+logged("upload aborted: the part size is below the minimum"))
	say(hijacked, kb.Person{Login: "passer", Association: "NONE"}, "Same here:"+logged("upload aborted: bucket is under legal hold"))
	late := post(8, 200, "It exits at once", "No idea why.")
	say(late, late.Author, "Here is the log:"+logged("licence server rejected the seat count"))
	return []*kb.Thread{
		solved(post(1, 1100, "Does not start after the update", "It worked yesterday."+logged(ledgerError)), ledgerCure),
		closed(say(post(2, 900, "Ferry is dead", "Help."+logged("ledger replay stopped at an unknown opcode")), maintainer, "Duplicate of #1")),
		solved(post(3, 700, "Agent cannot join", "It retries for ever."+logged(dialError)), "The nftables firewall drops port 9443. Allow it in nftables and reload."),
		solved(post(4, 600, "Agent does not register", "It retries for ever."+logged(dialError)), "Your squid proxy intercepts the request. Add the harbour to NO_PROXY."),
		solved(post(5, 500, "Crash when pruning", crash("prune.Oldest")), "Pruning an empty schedule causes this. Set `keep: 1` to avoid it."),
		solved(post(6, 400, "Snapshots of ZFS datasets come out empty", "Every snapshot of a nested ZFS dataset is empty, though the parent dataset is fine."),
			"Nested ZFS datasets are separate mounts, so the snapshot skips them. Set `crossMounts: true`."),
		solved(hijacked, "Set `partSize: 8Mi`, as the store refuses smaller parts."),
		solved(late, "Your seat file is stale. Run `ferry licence refresh`."),
		solved(post(10, 100, "Import fails", wrapped("gzip: cannot write to the spool: read-only file system")), "Mount the spool read-write."),
		post(9, 20, "Scheduler spins", "One core is always busy."+logged("scheduler wheel overflowed its tick counter")),
	}
}

func diagnose(t *testing.T, m *matcher.Matcher, q matcher.Query) *matcher.Diagnosis {
	t.Helper()
	if q.Scope.Repos == nil {
		q.Scope.All = true
	}
	d, err := m.Diagnose(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func open(t *testing.T, threads ...*kb.Thread) *matcher.Matcher {
	t.Helper()
	store := kbtest.Open(t)
	return matcher.New(store, indextest.Open(t, store, threads...))
}

// outcome is the action and what is shown, as in "diagnose #1".
func outcome(d *matcher.Diagnosis) string {
	out := []string{string(d.Action)}
	for _, m := range d.Matches {
		if m.Shown {
			out = append(out, strings.TrimPrefix(m.Ref, home))
		}
	}
	return strings.Join(out, " ")
}

func TestVerdicts(t *testing.T) {
	m := open(t, history()...)
	for _, c := range []struct{ why, title, body, want, says string }{
		{"a rare error, three years on", "Broken", logged("startup failed: " + ledgerError), "diagnose #1", "ferry ledger upgrade"},
		{"a duplicate's error leads to the original", "Broken", logged("ledger replay stopped at an unknown opcode"), "diagnose #1", "ferry ledger upgrade"},
		{"the reporter's error in a later comment", "Broken", logged("licence server rejected the seat count"), "diagnose #8", "licence refresh"},
		{"one error, two causes: the firewall", "Cannot join", "The host runs nftables." + logged(dialError), "diagnose #3", "firewall"},
		{"one error, two causes: the proxy", "Cannot join", "We are behind a squid proxy." + logged(dialError), "diagnose #4", "NO_PROXY"},
		{"the same crash", "It panics", crash("prune.Oldest"), "diagnose #5", "keep: 1"},
		{"prose alone", "Nested ZFS dataset missing from the snapshot", "My snapshot skips the nested ZFS datasets, which are mounts under the parent.", "diagnose #6", "crossMounts"},
		{"an open case", "High CPU", logged("scheduler wheel overflowed its tick counter"), "related #9", "still open"},

		{"the same start, another cause", "Does not start after the update", logged("cannot open the ledger: the file is locked by process 12"), "silent", ""},
		{"the same panic, another stack", "Crash when pruning", crash("restore.Chunk"), "silent", ""},
		{"the same wrapper, another cause", "Import fails", wrapped("tar: the archive has an unsupported checksum"), "silent", ""},
		{"a passer-by's error", "Uploads stall", logged("upload aborted: bucket is under legal hold"), "silent", ""},
		{"the same topic", "Snapshots are slow", "Every snapshot takes an hour.", "silent", ""},
		{"nothing to go on", "It does not work", "It does not start and I get an error.", "silent", ""},
		{"already found", "Broken", "Like #1, but that did not help." + logged(ledgerError), "silent", ""},
		{"a backport", "[Release-1.30] - Does not start", "Backport fix for the ledger" + logged(ledgerError), "silent", ""},
	} {
		d := diagnose(t, m, matcher.Query{Thread: post(50, 0, c.title, c.body)})
		if got := outcome(d); got != c.want || !strings.Contains(d.Comment, c.says) || (d.Comment == "") != (d.Action == matcher.Silent) {
			t.Errorf("%s: %s (%s), want %s saying %q\n%s", c.why, got, d.Reason, c.want, c.says, d.Comment)
		}
	}
}

func TestASharedWarningIsNotTheCause(t *testing.T) {
	const warning = "\n```\nlevel=warning msg=\"the tide table lists no berth for this vessel\"\n```\n"
	oversized := "\n```\nlevel=error msg=\"manifest cookie exceeds the header buffer\"\n```\n"
	m := open(t, append(history(), solved(post(11, 50, "Boarding fails", oversized+warning), "The cookie outgrows the header buffer. Set `buffer: 16k`."))...)
	for body, want := range map[string]string{warning: "silent", oversized + warning: "diagnose #11"} {
		if d := diagnose(t, m, matcher.Query{Thread: post(50, 0, "Cannot depart", body)}); outcome(d) != want {
			t.Errorf("%s (%s), want %s for %s", outcome(d), d.Reason, want, body)
		}
	}
}

func TestAWaveOfRepeatsDoesNotBuryTheAnswer(t *testing.T) {
	threads := history()
	for number := 20; number < 170; number++ {
		threads = append(threads, post(number, 1, "Ledger is broken since today", logged(ledgerError)))
	}
	d := diagnose(t, open(t, threads...), matcher.Query{Thread: post(500, 0, "Ledger is broken since today", logged(ledgerError))})
	if got := outcome(d); !strings.HasPrefix(got, "diagnose #1 #") || !d.Matches[0].Shown || d.Matches[0].Confidence < 0.5 {
		t.Errorf("%s, with %+v first", got, d.Matches[0])
	}
}

func TestALaterRepeatIsNoPrecedent(t *testing.T) {
	d := diagnose(t, open(t, history()...), matcher.Query{Thread: post(50, 30, "High CPU", logged("scheduler wheel overflowed its tick counter"))})
	if got := outcome(d); got != "silent" {
		t.Errorf("%s, though #9 was opened ten days later", got)
	}
}

func TestWhatMayNotBeSuggested(t *testing.T) {
	hidden := history()
	hidden[0].Correction = kb.Correction{Hidden: true, By: "keeper", At: now}
	report := post(50, 0, "Broken", logged(ledgerError))
	for why, d := range map[string]*matcher.Diagnosis{
		"hidden":       diagnose(t, open(t, hidden...), matcher.Query{Thread: report}),
		"muted":        diagnose(t, open(t, history()...), matcher.Query{Thread: report, Muted: []string{"ACME/ferry#1"}}),
		"out of scope": diagnose(t, open(t, history()...), matcher.Query{Thread: report, Scope: kb.Scope{Repos: []kb.RepoID{99}}}),
		"itself":       diagnose(t, open(t, history()...), matcher.Query{Thread: post(1, 0, "Broken", logged(ledgerError))}),
	} {
		for _, m := range d.Matches {
			if m.Ref == home+"#1" || m.Ref == home+"#2" {
				t.Errorf("%s: %s is among the matches", why, m.Ref)
			}
		}
	}
}

func TestReadsWhatTheReporterAdds(t *testing.T) {
	m := open(t, history()...)
	vague := func() *kb.Thread { return post(50, 0, "Broken", "It will not run.") }
	for why, c := range map[string]struct {
		query matcher.Query
		want  string
	}{
		"their comment":   {matcher.Query{Thread: say(vague(), vague().Author, logged(ledgerError))}, "diagnose #1"},
		"an attachment":   {matcher.Query{Thread: vague(), Attachments: []string{"level=fatal msg=\"" + ledgerError + `"`}}, "diagnose #1"},
		"another comment": {matcher.Query{Thread: say(vague(), maintainer, logged(ledgerError))}, "silent"},
	} {
		if got := outcome(diagnose(t, m, c.query)); got != c.want {
			t.Errorf("%s: %s, want %s", why, got, c.want)
		}
	}
}

func TestPlaybookAndTracker(t *testing.T) {
	body := "k3s version v1.30.4+k3s1 on a Raspberry Pi" + logged("failed to find memory cgroup (v2)")
	report := matcher.Query{Thread: post(50, 0, "k3s exits", body)}
	for want, threads := range map[string][]*kb.Thread{
		"diagnose playbook:memory-cgroup-disabled":    nil,
		"diagnose playbook:memory-cgroup-disabled #1": {post(1, 9, "No start on my Pi", body)},
		"diagnose #1": {solved(post(1, 9, "No start on my Pi", body), "Add `cgroup_enable=memory` to cmdline.txt and reboot.")},
	} {
		if got := outcome(diagnose(t, open(t, threads...), report)); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
	d := diagnose(t, open(t), matcher.Query{Thread: &kb.Thread{Ref: kb.Ref{Repo: "k3s-io/k3s"}, Title: "Node is down", Body: "It fails to start."}})
	if d.Action != matcher.Ask || len(d.Missing) != 2 {
		t.Errorf("a bare report: %s, missing %q", d.Action, d.Missing)
	}
}

func TestASecretIsNamedAndNotRepeated(t *testing.T) {
	const secret = "Tq7-vole-Harbour-9921"
	report := post(50, 0, "Broken with "+secret, logged("cannot reach postgres://ferry:"+secret+"@db/ferry: no such role"))
	d := diagnose(t, open(t, history()...), matcher.Query{Thread: report, Explain: true})
	out, err := json.Marshal(d)
	if err != nil || strings.Contains(string(out), secret) || !strings.Contains(d.Comment, "rotate") {
		t.Errorf("%v: %s", err, out)
	}
	if !strings.Contains(report.Body, secret) {
		t.Error("the caller's thread was changed")
	}
}

func TestExplainGivesTheLargestReasonFirst(t *testing.T) {
	d := diagnose(t, open(t, history()...), matcher.Query{Thread: post(50, 0, "Broken", logged(ledgerError)), Explain: true})
	for _, m := range d.Matches {
		if m.Resolution == nil || len(m.Reasons) == 0 {
			t.Fatalf("%s is not explained", m.Ref)
		}
		for i, r := range m.Reasons[1:] {
			if math.Abs(r.Points) > math.Abs(m.Reasons[i].Points) {
				t.Errorf("%s: %v comes after %v", m.Ref, r, m.Reasons[i])
			}
		}
	}
}

func TestWordingAloneNeedsAFixThatTheReporterLacks(t *testing.T) {
	const title, body = "Nested ZFS dataset missing from the snapshot", "The snapshot of my parent dataset has nothing of the nested ZFS datasets.\n"
	threads := history()
	threads[5].Comments = nil
	closed(say(threads[5], maintainer, "Fixed in v1.30.5+k3s1."))
	m := open(t, threads...)
	for version, want := range map[string]bool{"v1.30.2+k3s1": true, "v1.30.7+k3s1": false} {
		d := diagnose(t, m, matcher.Query{Thread: post(50, 0, title, body+"```\nk3s version "+version+"\n```")})
		if (d.Action == matcher.Diagnose) != want {
			t.Errorf("on %s: %s (%s)", version, d.Action, d.Reason)
		}
	}
}

func TestAnErrorWithManyCuresIsNoEvidence(t *testing.T) {
	var threads []*kb.Thread
	for number := 1; number <= 40; number++ {
		threads = append(threads, solved(post(number, 400+number, fmt.Sprint("Trouble ", number), logged(ledgerError)), fmt.Sprintf("Set `knob%d: true` and restart.", number)))
	}
	if d := diagnose(t, open(t, threads...), matcher.Query{Thread: post(50, 0, "Broken", logged(ledgerError))}); d.Action == matcher.Diagnose {
		t.Errorf("%s: %s", outcome(d), d.Reason)
	}
}
