package app_test

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"precedent/app"
	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// reportSoon opens an issue that is dated after the installation, although GitHub's
// times are whole seconds. Only so can a sweep tell it from the backlog.
func (w *world) reportSoon(f githubtest.Problem) *githubtest.Thread {
	return w.repo.Post(kb.Thread{Title: f.Title, Body: f.Body(), Author: kb.Person{Login: "rita"}, CreatedAt: time.Now().Add(time.Second)})
}

func TestEachFailureOfThePostEndsInOneComment(t *testing.T) {
	w := installed(t, "")
	for i, fault := range []githubtest.Fault{githubtest.LostReply, githubtest.ServerError, githubtest.SecondaryLimit, githubtest.ExpiredToken} {
		w.github.FailOnce(fault, "POST", "/comments")
		issue := lease.Report(w.repo, fmt.Sprint("user", i))
		w.drain()
		w.wantComment(issue, lease.Remedy)
		if d := w.decision(issue); d.Status != kb.StatusPosted || d.CommentURL == "" {
			t.Errorf("after fault %d the decision is %+v", fault, d)
		}
	}
}

func TestAPostThatMayBeInFlightIsNotRepeated(t *testing.T) {
	t.Parallel()
	w := newWorldAt(t, kbtest.SQLite(t), app.Tuning{Settle: time.Hour})
	w.install()
	w.github.FailOnce(githubtest.ServerError, "POST", "/comments")
	issue := lease.Report(w.repo, "rita")
	kbtest.Until(w, "the job has put itself off", func() bool { return w.count(`river_job WHERE state = 'scheduled'`) == 1 })
	issue.Edit(lease.Title, lease.Body()+"\nAgain.")
	kbtest.Until(w, "the next has too", func() bool { return w.count(`river_job WHERE state = 'scheduled'`) == 2 })
	if posts := w.writes(); len(posts) != 1 {
		t.Fatalf("the writes were %v", posts)
	}

	// The first request lands at last.
	issue.Comment(w.github.App().Login(), w.decision(issue).Comment+"\n\n<!-- precedent -->")
	issue.Comment("passer-by", "Same here.")
	kbtest.Until(w, "the comment is recognised", func() bool { return w.decision(issue).Status == kb.StatusPosted })
	w.wantComment(issue, lease.Remedy)
}

func TestReplicasUnderChaosCommentOnce(t *testing.T) {
	t.Parallel()
	at := kbtest.Postgres(t)
	w := newWorldAt(t, at, app.Tuning{AuthorCap: 100})
	replicas := []*replica{w.replica, w.newReplica(at), w.newReplica(at)}
	w.configure(playbookFor(tunnel))
	w.install()
	var issues []*githubtest.Thread
	hooks := w.github.Hold(func() {
		for range 15 {
			issue := tunnel.Report(w.repo, "rita")
			issue.Edit(tunnel.Title, tunnel.Body()+"\nEdited.")
			issue.Comment("rita", "Any news?")
			issues = append(issues, issue)
		}
	})
	hooks = append(hooks, hooks...)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(hooks), func(i, j int) { hooks[i], hooks[j] = hooks[j], hooks[i] })
	w.github.Chaos(3, 15, githubtest.ServerError, githubtest.LostReply, githubtest.ExpiredToken)
	for i, hook := range hooks {
		w.must(w.receive(replicas[i%len(replicas)], hook))
	}
	w.drain()
	for _, issue := range issues {
		w.wantComment(issue, tunnel.Remedy)
	}
	if slices.ContainsFunc(w.writes(), func(r githubtest.Request) bool { return r.Method == http.MethodDelete }) {
		t.Error("a second comment was posted, and had to be deleted")
	}
}

func TestAnInstallationsWritesAreSpacedAcrossReplicas(t *testing.T) {
	kbtest.EachLocation(t, func(t *testing.T, at kb.Location) {
		w := newWorldAt(t, at, app.Tuning{WriteGap: time.Hour})
		second, other := w.newReplica(at), w.newRepo("other/k3s")
		lease.Solve(other)
		w.github.Install(other)
		w.install()
		w.wantComment(w.report(lease), lease.Remedy)

		w.stop()
		var next, elsewhere *githubtest.Thread
		for _, hook := range w.github.Hold(func() { next, elsewhere = lease.Report(w.repo, "nora"), lease.Report(other, "nora") }) {
			w.must(w.receive(second, hook))
		}
		kbtest.Until(w, "only the other installation's is answered", func() bool {
			return len(elsewhere.AppComments()) == 1 && w.count(`river_job WHERE state = 'scheduled' AND kind = 'thread'`) == 1
		})
		w.wantNone(next, kb.StatusDue, "")
	})
}

