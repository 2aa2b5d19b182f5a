package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

var (
	long = flag.Bool("long", false, "give the crash runs 2,000 reports and 50 kills")
	seed = flag.Uint64("seed", 1, "seed the crash runs' deliveries, kills and faults")
)

// crashTuning has a killed process's jobs rescued soon. Nothing makes up for a
// lost job by chance: a sweep would, but the reports predate the installation.
var crashTuning = []string{"job_timeout: 4s", "sync_wait: 5s", "repo_cap: 100000", "author_cap: 100000"}

func TestCrashesOfOneServer(t *testing.T) {
	t.Parallel()
	s, r := serving(t, crashTuning...)
	s.crashRun(func(int, int) {
		r.kill()
		r.start()
	})
}

func TestCrashesOfReplicasAndTheirDatabase(t *testing.T) {
	t.Parallel()
	database := newCluster(t)
	s := newSite(t, kb.Location{Dir: t.TempDir(), Database: database.url()}, crashTuning...)
	replicas := []*replica{s.install(), s.addReplica(t.TempDir()), s.addReplica(t.TempDir())}
	replicas[1].start()
	down := 2
	s.crashRun(func(round, rounds int) {
		if round == rounds/2 {
			s.stopLooking()
			database.crash()
		}
		next := (down + 1) % len(replicas)
		replicas[next].kill()
		replicas[down].start()
		down = next
	})
}

// crashRun delivers reports twice over and out of order to a site that crashes in
// each round, while GitHub misbehaves. Each must end with one comment.
func (s *site) crashRun(crash func(round, rounds int)) {
	reports, rounds := 60, 4
	if *long {
		reports, rounds = 2000, 50
	}
	began, random := time.Now(), rand.New(rand.NewPCG(*seed, 0))
	issues, hooks := s.heldReports(reports)
	hooks = append(hooks, hooks...)
	random.Shuffle(len(hooks), func(i, j int) { hooks[i], hooks[j] = hooks[j], hooks[i] })
	s.github.Chaos(*seed, 25,
		githubtest.ServerError, githubtest.PrimaryLimit, githubtest.SecondaryLimit, githubtest.TooManyRequests,
		githubtest.ExpiredToken, githubtest.Hang, githubtest.LostReply, githubtest.LateReply)

	for round := range rounds {
		// The crash comes when some of the round's webhooks have been answered, and
		// the App has gone on to make some requests.
		share := hooks[round*len(hooks)/rounds : (round+1)*len(hooks)/rounds]
		late := random.IntN(len(share) / 4)
		s.deliverAll(share[late:])
		requests := len(s.github.Requests()) + random.IntN(2*len(share))
		kbtest.Until(s, "the App is at work", func() bool {
			return len(s.github.Requests()) > requests || s.count(`inbox`) == 0 && s.count(`river_job WHERE state = 'available'`) == 0
		})
		var delivering sync.WaitGroup
		delivering.Go(func() { s.deliverAll(share[:late]) })
		crash(round, rounds)
		delivering.Wait()
	}
	refused := s.refusals()
	s.deliverAll(unacknowledged(hooks, s.github.Deliveries()))
	if left := unacknowledged(hooks, s.github.Deliveries()); len(left) > 0 {
		s.Fatalf("%d webhooks are still refused after the last crash", len(left))
	}
	// A sweep reads each report again, which takes long while GitHub misbehaves.
	s.drainWhere(`kind = 'thread'`)
	s.wantEachAnsweredOnce(issues)
	s.Logf("every report had its one comment after %v", time.Since(began).Round(time.Second))
	s.github.Intercept(nil)
	s.drain()
	s.wantEachAnsweredOnce(issues)
	s.Logf("seed %d: %d reports in %d deliveries, of which %d met a crash; %d kills; %d requests to GitHub; %v",
		*seed, reports, len(hooks), refused, rounds, len(s.github.Requests()), time.Since(began).Round(time.Second))
}

// heldReports opens reports, edits every fourth, and returns their webhooks unsent.
func (s *site) heldReports(n int) (issues []*githubtest.Thread, hooks []githubtest.Webhook) {
	hooks = s.github.Hold(func() {
		for i := range n {
			issue := s.repo.Post(kb.Thread{
				Title: mirror.Title, Body: mirror.Body(), Author: kb.Person{Login: fmt.Sprint("user", i)}, CreatedAt: time.Now().Add(-time.Hour),
			})
			if i%4 == 0 {
				issue.Edit(mirror.Title, mirror.Body()+"\nIt happens on every start.")
			}
			issues = append(issues, issue)
		}
	})
	return issues, hooks
}

// deliverAll sends webhooks, several at a time.
func (s *site) deliverAll(hooks []githubtest.Webhook) {
	const senders = 4
	var sending sync.WaitGroup
	for share := range slices.Chunk(hooks, len(hooks)/senders+1) {
		sending.Go(func() {
			for _, hook := range share {
				s.github.Deliver(hook)
			}
		})
	}
	sending.Wait()
}

func (s *site) refusals() int {
	return len(slices.DeleteFunc(s.github.Deliveries(), githubtest.Delivery.Accepted))
}

func unacknowledged(hooks []githubtest.Webhook, attempts []githubtest.Delivery) []githubtest.Webhook {
	acknowledged := map[string]bool{}
	for _, d := range attempts {
		acknowledged[d.GUID] = acknowledged[d.GUID] || d.Accepted()
	}
	return slices.DeleteFunc(slices.Clone(hooks), func(hook githubtest.Webhook) bool { return acknowledged[hook.GUID] })
}

func (s *site) wantEachAnsweredOnce(issues []*githubtest.Thread) {
	s.Helper()
	for _, issue := range issues {
		s.wantComment(issue, mirror.Remedy)
	}
	if posted := s.count(`decisions WHERE status = 'posted'`); posted != len(issues) {
		s.Errorf("%d of %d reports are on record as answered", posted, len(issues))
	}
	for _, r := range s.github.Requests() {
		if r.Method == http.MethodDelete && strings.Contains(r.Path, "/comments/") {
			s.Errorf("a second comment was posted, and had to be deleted: %s", r)
		}
	}
}

func TestARollingRestartRefusesNoWebhook(t *testing.T) {
	t.Parallel()
	s := newSite(t, kbtest.Postgres(t), "repo_cap: 100000", "settle: 1s")
	s.env = append(s.env, "PRECEDENT_SHUTDOWN_DELAY=2s")
	replicas := []*replica{s.install(), s.addReplica(t.TempDir()), s.addReplica(t.TempDir())}
	replicas[1].start()
	replicas[2].start()

	var issues []*githubtest.Thread
	var reporting sync.WaitGroup
	rolled := make(chan struct{})
	stopReporting := sync.OnceFunc(func() { close(rolled); reporting.Wait() })
	defer stopReporting()
	reporting.Go(func() {
		for ticks := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-rolled:
				return
			case <-ticks:
				issues = append(issues, mirror.Report(s.repo, fmt.Sprint("user", len(issues))))
			}
		}
	})
	for _, r := range replicas {
		r.stop()
		r.start()
		kbtest.Until(t, "the replica is ready", r.ready)
	}
	stopReporting()
	s.drain()
	if refused := s.refusals(); refused > 0 {
		t.Errorf("%d of %d deliveries were refused", refused, len(s.github.Deliveries()))
	}
	s.wantEachAnsweredOnce(issues)
}
