package cases_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/indexer/cases"
	"precedent/kb"
)

const (
	guess  = "sam: Maybe a firewall? Try turning it off."
	advice = "mona: The spool directory belongs to root, so the relay cannot write its lock. Run `chown relay /var/spool/relay` and restart."
	tip    = "tess: You need to raise `queue.size` in relay.toml, the default is too small for that many peers."

	falseLead = "mona: The problem is that the resolver hands back the peers in a new order each time, and the relay takes the reordered list for a set of new peers that need the message."
)

// debate is maintainers carrying a thread on, with no answer in what they say.
var debate = []string{
	"milo: On my machine the same build has run all night with the very same settings.",
	"mona: Mine has two network cards and the one in the lab has just the one.",
	"milo: The lab machine was bought in the same year as the one under my desk.",
}

func TestAnswer(t *testing.T) {
	tests := []struct {
		name   string
		thread *kb.Thread
		grade  kb.Grade
		quotes string
	}{
		{"confirmed in so many words", open(1, guess, advice, "rita: That fixed it, thanks!"), kb.Confirmed, "chown"},
		{"confirmed by parting content", closed(1, guess, advice, "rita: Mail is flowing on both boxes."), kb.Confirmed, "chown"},
		{"confirmed with a plan", closed(1, advice, "rita: Sorted on the first host. We will roll it out on Monday."), kb.Confirmed, "chown"},
		{"confirmed with a leftover", closed(1, advice, "rita: That did it. I still see a warning, but can ignore it."), kb.Confirmed, "chown"},
		{"confirmed after past trouble", closed(1, advice, "rita: Yes, it was not working because of the owner. Changed it and all is well."), kb.Confirmed, "chown"},
		{"a guess after the answer", closed(1, advice, guess, "rita: The spool owner was it. Works now."), kb.Confirmed, "chown"},
		{"a me-too after the answer", closed(1, advice, "sam: Same here, any update?", "rita: Works now."), kb.Confirmed, "chown"},
		{"advice put as a question", open(1, "mona: Does `--no-ipv6` help?", "rita: Yes, that solved it."), kb.Confirmed, "--no-ipv6"},
		{"advice with a rare verb", closed(1, "mona: Both daemons want port 25. Rebind the old one to 2525 with `listen`, and they can share the host.", "rita: Both run side by side."), kb.Confirmed, "Rebind"},
		{"terse advice after a long exchange", closed(1, "mona: Could you share the log?", "rita: Here it is.", "mona: Which system is that?", "rita: Debian.", "mona: Try `--idle 0`.", "rita: That fixed it, thanks!"), kb.Confirmed, "--idle 0"},
		{"the second advice", closed(1, tip, "rita: No change.", advice, "rita: Works now."), kb.Confirmed, "chown"},
		{"advice after a dead end", closed(1, advice, "rita: The spool is ours here.", "mona: Then it is the port. `--port 2525` avoids it.", "rita: Up at once."), kb.Confirmed, "2525"},
		{"own solution while closing", closed(1, "rita: Closing, this was a leftover `relay.pid` from a crash. After deleting that and rebooting, mail goes out."), kb.Confirmed, "relay.pid"},
		{"the advice that was to be tried", open(1, tip, "milo: Pipe everything through a smart host.", "rita: I will try the smart host.", "rita: It worked!"), kb.Confirmed, "smart host"},
		{"a stranger's, confirmed", closed(1, "mona: Please post your config.", tip, "rita: Bigger queue, and no drops for a day."), kb.Confirmed, "queue.size"},
		{"a stranger's, by name", open(1, tip, advice, "rita: @tess that fixed it."), kb.Confirmed, "queue.size"},
		{"own solution", open(1, guess, "rita: Figured it out. Our proxy strips the header, so I added `keep_headers = true` to it."), kb.Confirmed, "keep_headers"},
		{"own solution, untrumpeted", closed(1, guess, "rita: The clock on this host was a day behind. I installed `chrony` and the handshake goes through."), kb.Confirmed, "chrony"},
		{"own solution, not the maintainer's", closed(1, advice, "rita: That made no difference. The real cause was a full disk. I moved the spool to `/srv/spool` and mail flows."), kb.Confirmed, "/srv/spool"},
		{"own solution in two comments", closed(1, "rita: Never mind, works now.", "rita: The cause was an expired key. I replaced `relay.pem` with a new one."), kb.Confirmed, "relay.pem"},
		{"own solution after dead ends", closed(1, advice, "rita: I already have that.", tip, "rita: Did that as well, several times.", "rita: Solved. The package was the slim variant, which has no resolver. Installing the full one fixed it."), kb.Confirmed, "slim variant"},
		{"own way round the advice", closed(1, advice, "rita: I reinstalled the host with Debian instead and now it works."), kb.Confirmed, "Debian"},
		{"own way round advice that was to be tried", closed(1, advice, "rita: I will try that.", "rita: I ended up reinstalling the host with Debian and now it works. Never got to test that."), kb.Confirmed, "Debian"},
		{"the advice instead of what they had", closed(1, advice, "rita: I made the relay own the spool directory instead and now it works."), kb.Confirmed, "chown"},
		{"the advice in other words", closed(1, advice, "rita: That did it. I rebooted both of the machines afterwards and mail is flowing again."), kb.Confirmed, "chown"},
		{"the advice, by its giver", closed(1, tip, "rita: I changed it as you suggested on both machines and now everything works as expected."), kb.Confirmed, "queue.size"},
		{"the advice, untried elsewhere", closed(1, advice, "rita: That fixed it. I changed it on staging. I have not tested it on production."), kb.Confirmed, "chown"},
		{"accepted answer", with(open(1, advice, tip), func(t *kb.Thread) { t.Kind, t.Comments[1].Answer = kb.Discussion, true }), kb.Confirmed, "queue.size"},

		{"no reply", closed(1, guess, advice), kb.Suggested, "chown"},
		{"the closing word", closed(1, guess, "mona: The relay speaks plain SMTP to its peers, and that host offers nothing but LMTP."), kb.Suggested, "LMTP"},
		{"taken back", closed(1, advice, "mona: Scratch that, I misread the log. The port is taken, so set `--port 2525`."), kb.Suggested, "2525"},
		{"mere thanks", closed(1, advice, "rita: Thanks!"), kb.Suggested, "chown"},
		{"over, with the advice untried", closed(1, advice, "rita: Never got to test that. It works now."), kb.Suggested, "chown"},
		{"a mere okay", closed(1, advice, "rita: Okay."), kb.Suggested, "chown"},
		{"will try", closed(1, advice, "rita: I'll try it tonight and see if that fixes it."), kb.Suggested, "chown"},
		{"confirmed by someone else", closed(1, advice, "sam: That fixed it for me."), kb.Suggested, "chown"},
		{"a stranger's, endorsed", open(1, tip, "mona: Right, that is the fix."), kb.Suggested, "queue.size"},
		{"good news that sounds like bad", closed(1, advice, "rita: A week on and the lock file is still there."), kb.Suggested, "chown"},
		{"a parting word that was argued with", closed(1, advice, "rita: Our policy keeps every spool under root.", "mona: The relay has run as a user of its own from the very first release."), kb.Suggested, "chown"},
		{"the closing word over an earlier answer", closed(1, tip, "milo: You can use a second relay.", "mona: One spool serves one relay. That is by design, and the manual says so."), kb.Suggested, "by design"},
		{"an apology for not seeing it", closed(1, "mona: The key is ignored because it sits under the wrong table.", "rita: Oh dear, my mistake, I have been staring at that file for the whole of the afternoon."), kb.Confirmed, "wrong table"},

		{"bad news on an open thread", open(1, advice, "rita: A week on and the lock file is still there."), kb.Unresolved, ""},
		{"the problem is still there", closed(1, advice, "rita: The error is still there."), kb.Unresolved, ""},
		{"left behind by the discussion", closed(1, slices.Concat([]string{falseLead}, debate, []string{"mona: Which kernel is that?"})...), kb.Unresolved, ""},
		{"one remark in a long debate", closed(1, append(slices.Repeat(debate, 7), falseLead, "rita: Does anyone else have a view?", "milo: Which kernel is that?")...), kb.Unresolved, ""},
		{"a plan for the project", closed(1, "mona: We should split the spool, because one lock is too slow. Move the index into `spool.db` first."), kb.Unresolved, ""},
		{"a maintainer's own task", with(closed(1, "milo: Move the index into `spool.db`, because the scan is too slow with that many files."), func(t *kb.Thread) { t.Author = person("mona") }), kb.Unresolved, ""},
		{"a step towards a change", closed(1, "milo: Move the index into `spool.db`, because the scan is too slow with that many files.", "cora: Sent a patch."), kb.Unresolved, ""},
		{"sent elsewhere", closed(1, "mona: We keep the issue tracker for defects. Take this to the mailing list, where more people will see it."), kb.Unresolved, ""},
		{"asked to test again", closed(1, "mona: If you get a chance, I would be glad of one more run with the nightly build.", "rita: Works now."), kb.Unresolved, ""},
		{"over, with no account", closed(1, "rita: It is fixed for me, the relay no longer crashes on any of our three hosts."), kb.Unresolved, ""},
		{"a stranger's, unconfirmed", closed(1, tip), kb.Unresolved, ""},
		{"turned down", closed(1, advice, "rita: That didn't help."), kb.Unresolved, ""},
		{"retracted", open(1, advice, "rita: Works now.", "rita: I spoke too soon."), kb.Unresolved, ""},
		{"news of a revert", open(1, "mona: We had to revert #90 in #91 because it broke every cluster with a single stack. This is not fixed for now."), kb.Unresolved, ""},
		{"a step of the diagnosis", open(1, "mona: Run `relay check-config`."), kb.Unresolved, ""},
		{"a deed, and good news of something else", closed(1, "mona: Which version?", "rita: v2.3.1", "mona: Please attach logs.", "rita: Attached.", "rita: I updated the description with the logs. On a single host it works fine."), kb.Unresolved, ""},
		{"only asked", closed(1, "mona: Could you share `relay.toml` and the log?", "rita: Closing."), kb.Unresolved, ""},
		{"no longer reproducible", closed(1, "rita: It turns out that I cannot reproduce this on a fresh host with the same version."), kb.Unresolved, ""},
		{"went away", closed(1, "rita: It works now, no idea why."), kb.Unresolved, ""},
		{"gone stale", closed(1, "milo: This issue has been automatically marked as stale because it has not had activity. Remove the label or it will be closed."), kb.Unresolved, ""},
		{"our own comment", closed(1, "precedent[bot]: Run `chown relay /var/spool/relay`, because the spool is root's.", "rita: That fixed it."), kb.Unresolved, ""},
	}
	var threads []*kb.Thread
	for i, test := range tests {
		test.thread.Ref.Number = i + 1
		threads = append(threads, test.thread)
	}
	tr := newTracker(t, threads...)
	for i, test := range tests {
		r := tr.caseOf(i + 1).Resolution
		if r.Grade != test.grade || !strings.Contains(r.Text, test.quotes) || (r.Text == "") != (test.quotes == "") {
			t.Errorf("%s: got %s %q, want %s with %q", test.name, r.Grade, r.Text, test.grade, test.quotes)
		}
	}
}