func TestWhatWasMissedIsCaughtUpWith(t *testing.T) {
	w := installed(t, "")
	wrong := w.report(lease)
	var failed, unsent *githubtest.Thread
	w.github.Outage(func() { failed = lease.Report(w.repo, "fay") })
	w.github.Hold(func() {
		unsent = w.reportSoon(lease)
		wrong.Comment(maintainer, "/precedent wrong")
	})
	w.restart()
	w.wantComment(failed, lease.Remedy)
	w.wantComment(unsent, lease.Remedy)
	w.wantNone(wrong, kb.StatusWithdrawn, "")
}

func TestARunningAppCatchesUpToo(t *testing.T) {
	for name, tuning := range map[string]app.Tuning{"by sweeping": {Sweep: time.Second}, "by redelivery": {Redeliver: time.Second}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorldAt(t, kbtest.SQLite(t), tuning)
			w.github.Install(w.repo)
			kbtest.Until(w, "the first catch-up has ended", func() bool {
				return w.count(`watches WHERE ready`) == 1 && w.count(`river_job WHERE kind = 'redeliver' AND state = 'completed'`) > 0
			})
			var issue *githubtest.Thread
			w.github.Outage(func() { issue = w.reportSoon(lease) })
			kbtest.Until(w, "the report is answered", func() bool { return len(issue.AppComments()) > 0 })
		})
	}
}

func TestAReportWaitsForTheFirstSyncButNotForEver(t *testing.T) {
	for name, wait := range map[string]time.Duration{"the sync ends": time.Hour, "the wait ends": 100 * time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorldAt(t, kbtest.SQLite(t), app.Tuning{SyncWait: wait})
			var stuck atomic.Bool
			stuck.Store(true)
			w.github.Intercept(func(r githubtest.Request) githubtest.Fault {
				if stuck.Load() && strings.HasSuffix(r.Path, "/issues") {
					return githubtest.ServerError
				}
				return githubtest.NoFault
			})
			w.github.Install(w.repo)
			issue := lease.Report(w.repo, "rita")
			if wait < time.Hour {
				kbtest.Until(w, "it is decided without the history", func() bool { return w.count("decisions") == 1 })
				return
			}
			kbtest.Until(w, "the report has been fetched", func() bool { return w.stored(issue.Ref()) != nil })
			stuck.Store(false)
			w.drain()
			w.wantComment(issue, lease.Remedy)
		})
	}
}

func TestASmallRepositoryDoesNotWaitToLearnBehindLargeOnes(t *testing.T) {
	w := newWorld(t)
	w.stop()
	_, err := w.store.DB().ExecContext(t.Context(), `UPDATE river_queue SET paused_at = created_at WHERE name = 'learning'`)
	if w.must(err); w.count(`river_queue WHERE paused_at IS NOT NULL`) != 1 {
		t.Fatal("the lane of large histories is not held up")
	}
	w.restart()
	w.install()
	w.wantComment(w.report(lease), lease.Remedy)
}

func TestAMissingPermissionIsNamedAndMadeUpFor(t *testing.T) {
	w := installed(t, "")
	w.installation.Accept("issues", "read")
	issue := w.report(lease)
	w.wantNone(issue, kb.StatusFailed, "issues: write")
	if missing := w.status(w.repo).Installation.Missing; !slices.Equal(missing, []string{"issues: write"}) {
		t.Errorf("missing: %q", missing)
	}
	jobs, err := w.app.FailedJobs(t.Context(), everything)
	if w.must(err); len(jobs) == 0 || jobs[0].Name != w.repo.Name() || !strings.Contains(jobs[0].Error, "issues: write") {
		t.Fatalf("the failed jobs are %+v", jobs)
	}
	if err := w.app.RetryJob(t.Context(), kb.Scope{}, jobs[0].ID); !errors.Is(err, kb.ErrNotFound) {
		t.Errorf("retrying from outside the scope: %v", err)
	}
	w.github.Hold(func() { w.installation.Accept("issues", "write") })
	w.must(w.app.RetryJob(t.Context(), everything, jobs[0].ID))
	w.drain()
	w.wantComment(issue, lease.Remedy)
}

