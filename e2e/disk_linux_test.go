package e2e

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// A disk can be filled under a running replica, until free is called.
type disk struct {
	dir  string
	fill func(*replica) (free func())
}

// newDisk returns a small file system. Where mounting is not allowed, it makes do
// with a limit on the size of the replica's files.
func newDisk(t *testing.T) disk {
	dir := t.TempDir()
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=32m"); err != nil {
		t.Logf("limiting file sizes, since mounting failed: %v", err)
		return disk{dir, func(r *replica) func() {
			var usual unix.Rlimit
			must(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
			must(t, unix.Prlimit(r.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: usual.Max}, nil))
			return func() { must(t, unix.Prlimit(r.cmd.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil)) }
		}}
	}
	t.Cleanup(func() { must(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	return disk{dir, func(*replica) func() {
		ballast := filepath.Join(dir, "ballast")
		if err := os.WriteFile(ballast, make([]byte, 32<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
			t.Fatalf("filling the disk: %v", err)
		}
		return func() { must(t, os.Remove(ballast)) }
	}}
}

func TestAFullDiskRefusesWebhooksAndRecovers(t *testing.T) {
	t.Parallel()
	d := newDisk(t)
	s := newSite(t, kb.Location{Dir: d.dir}, "job_timeout: 4s", "redeliver: 1s", "repo_cap: 1000")
	r := s.install()
	issues, hooks := s.heldReports(300)

	// SQLite goes on for as long as its log has room.
	free, sent := d.fill(r), 0
	for ; sent < len(hooks); sent++ {
		status := s.github.Deliver(hooks[sent]).Status
		if status == http.StatusServiceUnavailable {
			break
		}
		const known = `(SELECT id FROM deliveries UNION SELECT delivery FROM inbox) AS known`
		if stored := s.count(known + ` WHERE id = '` + hooks[sent].GUID + `'`); status != http.StatusAccepted || stored != 1 {
			t.Fatalf("a delivery got %d, and was stored %d times", status, stored)
		}
	}
	if sent == len(hooks) {
		t.Fatal("the full disk refused nothing")
	}
	free()

	// The refused webhook is asked for again.
	issues = issues[:len(slices.DeleteFunc(hooks[:sent+1], func(hook githubtest.Webhook) bool { return hook.Action != "opened" }))]
	kbtest.Until(t, "every report is answered", func() bool { return s.count(`decisions WHERE status = 'posted'`) == len(issues) })
	s.wantEachAnsweredOnce(issues)
}

func TestTheIndexRecoversFromAFullDisk(t *testing.T) {
	t.Parallel()
	d := newDisk(t)
	at := kbtest.Postgres(t) // which stays writable
	at.Dir = d.dir
	s := newSite(t, at)
	r := s.install()

	free := d.fill(r)
	solved := tunnel.Solve(s.repo)
	solved.Comment("olga", "It has been stable since.")
	issue := tunnel.Report(s.repo, "rita")
	kbtest.Until(t, "writing has failed several times", func() bool { return strings.Count(r.log.String(), "writing to the index") >= 3 })
	free()
	s.drain()
	s.wantComment(issue)

	// What the index took in meanwhile is on its disk.
	r.kill()
	r.start()
	issue = tunnel.Report(s.repo, "sam")
	s.drain()
	s.wantComment(issue, tunnel.Remedy)
	if log := r.logSinceStart(); strings.Contains(log, "rebuilding the index") {
		t.Errorf("the index was left damaged:\n%s", log)
	}
}
