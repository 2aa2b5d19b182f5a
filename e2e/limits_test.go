package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"precedent/app/githubtest"
)

const mib = 1 << 20

// fill repeats a unit up to about the size.
func fill(unit string, size int) string { return strings.Repeat(unit, size/len(unit)) }

// numbered is lines that all differ, up to about the size.
func numbered(format string, size int) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintf(&text, format, i*7919)
	}
	return text.String()
}

func gzipped(t *testing.T, unit string, size int) string {
	t.Helper()
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	_, err := io.WriteString(w, fill(unit, mib))
	must(t, err)
	must(t, w.Close())
	return strings.Repeat(member.String(), size/mib)
}

func archiveLine(fields string) string {
	return `{"html_url":"https://github.example/acme/k3s/issues/1","title":"Large",` + fields + "}\n"
}

// Each input is at a limit or past it. Every command runs under [memoryCap].
func TestCommandsAtTheirLimits(t *testing.T) {
	t.Parallel()
	const (
		mostSeconds = 30 // of processor time, which other work on the machine does not add to
		inPart      = `"truncated":true`
	)
	for _, c := range []struct {
		name, command string
		input         func() string
		exit          int
		want          string
	}{
		{"the largest log", "diagnose", func() string { return numbered("level=error msg=\"cannot reach peer%d\"\n", 31*mib) }, 0, inPart},
		{"too large a log", "diagnose", func() string { return fill("word\n", 33*mib) }, 1, "limit of 32 MiB"},
		{"one long line", "diagnose", func() string { return fill("error: a", 31*mib) }, 0, inPart},
		{"only line ends", "diagnose", func() string { return "a" + fill("\n", 31*mib) + "b" }, 0, inPart},
		{"only secrets", "diagnose", func() string { return numbered("password=x9k2hq%dzz\n", 31*mib) }, 0, inPart},
		{"nested quotes and lists", "diagnose", func() string { return fill("> - ", mib) }, 0, `"action"`},
		{"nested brackets", "diagnose", func() string { return fill("[", 31*mib) }, 0, inPart},
		{"nested HTML", "diagnose", func() string { return fill("<details><!--`", mib) }, 0, `"action"`},
		{"nested JSON", "diagnose", func() string { return fill(`{"msg":`, 8*mib) }, 0, inPart},

		{"the longest line", "import", func() string { return archiveLine(`"body":"` + numbered(`error: \"a\", word%d\n`, 31*mib) + `"`) }, 0, "1 thread"},
		{"many comments", "import", func() string {
			return archiveLine(`"comment_data":[` + numbered(`{"id":1%d,"body":"Try restarting it, see #2."},`, 2*mib) + `{}]`)
		}, 0, "1 thread"},
		{"empty comments", "import", func() string { return archiveLine(`"comment_data":[` + fill(`{},`, 31*mib) + `{}]`) }, 1, "values"},
		{"too long a line", "import", func() string { return archiveLine(`"body":"` + fill("a", 33*mib) + `"`) }, 1, "32 MiB"},
		{"a compressed gigabyte", "import", func() string { return gzipped(t, "a", 1024*mib) }, 1, "32 MiB"},
		{"a nested field", "import", func() string { return archiveLine(`"x":` + fill("[", 8*mib)) }, 1, "input:1"},

		{"too large a file", "validate", func() string { return fill("# note\n", mib) }, 1, "256 KiB"},
		{"nested YAML", "validate", func() string { return "noise: " + fill("[", 250<<10) }, 1, "depth"},
		{"multiplying aliases", "validate", aliases, 1, "too large"},
		{"expanding patterns", "validate", func() string {
			return "ignore:\n  titles:\n" + numbered("  - '"+fill(`\pL{999}`, 480)+"%d'\n", 250<<10)
		}, 1, "too large"},
	} {
		t.Run(c.command+" "+c.name, func(t *testing.T) {
			dir := t.TempDir()
			args := []string{c.command, "--data", filepath.Join(dir, "data"), filepath.Join(dir, "input")}
			must(t, os.WriteFile(args[3], []byte(c.input()), 0o600))
			r := run(t, []string{"PRECEDENT_JSON=true"}, args...)
			if r.ExitCode() != c.exit || !strings.Contains(r.output, c.want) || r.UserTime() > mostSeconds*time.Second {
				t.Errorf("want exit status %d and %q; got %v after %v:\n%.600s", c.exit, c.want, r.ProcessState, r.UserTime(), r.output)
			}
		})
	}
}

// aliases is a condition that has a billion parts once its aliases are followed.
func aliases() string {
	var text strings.Builder
	text.WriteString("playbook:\n- id: a\n  when:\n    any:\n    - &a0 {text_matches: a}\n")
	for i := range 9 {
		fmt.Fprintf(&text, "    - &a%d {any: [%s]}\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	return text.String()
}

// The server runs under [memoryCap], and must go on answering.
func TestTheServerAtItsLimits(t *testing.T) {
	t.Parallel()
	s, r := serving(t)
	webhook := r.addresses.Load().web + "/webhook"
	hook := s.github.Hold(func() { s.solved.Comment("olga", "Still fine.") })[0]
	hook.Payload = append(hook.Payload, fill(" ", 25*mib-len(hook.Payload))...)
	var senders sync.WaitGroup
	for range 12 {
		senders.Go(func() {
			if status := s.post(webhook, hook, "a stranger's"); status != http.StatusUnauthorized {
				t.Errorf("the largest webhook, from a stranger, got %d", status)
			}
		})
	}
	senders.Wait()
	if status := s.post(webhook, hook, s.github.App().WebhookSecret); status != http.StatusAccepted {
		t.Errorf("the largest webhook got %d", status)
	}
	hook.Payload = []byte(fill("[", mib))
	if status := s.post(webhook, hook, s.github.App().WebhookSecret); status != http.StatusBadRequest {
		t.Errorf("a nested webhook got %d", status)
	}

	log := func(name, content string) string { return "\n" + s.repo.Attach(name, []byte(content)) }
	logs := log("k3s.log", numbered("level=info msg=\"synced peer%d\"\n", 8*mib)) + log("k3s.log.gz", gzipped(t, "synced\n", 1024*mib))
	var issues []*githubtest.Thread
	for i := range 8 {
		issues = append(issues, s.repo.Open(fmt.Sprint("user", i), mirror.Title, mirror.Body()+logs))
	}
	s.drain()
	for _, issue := range issues {
		s.wantComment(issue, mirror.Remedy, "only part of it was read")
	}
}
