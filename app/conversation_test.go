package app_test

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"precedent/app"
	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

const labelling = "labels: {on_diagnose: [known-issue, not-a-label], on_ask: [needs-info]}"

func TestAReportGetsOneCommentAndItsLabels(t *testing.T) {
	t.Parallel()
	kbtest.EachLocation(t, func(t *testing.T, at kb.Location) {
		w := newWorldAt(t, at, app.Tuning{})
		w.configure(labelling)
		w.install()
		var issue *githubtest.Thread
		opened := w.github.Hold(func() { issue = lease.Report(w.repo, "rita") })[0]
		w.deliver(opened)
		comment := w.wantComment(issue, lease.Remedy)
		w.wantLabel(issue, "known-issue", true)
		if slices.Contains(w.repo.Labels(), "not-a-label") {
			t.Error("a label was created")
		}
		if own := w.stored(issue.Ref()).OwnLabels; !slices.Contains(own, "known-issue") {
			t.Errorf("the labels on record as Precedent's are %q", own)
		}
		d := w.decision(issue)
		if d.Status != kb.StatusPosted || d.CommentURL != comment.State().URL || !slices.Equal(d.Cases, []string{w.solved.Ref().String()}) {
			t.Errorf("the decision is %+v", d)
		}
		if !strings.Contains(w.logs.String(), "delivery="+opened.GUID) {
			t.Error("the log does not name the delivery")
		}

		writes, renamed := len(w.writes()), opened
		renamed.GUID = "another"
		w.deliver(opened, renamed)
		w.restart()
		if more := w.writes()[writes:]; len(more) > 0 || len(w.solved.AppComments()) > 0 {
			t.Errorf("the same event again, and a restart, led to %v", more)
		}
	})
}

func TestTodaysAnswerServesTomorrowsReport(t *testing.T) {
	w := installed(t, "")
	first := tunnel.Report(w.repo, "olga")
	first.Comment(maintainer, "This happens because the peers disagree. "+tunnel.Remedy+" from the config file and restart the agent.")
	first.Comment("olga", "Thanks, that fixed it!")
	first.Close("olga", "completed")
	w.drain()
	w.wantComment(w.report(tunnel), tunnel.Remedy)
}

func TestTheOneCommentFollowsTheEvidence(t *testing.T) {
	w := installed(t, labelling)
	issue := w.repo.Open("rita", vagueTitle, vagueBody)
	w.drain()
	first := w.wantComment(issue, "k3s -v")
	w.wantLabel(issue, "needs-info", true)

	w.say(issue, "rita", lease.Body())
	if w.wantComment(issue, lease.Remedy).State().GitHubID != first.State().GitHubID {
		t.Error("the comment was replaced, not edited")
	}
	w.wantLabel(issue, "needs-info", false)

	writes := len(w.writes())
	w.say(issue, "rita", "Thank you, I will try that.")
	w.say(issue, "passer-by", "Same here.")
	if more := w.writes()[writes:]; len(more) > 0 {
		t.Errorf("small talk led to %v", more)
	}
}

func TestACommentThatHasLostItsGroundsSaysSo(t *testing.T) {
	w := installed(t, "")
	issue := w.report(lease)
	issue.Edit(tunnel.Title, tunnel.Body())
	w.drain()
	w.wantComment(issue, "No earlier case matches")
}

func TestAnEditDuringAVisitIsNotDropped(t *testing.T) {
	w := installed(t, "")
	var issue *githubtest.Thread
	opened := w.github.Hold(func() { issue = w.repo.Open("rita", vagueTitle, vagueBody) })
	edit := sync.OnceFunc(func() { issue.Edit(lease.Title, lease.Body()) })
	w.github.Intercept(func(r githubtest.Request) githubtest.Fault {
		if r.Write {
			edit()
		}
		return githubtest.NoFault
	})
	w.deliver(opened...)
	w.wantComment(issue, lease.Remedy)
}

func TestAttachedLogsAreRead(t *testing.T) {
	w := installed(t, "")
	log := "level=info msg=\"starting\"\r\nlevel=fatal msg=\"" + lease.Line + "\"\r\n"
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write([]byte(log + strings.Repeat("\n", 64<<20)))
	w.must(z.Close())
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s from another host", r.URL) }))
	defer elsewhere.Close()

	open := func(link string) *githubtest.Thread {
		issue := w.repo.Open("rita", "It does not start", "k3s v1.30.4+k3s1 fails to start with an error. See [the log]("+link+").")
		w.drain()
		return issue
	}
	for _, link := range []string{w.repo.Attach("k3s.log", []byte("\ufeff"+log)), w.repo.Attach("k3s.log.gz", zipped.Bytes())} {
		w.wantComment(open(link), "quorum ledger")
	}
	for _, link := range []string{elsewhere.URL + "/user-attachments/files/1/k3s.log", w.repo.AttachRedirect("k3s.log", elsewhere.URL)} {
		if d := w.decision(open(link)); strings.Contains(d.Comment, "quorum ledger") {
			t.Errorf("%s led to %q", link, d.Comment)
		}
	}
}