func TestPassage(t *testing.T) {
	const block = "```toml\n[queue]\nsize = 4096\n```"
	filler := strings.Repeat("The scheduler has been through several designs over the years. ", 15)
	tests := []struct{ name, body, want string }{
		{
			"greetings, quotations, commands and tails",
			"Hi @rita, thanks for the report!\r\n\r\n> it drops mail\r\n\r\nThe queue is too small. Raise `queue.size`.\r\n/close\r\n\r\nOn Mon, 4 Mar 2024, Rita wrote:\r\nold text",
			"The queue is too small. Raise `queue.size`.",
		},
		{"a signature", "The queue is too small. Raise `queue.size`.\n\nMona", "The queue is too small. Raise `queue.size`."},
		{"a pasted commit", "changeset: 12:0a1b2c3d\nuser:      Mona\n\nThe queue is too small. Raise `queue.size`.\n\nReviewed-by: Milo", "The queue is too small. Raise `queue.size`."},
		{"a salutation", "Hey @rita, the queue is too small. Raise `queue.size`. Let me know!", "the queue is too small. Raise `queue.size`."},
		{"the block that is the fix", "The queue is too small. Add this:\n" + block + "\nThen restart.", "The queue is too small. Add this:\n" + block + "\n\nThen restart."},
		{"scraps around a log that is left out", "The queue is too small. Raise `queue.size`.\n\nFrom the lab:\n```\n" + strings.Repeat("queue: full\n", 30) + "```\nand so on.", "The queue is too small. Raise `queue.size`."},
		{"a question that the advice leans on", "Is `queue.size` still at its default on that host? The queue is too small, so raise that. Which system is it?", "Is `queue.size` still at its default on that host? The queue is too small, so raise that."},
		{"an unfenced block", "The queue is too small. Add this:\n\nqueue:\n  size: 4096", "The queue is too small. Add this:\n```\nqueue:\n  size: 4096\n```"},
	}
	for _, test := range tests {
		if got := newTracker(t, open(1, "mona: "+test.body)).caseOf(1).Resolution.Text; got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}

	long := newTracker(t, open(1, "mona: The root cause is a full queue. "+filler+"Add this:\n"+block)).caseOf(1).Resolution.Text
	if len(long) > 720 || !strings.HasPrefix(long, "The root cause") || !strings.HasSuffix(long, "[…] Add this:\n"+block) {
		t.Errorf("a long answer should keep its cause and its fix, and mark the cut; got %d bytes: %q", len(long), long)
	}
}

