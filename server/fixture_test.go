package server

import (
	"strconv"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/archive"
	"precedent/kb/kbtest"
)

const exampleTracker = "../examples/ferry.jsonl"

// localSite serves the example tracker, with no App.
func localSite(t *testing.T) *site {
	t.Helper()
	store := kbtest.Open(t)
	must(archive.Import(t.Context(), store, exampleTracker, nil))(t)
	return newSite(t, store, githubtest.New(t)).start()
}

// leaseReport repeats the example tracker's third issue.
const leaseReport = "No backup has run since Tuesday. This is k3s v1.33.1+k3s1 on Debian 12.\n\n```\n" +
	`time="2026-02-03T04:05:06Z" level=fatal msg="acquire repository lock: lease ferry-system/repo-lock is still held by ferry-agent-5f6b7c8d9-t7v2w"` +
	"\n```"

// A project is a site whose App is installed on the example tracker, which is
// private and in review mode, and on another account's repository.
//
// In the tracker mira is a maintainer and rory a reader. Otto belongs only to
// the other account.
type project struct {
	*site

	repo  *githubtest.Repo
	other *githubtest.Installation
}

func newProject(t *testing.T) *project {
	t.Helper()
	github := githubtest.New(t)
	p := &project{site: newSite(t, kbtest.Open(t), github).withApp().start(), repo: github.Load(exampleTracker)}
	p.repo.MakePrivate()
	p.repo.Grant("mira", "triage")
	p.repo.Grant("rory", "read")
	p.repo.Push(".github/precedent.yml", "mode: review\n")
	other := github.Repo("other/app")
	other.Grant("otto", "admin")
	github.Install(p.repo)
	p.other = github.Install(other)
	p.awaitSync(p.repo, other)
	return p
}

// awaitSync returns once the repositories' history is in the index.
func (s *site) awaitSync(repos ...*githubtest.Repo) {
	s.t.Helper()
	for _, repo := range repos {
		kbtest.Until(s.t, repo.Name()+" is synced", func() bool {
			watch, err := s.Store.Watch(s.t.Context(), repo.ID)
			return err == nil && watch.Ready
		})
	}
	check(s.t, s.Index.Update(s.t.Context(), nil))
}

// awaitDecision returns the decision on an issue, once there is one.
func (s *site) awaitDecision(issue *githubtest.Thread) (decision *kb.Decision) {
	s.t.Helper()
	kbtest.Until(s.t, issue.Ref().String()+" is decided", func() bool {
		thread, err := s.Store.ThreadByRef(s.t.Context(), issue.Ref())
		if err == nil {
			decision, err = s.Store.DecisionOn(s.t.Context(), thread.ID)
		}
		return err == nil
	})
	return decision
}

// pending opens a report, and returns it with the comment that awaits review.
func (p *project) pending(author string) (*githubtest.Thread, *kb.Decision) {
	p.t.Helper()
	issue := p.repo.Open(author, "Backups exit at once", leaseReport)
	decision := p.awaitDecision(issue)
	if decision.Status != kb.StatusPending || decision.Comment == "" {
		p.t.Fatalf("the decision is %s, with no comment to review: %s", decision.Status, decision.Reason)
	}
	return issue, decision
}

// failedJob has GitHub fail while a new issue is fetched, and returns both.
func (p *project) failedJob() (issue *githubtest.Thread, id string) {
	p.t.Helper()
	held := p.github.Hold(func() { issue = p.repo.Open("uma", "A question", "Is there a chart?") })
	p.github.Intercept(func(r githubtest.Request) githubtest.Fault {
		if number := strconv.Itoa(issue.Ref().Number); strings.HasSuffix(r.Path, "/issues/"+number) || strings.Contains(r.Body, `"number":`+number) {
			return githubtest.ServerError
		}
		return githubtest.NoFault
	})
	defer p.github.Intercept(nil)
	p.github.Deliver(held[0])
	kbtest.Until(p.t, "a job has failed", func() bool {
		for _, job := range must(p.connection.Load().app.FailedJobs(p.t.Context(), kb.Scope{All: true}))(p.t) {
			id = strconv.FormatInt(job.ID, 10)
		}
		return id != ""
	})
	return issue, id
}
