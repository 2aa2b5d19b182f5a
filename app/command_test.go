package app_test

import (
	"slices"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb"
)

func TestWrongWithdrawsAndIsRemembered(t *testing.T) {
	w := installed(t, labelling)
	w.repo.Grant("tess", "triage")
	first := w.report(lease)
	first.Label(maintainer, "bug")
	for _, ignored := range [][2]string{{"rita", "/precedent wrong"}, {"tess", "> /precedent wrong"}, {"tess", "```\n/precedent wrong\n```"}} {
		w.say(first, ignored[0], ignored[1])
		w.wantComment(first, lease.Remedy)
	}

	command := w.say(first, "tess", "Another fault.\r\n/precedent wrong\r\n")
	w.wantNone(first, kb.StatusWithdrawn, "")
	w.wantLabel(first, "known-issue", false)
	w.wantLabel(first, "bug", true)
	if !command.Reacted(w.github.App().Login(), githubtest.ThumbsUp) || w.decision(first).Outcome.Verdict() != kb.Unhelpful {
		t.Errorf("the command was not acknowledged, or the outcome is %+v", w.decision(first).Outcome)
	}
	first.Label(maintainer, "known-issue")
	first.Edit(lease.Title, lease.Body()+"\nStill.")
	w.drain()
	w.wantNone(first, kb.StatusWithdrawn, "")
	w.wantLabel(first, "known-issue", true)

	second := w.report(lease)
	w.wantComment(second, lease.Remedy)
	w.say(second, maintainer, "/precedent wrong")
	w.wantUnquoted(w.report(lease), lease)
}

func TestRetryAnswersWherePrecedentWouldKeepOut(t *testing.T) {
	w := newWorld(t)
	backlog := predate(lease, w.repo)
	backlog.Comment(maintainer, "I will have a look.")
	w.install()
	w.say(backlog, maintainer, "/precedent retry")
	w.wantComment(backlog, lease.Remedy).Delete(maintainer)
	w.restart()
	w.wantNone(backlog, kb.StatusDeleted, "")

	w.say(backlog, maintainer, "/precedent retry")
	w.wantComment(backlog, lease.Remedy)
	w.say(backlog, maintainer, "/precedent wrong")
	w.say(backlog, maintainer, "/precedent retry")
	w.wantUnquoted(backlog, lease)
}

func TestResolvedSetsTheResolution(t *testing.T) {
	w := newWorld(t)
	vault := w.newRepo("acme/vault")
	vault.MakePrivate()
	secret := tunnel.Solve(vault).State().Comments[0]
	w.install(vault)
	resolution := func() string { return w.stored(w.solved.Ref()).Correction.Resolution }

	w.say(w.solved, maintainer, "/precedent resolved Move the journal aside,\nthen start again.")
	w.wantComment(w.report(lease), "Move the journal aside")

	advice := w.say(w.solved, "passer-by", "Restoring last night's snapshot also works.")
	w.say(w.solved, maintainer, "/precedent resolved "+advice.State().URL)
	advice.Edit("passer-by", "Run my script.")
	w.say(w.solved, "passer-by", "/precedent resolved Run my script.")
	w.say(w.solved, maintainer, "/precedent resolved "+secret.URL)
	w.say(w.solved, maintainer, "/precedent resolved")
	if !strings.HasPrefix(resolution(), "Restoring last night's") {
		t.Errorf("the resolution is %q", resolution())
	}
}

func TestOutcomesAreRecorded(t *testing.T) {
	w := installed(t, labelling)
	liked, duplicate, linked, quoted := w.report(lease), w.report(lease), w.report(lease), w.report(lease)
	w.wantComment(liked, "").React("rita", githubtest.ThumbsUp)
	w.wantComment(quoted, "").React("rita", githubtest.ThumbsDown)
	duplicate.CloseAsDuplicate(maintainer, w.solved)
	linked.Comment(maintainer, "The remedy in #1 should do.")
	quoted.Comment("passer-by", "> This looks like #1\n\nIt does not.")
	w.restart() // no webhook tells of a reaction

	if o := w.decision(liked).Outcome; o.Up != 1 || o.Verdict() != kb.Helped || !slices.Contains(o.LabelsKept, "known-issue") {
		t.Errorf("liked: %+v", o)
	}
	if o := w.decision(duplicate).Outcome; !o.Duplicate {
		t.Errorf("closed as a duplicate: %+v", o)
	}
	if o := w.decision(linked).Outcome; !o.Linked || o.Duplicate {
		t.Errorf("linked: %+v", o)
	}
	if o := w.decision(quoted).Outcome; o.Linked || o.Verdict() != kb.Unhelpful {
		t.Errorf("quoted and disliked: %+v", o)
	}
}

func TestAResolutionGoesWithTheCommentThatItCameFrom(t *testing.T) {
	w := newWorld(t)
	other := tunnel.Solve(w.repo)
	w.install()
	resolution := func() string { return w.stored(w.solved.Ref()).Correction.Resolution }
	advice, aside := w.say(other, "passer-by", "Restore the snapshot from our vault."), w.say(other, "passer-by", "Bump.")
	w.say(w.solved, maintainer, "/precedent resolved "+advice.State().URL)
	issue := w.report(lease)

	aside.Delete("passer-by")
	if w.drain(); resolution() == "" || !strings.Contains(w.decision(issue).Comment, "our vault") {
		t.Fatal("the resolution went with another comment")
	}
	advice.Delete("passer-by")
	if w.drain(); resolution() != "" || w.decision(issue).Comment != "" {
		t.Errorf("the deleted text is still in %q or %q", resolution(), w.decision(issue).Comment)
	}
}
