package e2e

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"precedent/kb/kbtest"
)

var buildDir string

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "precedent-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

// program builds the program, once, and returns its path.
var program = sync.OnceValues(func() (string, error) {
	// Listing the sources keeps go test from reusing a result after they change.
	err := filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		return "", err
	}
	path := filepath.Join(buildDir, "precedent.exe") // the ending matters only on Windows
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../cmd/precedent")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as released
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the program: %w\n%s", err, out)
	}
	return path, nil
})

// memoryCap holds each process, on Linux, to the 512 MiB of a small machine.
const memoryCap = "--data=536870912"

// command prepares a run of the program, with no settings but those in env.
func command(ctx context.Context, t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	path, err := program()
	must(t, err)
	if prlimit, err := exec.LookPath("prlimit"); err == nil {
		path, args = prlimit, append([]string{memoryCap, path}, args...)
	}
	cmd := exec.CommandContext(ctx, path, args...)
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PRECEDENT_") })
	cmd.Env = slices.Concat(inherited, env)
	return cmd
}

// A result is how a command ended.
type result struct {
	*os.ProcessState
	output string // both streams
}

// run runs a command to its end, and fails the test if it hangs.
func run(t *testing.T, env []string, args ...string) result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), kbtest.Patience)
	defer cancel()
	cmd := command(ctx, t, env, args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("%s did not end: %v\n%s", args[0], err, out)
	}
	return result{cmd.ProcessState, string(out)}
}

// succeeded returns the output of a command that must have gone well.
func (r result) succeeded(t *testing.T) string {
	t.Helper()
	if !r.Success() {
		t.Fatalf("%v:\n%s", r.ProcessState, r.output)
	}
	return r.output
}

// refused checks that a command failed with those words.
func (r result) refused(t *testing.T, words string) {
	t.Helper()
	if r.ExitCode() != 1 || !strings.Contains(r.output, words) {
		t.Errorf("want a refusal with %q, got %v:\n%.2000s", words, r.ProcessState, r.output)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantWords(t *testing.T, what, text string, words ...string) {
	t.Helper()
	for _, w := range words {
		if !strings.Contains(text, w) {
			t.Errorf("%s lacks %q:\n%.3000s", what, w, text)
		}
	}
}
