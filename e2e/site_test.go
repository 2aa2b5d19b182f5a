package e2e

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// A site is a fake GitHub whose webhooks go to replicas of the program. Its
// repository has one resolved case, of the fault lease.
type site struct {
	*testing.T
	github   *githubtest.Server
	repo     *githubtest.Repo
	solved   *githubtest.Thread
	balancer balancer
	webhook  string

	at    kb.Location // the first replica's
	env   []string
	store *kb.Store // opened when the test first looks
}

const (
	maintainer = githubtest.Maintainer
	configPath = ".github/precedent.yml"
)

// configuration has a playbook entry for the fault mirror, which therefore gets an
// answer however often it is reported.
var configuration = fmt.Sprintf(`labels: {on_diagnose: [known-issue]}
playbook:
- {id: mirror, title: Known, products: [k3s], cause: It is old., remedy: %s., signatures: [%q]}
`, mirror.Remedy, mirror.Line)

// newSite returns a site with no replica. Each tuning is a "key: value" of
// [precedent/app.Tuning].
func newSite(t *testing.T, at kb.Location, tuning ...string) *site {
	s := &site{T: t, github: githubtest.New(t), at: at}
	front := httptest.NewServer(&s.balancer)
	t.Cleanup(front.Close)
	s.webhook = front.URL + "/webhook"
	s.github.SendWebhooksTo(s.webhook)
	s.github.SetRateLimit(1<<30, time.Hour)
	s.env = append(s.github.Env(), "PRECEDENT_PUBLIC_URL="+front.URL,
		"PRECEDENT_TUNING="+strings.Join(append(tuning, "write_gap: 1ms", "retry: 20ms", "poll: 100ms"), ", "))
	s.repo = s.newRepo("acme/k3s")
	s.solved = lease.Solve(s.repo)
	return s
}

// serving returns a site on SQLite, whose one replica has fetched the history.
func serving(t *testing.T, tuning ...string) (*site, *replica) {
	t.Helper()
	s := newSite(t, kbtest.SQLite(t), tuning...)
	return s, s.install()
}

// install starts the first replica, and installs the App.
func (s *site) install() *replica {
	s.Helper()
	r := s.addReplica(s.at.Dir)
	r.start()
	s.github.Install(s.repo)
	kbtest.Until(s, "the history is in", func() bool { return s.count(`watches WHERE ready`) == 1 })
	s.drain()
	return r
}

func (s *site) newRepo(name string) *githubtest.Repo {
	repo := s.github.Repo(name)
	repo.Grant(maintainer, "maintain")
	repo.CreateLabels("known-issue")
	repo.Push(configPath, configuration)
	return repo
}

func (s *site) count(from string) int {
	s.Helper()
	if s.store == nil {
		s.store = kbtest.OpenAt(s, s.at)
	}
	return kbtest.Count(s, s.store, from)
}

// stopLooking closes the test's own connection to the store.
func (s *site) stopLooking() {
	must(s.T, s.store.Close())
	s.store = nil
}

// drain waits until every job has ended, for as long as they make progress.
func (s *site) drain() {
	s.Helper()
	s.drainWhere(`TRUE`)
}

func (s *site) drainWhere(condition string) {
	s.Helper()
	unfinished := func() int { return s.count(kbtest.Unfinished + ` WHERE ` + condition) }
	for left := unfinished(); left > 0; left = unfinished() {
		kbtest.Until(s, fmt.Sprint("fewer than ", left, " jobs are left"), func() bool { return unfinished() < left })
	}
}

// wantComment returns the App's one comment on the thread, which has those words.
func (s *site) wantComment(t *githubtest.Thread, words ...string) string {
	s.Helper()
	comments := t.AppComments()
	if len(comments) != 1 {
		s.Fatalf("%s has %d comments of the App's, want 1", t.Ref(), len(comments))
	}
	wantWords(s.T, "the comment on "+t.Ref().String(), comments[0].Body(), words...)
	return comments[0].Body()
}

// wantAnswer reports the fault lease, and expects its remedy.
func (s *site) wantAnswer(login string) *githubtest.Thread {
	s.Helper()
	issue := lease.Report(s.repo, login)
	s.drain()
	s.wantComment(issue, lease.Remedy)
	return issue
}

// writes counts the requests that would change a thread.
func (s *site) writes() (n int) {
	for _, r := range s.github.Requests() {
		if r.Write {
			n++
		}
	}
	return n
}

var lease, tunnel, mirror = githubtest.Lease, githubtest.Tunnel, githubtest.Mirror
