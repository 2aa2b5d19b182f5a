package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/procfs"

	"precedent/kb/kbtest"
)

// A process is precedent, running.
type process struct {
	cmd   *exec.Cmd
	log   kbtest.Log
	began time.Time
	ended chan struct{}

	// These are set once it has ended.
	outcome
	err error
}

// An outcome is what a command took.
type outcome struct {
	usage
	took, cpu time.Duration
	stderr    string
}

// usage is the most that a process held.
type usage struct {
	resident uint64 // bytes, with the mapped pages of the program and the index
	private  uint64 // without them: what the kernel cannot take back
	files    int
}

// start starts precedent with no settings but those given.
func (b *bench) start(ctx context.Context, env []string, args ...string) (*process, error) {
	p := &process{cmd: exec.CommandContext(ctx, b.program, args...), began: time.Now(), ended: make(chan struct{})}
	p.cmd.Env, p.cmd.Stderr = slices.Concat(env, []string{"TMPDIR=" + b.dir}), &p.log
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	running, exited := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() { p.usage = watch(running, p.cmd.Process.Pid) })
	go func() {
		defer close(p.ended)
		if err := p.cmd.Wait(); err != nil {
			p.err = fmt.Errorf("precedent %s: %w\n%s", args[0], err, p.log.String())
		}
		p.took, p.stderr = time.Since(p.began), p.log.String()
		p.cpu = p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
		exited()
		watcher.Wait()
	}()
	return p, nil
}

// command runs precedent to its end.
func (b *bench) command(ctx context.Context, args ...string) (*outcome, error) {
	p, err := b.start(ctx, nil, args...)
	if err != nil {
		return nil, err
	}
	return p.wait()
}

func (p *process) wait() (*outcome, error) {
	<-p.ended
	return &p.outcome, p.err
}

// close asks the process to end, unless it has, and waits for that.
func (p *process) close() error {
	_ = p.cmd.Process.Signal(os.Interrupt) // fails only when it has ended
	<-p.ended
	return p.err
}

// patience bounds the wait for a server to get somewhere.
const patience = 15 * time.Minute

// await asks every so often, until the answer is yes or the process has ended.
func (p *process) await(every time.Duration, done func() (bool, error)) error {
	for giveUp := time.After(patience); ; {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-p.ended:
			return fmt.Errorf("the server has ended:\n%s", p.stderr)
		case <-giveUp:
			return fmt.Errorf("the server is stuck:\n%s", p.log.String())
		case <-time.After(every):
		}
	}
}

// awaitLog waits until the process has logged the text so many times.
func (p *process) awaitLog(text string, times int) error {
	return p.await(time.Millisecond, func() (bool, error) { return strings.Count(p.log.String(), text) >= times, nil })
}

// watch samples a process until ctx ends. The kernel's own account of a child's
// peak memory will not do, for that begins at its parent's.
func watch(ctx context.Context, pid int) (peak usage) {
	for ticks := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return peak
		case <-ticks:
		}
		proc, err := procfs.NewProc(pid)
		if err != nil {
			continue // it has just ended
		}
		if status, err := proc.NewStatus(); err == nil {
			peak.resident, peak.private = max(peak.resident, status.VmHWM), max(peak.private, status.RssAnon)
		}
		if files, err := proc.FileDescriptorsLen(); err == nil {
			peak.files = max(peak.files, files)
		}
	}
}

var learningLine = regexp.MustCompile(`took=(\S+) work=Learning`)

// learning returns how much of an import's time went on labels and thresholds.
func (o *outcome) learning() (time.Duration, error) {
	found := learningLine.FindStringSubmatch(o.stderr)
	if found == nil {
		return 0, fmt.Errorf("the log does not say how long learning took:\n%s", o.stderr)
	}
	return time.ParseDuration(found[1])
}