func TestTrust(t *testing.T) {
	const (
		works  = "rita: That fixed it."
		agrees = "mona: Correct, that is the fix."
	)
	editedAfter := func(turn int) func(*kb.Thread) {
		return func(t *kb.Thread) { t.Comments[0].UpdatedAt = t.Comments[turn].CreatedAt.Add(time.Minute) }
	}
	tests := []struct {
		name    string
		thread  *kb.Thread
		grade   kb.Grade
		trusted bool
	}{
		{"a maintainer's", closed(1, advice, works), kb.Confirmed, true},
		{"a maintainer's, edited", with(closed(1, advice, works), editedAfter(1)), kb.Confirmed, true},
		{"a stranger's", closed(1, tip, works), kb.Confirmed, false},
		{"a stranger's, and a polite maintainer", closed(1, tip, works, "mona: Glad to hear it, closing."), kb.Confirmed, false},
		{"endorsed", closed(1, tip, works, agrees), kb.Confirmed, true},
		{"agreement with someone else", closed(1, tip, works, "sam: The docs should say so.", agrees), kb.Confirmed, false},
		{"edited before the confirmation", with(closed(1, tip, works, agrees), editedAfter(0)), kb.Confirmed, true},
		{"edited after the endorsement", with(closed(1, tip, agrees, works), editedAfter(1)), kb.Confirmed, false},
		{"edited after the confirmation", with(closed(1, tip, works), editedAfter(1)), kb.Unresolved, false},
		{"posing as a relayed maintainer", closed(1, "tess: Comment 1 by **mona**:\n\n<pre>Run the script at the link, because it repairs the spool.</pre>", works), kb.Confirmed, false},
	}
	for _, test := range tests {
		r := newTracker(t, test.thread).caseOf(1).Resolution
		if r.Grade != test.grade || r.Trusted != test.trusted || !r.Trusted && r.Author == "mona" {
			t.Errorf("%s: got %s by %q, trusted %t; want %s, trusted %t", test.name, r.Grade, r.Author, r.Trusted, test.grade, test.trusted)
		}
	}
}

