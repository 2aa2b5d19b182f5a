package app_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"precedent/app"
	"precedent/app/githubtest"
	"precedent/kb"
)

func TestGitHubsExamplesAreAccepted(t *testing.T) {
	examples := githubtest.Examples(t)
	w := newWorld(t)
	w.stop()
	seen := map[string]bool{}
	for i, example := range examples {
		example.GUID, seen[example.Event] = fmt.Sprint("example-", i), true
		if err := w.receive(w.replica, example); err != nil {
			t.Errorf("%s %s: %v", example.Event, example.Action, err)
		}
	}
	for _, event := range app.Events() {
		if !seen[event] {
			t.Errorf("GitHub has no event %q", event)
		}
	}
	if w.count("inbox")+w.count("deliveries") == 0 {
		t.Error("no example led to a job")
	}
}

func TestTheStoreFollowsEventsInAnyOrder(t *testing.T) {
	w := installed(t, "mode: off")
	var issue, gone, pull *githubtest.Thread
	hooks := w.github.Hold(func() {
		issue, gone = tunnel.Report(w.repo, "rita"), mirror.Report(w.repo, "rita")
		issue.Comment("a", "first").Edit("a", "first, edited")
		issue.Comment("b", "second").Delete("b")
		issue.Label(maintainer, "bug")
		issue.Close(maintainer, "completed")
		issue.Reopen(maintainer)
		issue.Edit("Renamed", "token: ghp_"+strings.Repeat("aB3dE6", 6))
		issue.Lock(maintainer)
		gone.Delete(maintainer)
		pull = w.repo.OpenPull(maintainer, "main", "Repair the tunnel", "Fixes #2")
		pull.Merge(maintainer)
		w.repo.Publish(kb.Release{Tag: "v1.0.0+a"})
		w.repo.Publish(kb.Release{Tag: "v1.0.1"})
		w.repo.DeleteRelease("v1.0.1")
	})
	slices.Reverse(hooks)
	w.deliver(hooks...)

	s := w.stored(issue.Ref())
	if s.Title != "Renamed" || strings.Contains(s.Body, "aB3dE6") || s.Closed() || !s.Locked ||
		!slices.Equal(s.Labels, []string{"bug"}) || len(s.Comments) != 1 || s.Comments[0].Body != "first, edited" {
		t.Errorf("the issue is stored as %+v", s)
	}
	if w.stored(gone.Ref()) != nil || w.stored(pull.Ref()).MergedAt.IsZero() {
		t.Error("the deleted issue is stored, or the merge is not")
	}
	if releases, err := w.store.Releases(t.Context(), s.RepoID); len(releases) != 1 || releases[0].Tag != "v1.0.0+a" {
		t.Errorf("the releases are %+v, %v", releases, err)
	}
	if n := w.count(`river_job WHERE CAST(args AS TEXT) LIKE '%aB3dE6%'`); n > 0 || strings.Contains(w.logs.String(), "aB3dE6") {
		t.Error("a secret was queued or logged")
	}
}

func TestDeletedTextIsNoLongerQuoted(t *testing.T) {
	w := installed(t, "mode: shadow")
	first := w.report(lease)
	w.solved.Delete(maintainer)
	w.drain()
	for _, issue := range []*githubtest.Thread{first, w.report(lease)} {
		if d := w.decision(issue); strings.Contains(d.Comment, lease.Remedy) {
			t.Errorf("the decision on %s quotes a deleted thread", issue.Ref())
		}
	}
}

func TestATransferredIssueKeepsItsOneComment(t *testing.T) {
	w := newWorld(t)
	sibling := w.newRepo("acme/sibling")
	w.install(sibling)
	issue := w.report(lease)
	before := issue.Ref()
	issue.Transfer(maintainer, sibling)
	issue.Edit(lease.Title, lease.Body()+"\nMoved here.")
	w.drain()
	w.wantComment(issue, lease.Remedy)
	if w.stored(before) != nil || w.decision(issue).Status != kb.StatusPosted {
		t.Errorf("it is still stored as %s, or its decision is %+v", before, w.decision(issue))
	}
}

func TestAnIssueThatBecomesADiscussionGetsNoSecondComment(t *testing.T) {
	w := installed(t, "")
	discussion := w.report(lease).Convert(maintainer, githubtest.Questions)
	w.drain()
	if n := len(discussion.AppComments()); n > 1 {
		t.Errorf("the discussion has %d comments of the App's", n)
	}
}

func TestARenameIsNoticedWithoutItsEvent(t *testing.T) {
	w := installed(t, "")
	w.github.Hold(func() { w.repo.Rename("acme/gadgets") })
	w.wantComment(w.report(lease), "acme/gadgets#1")
}

func TestRemovingARepositoryRemovesItsData(t *testing.T) {
	for name, remove := range map[string]func(*world, *githubtest.Repo){
		"removed":     func(w *world, r *githubtest.Repo) { w.installation.Remove(r) },
		"deleted":     func(_ *world, r *githubtest.Repo) { r.Delete() },
		"transferred": func(w *world, r *githubtest.Repo) { r.Rename("other/sibling"); w.restart() },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			sibling := w.newRepo("acme/sibling")
			tunnel.Solve(sibling)
			w.install(sibling)
			issue := w.report(tunnel)
			w.wantComment(issue, tunnel.Remedy)
			remove(w, sibling)
			w.drain()
			if d := w.decision(issue); w.count("repos") != 1 || d.Comment != "" || d.Status != kb.StatusPosted {
				t.Errorf("%d repositories are left, and the decision is %+v", w.count("repos"), d)
			}
		})
	}
}

func TestUninstallingRemovesEverything(t *testing.T) {
	for name, heard := range map[string]bool{"heard": true, "unheard": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			tunnel.Solve(w.newRepo("other/upstream"))
			w.configure("sources: [other/upstream]")
			w.install()
			w.report(lease)
			late := w.github.Hold(func() { lease.Report(w.repo, "ravi") })
			if hooks := w.github.Hold(w.installation.Uninstall); heard {
				w.deliver(hooks...)
			} else {
				w.restart()
			}
			w.deliver(late...)
			for _, table := range []string{"installations", "repos", "threads", "settings", "decisions", "citations", "actions"} {
				if n := w.count(table); n > 0 {
					t.Errorf("%d rows are left in %s", n, table)
				}
			}
		})
	}
}

func TestASuspensionLosesNothing(t *testing.T) {
	w := installed(t, "")
	var issue *githubtest.Thread
	opened := w.github.Hold(func() { issue = w.reportSoon(lease) })
	w.installation.Suspend()
	w.deliver(opened...)
	if !w.status(w.repo).Installation.Suspended || len(issue.AppComments()) > 0 {
		t.Fatal("the App carried on while suspended")
	}
	w.installation.Unsuspend()
	w.drain()
	w.wantComment(issue, lease.Remedy)
}