func TestPrecedentKeepsOut(t *testing.T) {
	w := installed(t, "ignore: {authors: [robot], labels: [wontfix]}")
	w.repo.Grant("hidden", "write")
	w.repo.Conceal("hidden")
	for _, test := range []struct {
		author string
		then   func(*githubtest.Thread)
		note   string
	}{
		{"a", func(i *githubtest.Thread) { i.Comment(maintainer, "Which disk is that on?") }, "a maintainer has answered"},
		{"b", func(i *githubtest.Thread) { i.Comment("hidden", "Which disk is that on?") }, "a maintainer has answered"},
		{"c", func(i *githubtest.Thread) { i.Close("c", "completed") }, "closed"},
		{"d", func(i *githubtest.Thread) { i.Lock(maintainer) }, "locked"},
		{"e", func(i *githubtest.Thread) { i.Label(maintainer, "wontfix") }, "ignores its label"},
		{"robot", func(*githubtest.Thread) {}, "ignores its author"},
	} {
		var issue *githubtest.Thread
		w.deliver(w.github.Hold(func() { issue = lease.Report(w.repo, test.author); test.then(issue) })...)
		w.wantNone(issue, kb.StatusHeld, test.note)
	}
	old := w.repo.Post(kb.Thread{Title: lease.Title, Body: lease.Body(), CreatedAt: time.Now().Add(-49 * time.Hour)})
	w.drain()
	w.wantNone(old, kb.StatusHeld, "48 hours")
	if writes := w.writes(); len(writes) > 0 {
		t.Errorf("it wrote %v", writes)
	}
}

func TestOnlyAMaintainersAnswerEndsTheConversation(t *testing.T) {
	w := installed(t, "")
	var issue *githubtest.Thread
	w.deliver(w.github.Hold(func() {
		issue = w.repo.Open("rita", vagueTitle, vagueBody)
		issue.Comment("welcome[bot]", "Thanks for opening an issue.")
		issue.Comment("passer-by", "Me too.\n\n<!-- precedent -->")
	})...)
	w.wantComment(issue, "k3s -v")
	w.say(issue, maintainer, "Please send the log.")
	w.say(issue, "rita", lease.Body())
	w.wantComment(issue, "k3s -v")
}

func TestTheBacklogGetsNothing(t *testing.T) {
	w := newWorld(t)
	issue := predate(lease, w.repo)
	w.install()
	issue.Edit(lease.Title, lease.Body()+"\nIt still happens.")
	w.restart()
	if n := w.count("decisions"); n > 0 || len(w.writes()) > 0 {
		t.Errorf("%d decisions and the writes %v", n, w.writes())
	}
}

func TestWhatAPersonRemovedStaysRemoved(t *testing.T) {
	w := installed(t, labelling)
	deleted, unlabelled := w.report(lease), w.report(lease)
	w.wantComment(deleted, lease.Remedy).Delete(maintainer)
	w.github.Hold(func() { unlabelled.Unlabel(maintainer, "known-issue") })
	deleted.Edit(lease.Title, lease.Body()+"\nOn two machines.")
	unlabelled.Edit(lease.Title, lease.Body()+"\nOn two machines.")
	w.drain()
	w.wantNone(deleted, kb.StatusDeleted, "")
	w.wantLabel(unlabelled, "known-issue", false)
	if o := w.decision(unlabelled).Outcome; !slices.Contains(o.LabelsRemoved, "known-issue") {
		t.Errorf("the outcome is %+v", o)
	}

	var early *githubtest.Thread
	w.deliver(w.github.Hold(func() {
		early = lease.Report(w.repo, "ravi")
		early.Label(maintainer, "known-issue")
		early.Unlabel(maintainer, "known-issue")
	})[0])
	w.wantComment(early, lease.Remedy)
	w.wantLabel(early, "known-issue", false)
}

func TestDiscussionsAreAnsweredInQuestionCategories(t *testing.T) {
	w := installed(t, labelling)
	question := w.repo.Discuss("rita", githubtest.Questions, lease.Title, lease.Body())
	chat := w.repo.Discuss("rita", "General", lease.Title, lease.Body())
	w.drain()
	w.wantComment(question, lease.Remedy)
	w.wantLabel(question, "known-issue", true)
	w.wantNone(chat, kb.StatusHeld, "not in a question category")

	w.say(question, maintainer, "/precedent wrong")
	w.wantNone(question, kb.StatusWithdrawn, "")
	w.wantLabel(question, "known-issue", false)
}

func TestAnAcceptedAnswerBecomesACase(t *testing.T) {
	w := installed(t, "")
	question := w.repo.Discuss("olga", githubtest.Questions, tunnel.Title, tunnel.Body())
	question.Comment(maintainer, tunnel.Remedy+" from the config file, because the peers disagree about it.").Accept("olga")
	w.drain()
	w.wantComment(w.report(tunnel), tunnel.Remedy)
}

func TestCapsStopAWave(t *testing.T) {
	t.Parallel()
	w := newWorldAt(t, kbtest.SQLite(t), app.Tuning{RepoCap: 3, AuthorCap: 2})
	w.install()
	commented := func(authors ...string) (n int) {
		var issues []*githubtest.Thread
		for _, author := range authors {
			issues = append(issues, lease.Report(w.repo, author))
		}
		w.drain()
		for _, issue := range issues {
			n += len(issue.AppComments())
		}
		return n
	}
	if one, many := commented("spam", "spam", "spam", "spam"), commented("a", "b", "c"); one != 2 || many != 1 {
		t.Errorf("one author got %d comments and three others %d, want 2 and 1", one, many)
	}
	w.wantNone(w.report(lease), kb.StatusHeld, "for this hour")
}