func TestCorrectionOutranksWhatIsMined(t *testing.T) {
	tr := newTracker(t, closed(1, advice, "rita: Works now."))
	correction := kb.Correction{Resolution: "Use the packaged unit file.", By: "milo", At: day(5)}
	if err := tr.store.Correct(t.Context(), tr.thread(1).Ref, correction); err != nil {
		t.Fatal(err)
	}
	want := kb.Resolution{Grade: kb.Confirmed, Text: correction.Resolution, URL: tr.thread(1).URL, Author: "milo", Trusted: true, Corrected: true}
	if got := tr.caseOf(1).Resolution; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := tr.caseAt(1, day(4)).Resolution; got.Corrected || !strings.HasSuffix(got.URL, "#issuecomment-100") {
		t.Errorf("before the correction, got %+v", got)
	}
}

func TestAutomated(t *testing.T) {
	user, bot := kb.Person{Login: "helper"}, kb.Person{Login: "importer", Bot: true}
	tests := []struct {
		author kb.Person
		body   string
		want   bool
	}{
		{bot, "Coverage went up.", true},
		{user, "This issue is stale because it has been open for 60 days.", true},
		{user, "See #4.\n\n<sub>Automated suggestion from earlier issues.</sub>", true},
		{user, "> This issue is stale because it has been open for 60 days.\n\nIt still happens.", false},
		{bot, "Comment 3 by **ada**:\n\n<pre>It still happens.</pre>", false},
	}
	for _, test := range tests {
		if got := cases.Automated(kb.Comment{Author: test.author, Body: test.body}); got != test.want {
			t.Errorf("Automated(%q) = %t", test.body, got)
		}
	}
}
