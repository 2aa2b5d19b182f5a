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
	maintainer = "maya"
	configPath = ".github/precedent.yml"
)

// configuration has a playbook entry for the fault mirror, which therefore gets an
// answer however often it is reported.
var configuration = fmt.Sprintf(`labels: {on_diagnose: [known-issue]}
playbook:
- {id: mirror, title: Known, products: [k3s], cause: It is old., remedy: %s., signatures: [%q]}
`, mirror.remedy, mirror.line)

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
	s.solved = lease.solve(s.repo)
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
	until(s.T, "the history is in", func() bool { return s.count(`watches WHERE ready`) == 1 })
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

func (s *site) count(from string) (n int) {
	s.Helper()
	if s.store == nil {
		s.store = kbtest.OpenAt(s, s.at)
	}
	must(s.T, s.store.DB().QueryRowContext(s.Context(), `SELECT count(*) FROM `+from).Scan(&n))
	return n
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
	unfinished := func() int { return s.count(`river_job WHERE finalized_at IS NULL AND ` + condition) }
	for left := unfinished(); left > 0; left = unfinished() {
		until(s.T, fmt.Sprint("fewer than ", left, " jobs are left"), func() bool { return unfinished() < left })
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
	issue := lease.report(s.repo, login)
	s.drain()
	s.wantComment(issue, lease.remedy)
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

// A fault is a problem with a telling error and a remedy.
type fault struct{ title, line, remedy string }

var (
	lease = fault{
		"Server exits at start over its lease journal",
		"failed to replay lease journal: segment checksum does not match the quorum ledger",
		"Set journal-repair to true",
	}
	tunnel = fault{
		"Agent cannot bring up the mesh tunnel",
		"unable to negotiate mesh tunnel: peer advertised an unsupported cipher bundle",
		"Remove the legacy-ciphers option",
	}
	mirror = fault{
		"Image pulls stop behind the registry mirror",
		"cannot resolve mirror manifest: digest index references a missing platform variant",
		"Turn on mirror-fallback",
	}
)

func (f fault) body() string {
	return fmt.Sprintf("I run k3s v1.30.4+k3s1 on Ubuntu 22.04. %s. The log ends with:\n\n```\nlevel=fatal msg=%q\n```\n", f.title, f.line)
}

func (f fault) report(repo *githubtest.Repo, login string) *githubtest.Thread {
	return repo.Open(login, f.title, f.body())
}

func (f fault) answer() string {
	return "This happens because the state on disk is from an older release. " + f.remedy + " in the config file and restart the service."
}

// solve adds an old report of the fault, with a remedy that its reporter confirmed.
func (f fault) solve(repo *githubtest.Repo) *githubtest.Thread {
	opened, olga := time.Now().AddDate(0, -3, 0), kb.Person{Login: "olga"}
	return repo.Backlog(kb.Thread{
		Title: f.title, Body: f.body(), Author: olga, CreatedAt: opened, ClosedAt: opened.Add(3 * time.Hour), StateReason: "completed",
		Comments: []kb.Comment{
			{Author: kb.Person{Login: maintainer, Association: "MEMBER"}, Body: f.answer(), CreatedAt: opened.Add(time.Hour)},
			{Author: olga, Body: "Thanks, that fixed it!", CreatedAt: opened.Add(2 * time.Hour)},
		},
	})
}
