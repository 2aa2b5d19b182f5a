package app_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"precedent/app"
	"precedent/app/config"
	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher"
)

var everything = kb.Scope{All: true}

func (w *world) review(t *githubtest.Thread) app.Review {
	w.Helper()
	d := w.decision(t)
	return app.Review{Decision: d.ID, Revision: d.Revision, By: maintainer}
}

// playbookFor returns a file with an entry for the problem.
func playbookFor(f githubtest.Problem) string {
	return "playbook:\n- {id: own, title: Known, products: [k3s], cause: It is old., remedy: " + f.Remedy + "., signatures: ['" + f.Line + "']}\n"
}

func TestShadowAndOffWriteNothing(t *testing.T) {
	w := installed(t, "mode: shadow\n"+labelling)
	issue := w.report(lease)
	w.wantNone(issue, kb.StatusShadow, "")
	if d := w.decision(issue); !strings.Contains(d.Comment, lease.Remedy) || d.Mode != "shadow" {
		t.Errorf("the decision is %+v", d)
	}
	w.configure("mode: off")
	w.drain()
	issue = w.report(lease)
	w.say(issue, maintainer, "/precedent retry")
	w.wantNone(issue, kb.StatusHeld, "the mode is off")
	if writes := w.writes(); len(writes) > 0 {
		t.Errorf("it wrote %v", writes)
	}
}

func TestReviewWritesOnlyWhatIsApproved(t *testing.T) {
	w := installed(t, "mode: review\n"+labelling)
	approved, rejected, answered := w.report(lease), w.report(lease), w.report(lease)
	w.wantNone(approved, kb.StatusPending, "")
	w.wantLabel(approved, "known-issue", false)

	seen := w.review(approved)
	approved.Edit(lease.Title, lease.Body()+"\nOn two machines.")
	w.drain()
	long := w.review(approved)
	long.Comment = strings.Repeat("é", 65_001)
	for want, err := range map[error]error{
		kb.ErrStale:    w.app.Approve(t.Context(), everything, seen),
		kb.ErrNotFound: w.app.Approve(t.Context(), kb.Scope{}, w.review(approved)),
		app.ErrTooLong: w.app.Approve(t.Context(), everything, long),
	} {
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}

	edited := w.review(approved)
	edited.Comment = "In my own words:\r\nrepair the journal."
	w.must(w.app.Approve(t.Context(), everything, edited))
	w.must(w.app.Reject(t.Context(), everything, w.review(rejected)))
	rejected.Edit(lease.Title, lease.Body()+"\nHello?")
	w.say(answered, maintainer, "Which disk is that on?")
	w.wantComment(approved, "In my own words:\nrepair the journal.")
	w.wantLabel(approved, "known-issue", true)
	w.wantNone(rejected, kb.StatusRejected, "")
	w.wantNone(answered, kb.StatusHeld, "a maintainer has answered")
	if by := w.decision(approved).Maintainer; by != maintainer {
		t.Errorf("approved by %q", by)
	}
}

func TestAReplyDoesNotUndoAReviewersWording(t *testing.T) {
	w := installed(t, "mode: review")
	issue := w.report(lease)
	review := w.review(issue)
	review.Comment = "Known: see the pinned issue."
	w.must(w.app.Approve(t.Context(), everything, review))
	w.drain()
	w.say(issue, "rita", "Thanks, trying that now.")
	if d := w.decision(issue); d.Status != kb.StatusPosted || d.Comment != review.Comment {
		t.Errorf("the decision is %s: %q", d.Status, d.Comment)
	}
}

func TestABrokenFileKeepsTheLastGoodSettingsOrShadows(t *testing.T) {
	w := installed(t, "")
	for _, step := range []struct {
		file string
		mode config.Mode
		says string
	}{
		{"mode: reviw", config.Shadow, "acme/k3s/.github/precedent.yml: line 1"},
		{"\ufeffmode: review\r\n", config.Review, ""},
		{"mode: comment\nlables: []", config.Review, `line 2: unknown key "lables"`},
		{strings.Repeat("#", config.MaxSize+1), config.Review, "larger than"},
	} {
		w.configure(step.file)
		w.drain()
		if s := w.status(w.repo); s.Mode != step.mode || !strings.Contains(s.Settings.Error, step.says) || (s.Settings.Error == "") != (step.says == "") {
			t.Errorf("after %.30q the mode is %s and the error %q", step.file, s.Mode, s.Settings.Error)
		}
	}
	w.repo.PushRemoval(config.Path)
	w.drain()
	w.wantComment(w.report(lease), lease.Remedy)
}