func TestAnInstallationsFailedJobShowsToThoseWhoSeeAllOfIt(t *testing.T) {
	kbtest.EachLocation(t, func(t *testing.T, at kb.Location) {
		w := newWorldAt(t, at, app.Tuning{Retry: time.Hour})
		vault := w.newRepo("acme/vault")
		w.install(vault)
		var whole kb.Scope
		repos, err := w.store.Repos(t.Context())
		w.must(err)
		for _, repo := range repos {
			whole.Repos = append(whole.Repos, repo.ID)
		}
		part := kb.Scope{Repos: whole.Repos[:1]}
		failed := func(scope kb.Scope) []app.FailedJob {
			jobs, err := w.app.FailedJobs(t.Context(), scope)
			w.must(err)
			return jobs
		}

		w.github.FailOnce(githubtest.ServerError, "/installation/repositories")
		vault.MakePrivate()
		kbtest.Until(w, "the job has failed", func() bool { return len(failed(whole)) > 0 })
		job := failed(whole)[0]
		if job.Name != "acme" || job.Within(part) || len(failed(part)) > 0 || !errors.Is(w.app.RetryJob(t.Context(), part, job.ID), kb.ErrNotFound) {
			t.Errorf("%+v is not the installation's, or is open to a part of it", job)
		}
		if f := app.ExamineJobs(t.Context(), w.store, slog.New(slog.DiscardHandler)); !strings.Contains(fmt.Sprint(f.Err), "502") {
			t.Errorf("the finding is %+v", f)
		}
		w.must(w.app.RetryJob(t.Context(), whole, job.ID))
		w.drain()
	})
}

func TestMetrics(t *testing.T) {
	w := installed(t, "")
	w.report(lease)
	families, err := w.metrics.Gather()
	w.must(err)
	values := map[string]float64{}
	for _, f := range families {
		values[f.GetName()] = f.GetMetric()[0].GetCounter().GetValue() + f.GetMetric()[0].GetGauge().GetValue()
	}
	if len(values) != 4 || values["precedent_decisions_total"] != 1 || values["precedent_github_requests_remaining"] == 0 {
		t.Errorf("the metrics are %v", values)
	}
}

func TestExamineNamesWhatIsAmiss(t *testing.T) {
	t.Parallel()
	w := &world{T: t, github: githubtest.New(t)}
	const webhook = "http://127.0.0.1:1/webhook"
	problems := func(want string) (text string) {
		for _, f := range app.Examine(t.Context(), w.gitHubApp(), want) {
			if f.Err != nil {
				text += fmt.Sprintln(f.Subject+":", f.Err)
			}
		}
		return text
	}
	var installation *githubtest.Installation
	w.github.Hold(func() { installation = w.github.Install(w.github.Repo("acme/k3s")) })
	w.github.SendWebhooksTo(webhook)
	if text := problems(webhook); text != "" {
		t.Errorf("with all well:\n%s", text)
	}
	w.github.AskFor("contents", "")
	w.github.Subscribe("issues")
	w.github.Outage(func() { installation.Accept("discussions", "read") })
	text := problems("https://precedent.example/webhook")
	for _, want := range []string{`grant "contents: read"`, `"issue_comment"`, "URL to https://precedent.example/webhook", "1 failed", `accept "discussions: write"`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in:\n%s", want, text)
		}
	}
}

func TestTuningIsReadStrictly(t *testing.T) {
	var tuning app.Tuning
	if err := tuning.UnmarshalText([]byte("poll: 20ms, repo_cap: 7")); err != nil || tuning != (app.Tuning{Poll: 20 * time.Millisecond, RepoCap: 7}) {
		t.Errorf("got %+v, %v", tuning, err)
	}
	for _, text := range []string{"pol: 1s", "poll: soon", "poll: -1s", "poll=1s"} {
		if new(app.Tuning).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
