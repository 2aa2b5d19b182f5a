package e2e

import (
	"context"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"precedent/kb/kbtest"
)

// A replica is "precedent serve" with one data directory, through its restarts.
type replica struct {
	site *site
	dir  string
	log  kbtest.Log

	cmd       *exec.Cmd // nil while it is down
	logStart  int
	addresses atomic.Pointer[addresses] // nil while it is down
}

type addresses struct{ web, metrics string }

// addReplica returns a replica that is yet to start.
func (s *site) addReplica(dir string) *replica {
	r := &replica{site: s, dir: dir}
	s.Cleanup(func() {
		r.kill()
		log := r.log.String()
		if strings.Contains(log, "panic") {
			s.Error("a replica panicked")
		}
		if s.Failed() {
			s.Logf("the end of a replica's log:\n%s", log[max(len(log)-2500, 0):])
		}
	})
	s.balancer.add(r)
	return r
}

func (r *replica) env() []string {
	return slices.Concat(r.site.env, []string{"PRECEDENT_DATA=" + r.dir, "PRECEDENT_DATABASE=" + r.site.at.Database})
}

// run runs another command with the replica's settings.
func (r *replica) run(args ...string) result {
	r.site.Helper()
	return run(r.site.T, r.env(), args...)
}

var announcement = regexp.MustCompile(`(?s) metrics=(\S+).* url=(\S+)\n`)

// start returns once the replica listens.
func (r *replica) start() {
	t := r.site.T
	t.Helper()
	r.cmd = command(context.WithoutCancel(t.Context()), t, r.env(), "serve", "--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0")
	r.cmd.Stdout, r.cmd.Stderr, r.logStart = &r.log, &r.log, len(r.log.String())
	must(t, r.cmd.Start())
	kbtest.Until(t, "the replica listens", func() bool {
		log := r.logSinceStart()
		if m := announcement.FindStringSubmatch(log); m != nil {
			r.addresses.Store(&addresses{web: m[2], metrics: m[1]})
			return true
		}
		if strings.Contains("\n"+log, "\nprecedent: ") || strings.Contains(log, "\ngoroutine ") {
			t.Fatalf("the replica did not start:\n%.3000s", log)
		}
		return false
	})
}

func (r *replica) logSinceStart() string { return r.log.String()[r.logStart:] }

func (r *replica) ready() bool {
	a := r.addresses.Load()
	if a == nil {
		return false
	}
	resp, err := http.Get(a.web + "/readyz")
	return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
}

// kill ends the replica with SIGKILL, if it runs.
func (r *replica) kill() {
	if r.cmd == nil {
		return
	}
	r.addresses.Store(nil)
	_ = r.cmd.Process.Kill() // the state tells how it ended
	_ = r.cmd.Wait()
	if r.cmd.ProcessState.ExitCode() > 0 {
		r.site.Errorf("a replica had ended by itself: %v", r.cmd.ProcessState)
	}
	r.cmd = nil
}

// stop ends the replica with SIGTERM, which must go well.
func (r *replica) stop() {
	t := r.site.T
	t.Helper()
	must(t, r.cmd.Process.Signal(syscall.SIGTERM))
	kbtest.Until(t, "the replica is no longer ready", func() bool { return !r.ready() })
	r.addresses.Store(nil)
	must(t, r.cmd.Wait())
	r.cmd = nil
}

// send makes a request, and returns the reply's status and body.
func send(t *testing.T, method, url string, header http.Header, body io.Reader) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, body)
	must(t, err)
	req.Header = header
	resp, err := http.DefaultClient.Do(req)
	must(t, err)
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	must(t, err)
	return resp.StatusCode, string(reply)
}

func (r *replica) metrics() string {
	_, text := send(r.site.T, http.MethodGet, r.addresses.Load().metrics, http.Header{}, nil)
	return text
}