func TestTheOwnersFileIsTheFallback(t *testing.T) {
	w := newWorld(t)
	owner := w.newRepo("acme/.github")
	w.install(owner)
	owner.Push(config.Path, labelling+"\n"+playbookFor(tunnel))
	w.drain()
	issue := w.report(tunnel)
	w.wantComment(issue, tunnel.Remedy)
	w.wantLabel(issue, "known-issue", true)

	w.github.Hold(owner.MakePrivate)
	w.wantUnquoted(w.report(tunnel), tunnel)
	w.wantLabel(w.report(lease), "known-issue", true)
	owner.Push(config.Path, "mode: hunter2")
	w.drain()
	if s := w.status(w.repo).Settings; s.Text != "" || !strings.Contains(s.Error, "line 1") || strings.Contains(s.Error, "hunter2") {
		t.Errorf("a private file shows as %+v", s)
	}

	w.configure("mode: shadow")
	w.drain()
	w.wantNone(w.report(lease), kb.StatusShadow, "")
}

func TestStaleRulesAreRead(t *testing.T) {
	w := installed(t, "")
	w.repo.Push(".github/stale.yml", "exemptLabels: [pinned]")
	w.repo.Push(".github/workflows/tidy.yaml", "jobs: {a: {steps: [{uses: actions/stale@v9, with: {exempt-issue-labels: 'bug, keep'}}]}}")
	w.drain()
	if exempt := w.status(w.repo).Settings.Exempt; !slices.Equal(exempt, []string{"bug", "keep", "pinned"}) {
		t.Errorf("the exempt labels are %q", exempt)
	}
}

func TestPublicSourcesAreSyncedAndCited(t *testing.T) {
	w := newWorld(t)
	upstream, closed := w.newRepo("other/upstream"), w.newRepo("other/closed")
	source := tunnel.Solve(upstream)
	mirror.Solve(closed)
	closed.MakePrivate()
	w.github.Install(closed)
	w.configure("sources: [Other/Upstream, other/closed, other/missing]")
	w.install()
	w.wantComment(w.report(tunnel), tunnel.Remedy)
	w.wantUnquoted(w.report(mirror), mirror)
	if s := w.status(w.repo); !slices.Equal(s.Unavailable, []string{"other/closed", "other/missing"}) {
		t.Errorf("the unavailable sources are %q", s.Unavailable)
	}

	w.configure("")
	w.drain()
	w.wantUnquoted(w.report(tunnel), tunnel)
	if w.restart(); w.stored(source.Ref()) != nil {
		t.Error("a source that nobody names is still stored")
	}
}

func TestASourceIsNotTidiedAwayWhileItIsBeingAdded(t *testing.T) {
	w := installed(t, "")
	tunnel.Solve(w.newRepo("other/first"))
	w.newRepo("other/second")
	asked, answer := make(chan bool, 1), make(chan bool)
	w.github.Intercept(func(r githubtest.Request) githubtest.Fault {
		if r.Path == "/repos/other/second" {
			asked <- true
			<-answer
		}
		return githubtest.NoFault
	})
	w.configure("sources: [other/first, other/second]")
	<-asked
	w.github.Intercept(nil)
	w.github.Install(w.newRepo("third/tenant"))
	kbtest.Until(w, "the new installation has been read", func() bool { return w.count(`repos WHERE name = 'third/tenant'`) == 1 })
	close(answer)
	w.drain()
	w.wantComment(w.report(tunnel), tunnel.Remedy)
}

func TestAForbiddenSourceSilencesNothing(t *testing.T) {
	w := newWorld(t)
	w.newRepo("other/walled")
	w.github.FailAlways(githubtest.Forbidden, "/other/walled")
	w.configure("sources: [other/walled]")
	w.install()
	w.wantComment(w.report(lease), lease.Remedy)
	if s := w.status(w.repo); !slices.Equal(s.Unavailable, []string{"other/walled"}) {
		t.Errorf("the unavailable sources are %q", s.Unavailable)
	}
}

func TestSimulateUsesTheRepositorysRulesWithinTheViewersScope(t *testing.T) {
	w := newWorld(t)
	sibling := w.newRepo("acme/sibling")
	tunnel.Solve(sibling)
	w.configure(playbookFor(mirror))
	w.install(sibling)
	home := w.stored(w.solved.Ref()).RepoID
	quotes := func(f githubtest.Problem, scope kb.Scope) bool {
		thread := &kb.Thread{RepoID: home, Ref: kb.Ref{Repo: w.repo.Name()}, Title: f.Title, Body: f.Body()}
		diagnosis, err := w.app.Simulate(t.Context(), matcher.Query{Thread: thread, Scope: scope})
		w.must(err)
		return strings.Contains(diagnosis.Comment, f.Remedy)
	}
	narrow := kb.Scope{Repos: []kb.RepoID{home}}
	if !quotes(mirror, narrow) || !quotes(tunnel, everything) || quotes(tunnel, narrow) {
		t.Error("want the repository's own entry always, and the sibling's case only for those who may see it")
	}
	if w.count("decisions") > 0 || len(w.writes()) > 0 {
		t.Error("a simulation left a trace")
	}
}
