package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/blevesearch/bleve/v2"

	"precedent/kb"
)

func TestServeRebuildsAnUnusableIndex(t *testing.T) {
	t.Parallel()
	s, r := serving(t)
	index := filepath.Join(r.dir, "index")
	spoil := func(pattern string, change func([]byte) []byte) func() {
		return func() {
			files, err := filepath.Glob(filepath.Join(index, pattern))
			must(t, err)
			for _, file := range files {
				data, err := os.ReadFile(file)
				must(t, err)
				must(t, os.WriteFile(file, change(data), 0o600))
			}
		}
	}
	for i, c := range []struct {
		name   string
		damage func()
	}{
		{"missing", func() { must(t, os.RemoveAll(index)) }},
		{"a flipped byte", spoil("store/*.zap", func(data []byte) []byte { data[len(data)/3] ^= 0xff; return data })},
		{"a truncated root", spoil("store/root.bolt", func(data []byte) []byte { return data[:4*os.Getpagesize()] })},
		{"outdated", func() {
			opened, err := bleve.OpenUsing(index, map[string]any{"unsafe_batch": false}) // or Close may drop the write
			must(t, err)
			must(t, opened.SetInternal([]byte("precedent"), []byte(`{"Format": 0}`)))
			must(t, opened.Close())
		}},
	} {
		t.Log(c.name)
		r.stop()
		c.damage()
		r.start()
		s.wantAnswer(fmt.Sprint("user", i))
		if c.name != "missing" {
			wantWords(t, "the log", r.logSinceStart(), "rebuilding the index")
		}
	}
}

func TestCommandsWorkBesideABusyServer(t *testing.T) {
	t.Parallel()
	s, r := serving(t, "settle: 1s", "job_timeout: 4s")
	scratch := t.TempDir()
	archive, report, backup := filepath.Join(scratch, "all.jsonl"), filepath.Join(scratch, "report.md"), filepath.Join(scratch, kb.SQLiteFile)
	must(t, os.WriteFile(report, []byte(lease.Body()), 0o600))
	s.env = append(s.env, "GITHUB_TOKEN="+s.github.PersonalToken(maintainer))
	for i, c := range []struct {
		args []string
		want string
	}{
		{[]string{"export", "--out", archive}, ""},
		{[]string{"import", archive}, "will pick up the changes"},
		{[]string{"sync", s.repo.Name()}, "will pick up the changes"},
		{[]string{"search", "quorum ledger"}, "acme/k3s#1 "},
		{[]string{"diagnose", report}, lease.Remedy},
		{[]string{"backup", backup}, "Wrote"},
		{[]string{"doctor"}, "ok    storage"},
	} {
		issue := lease.Report(s.repo, fmt.Sprint("user", i))
		wantWords(t, c.args[0], r.run(c.args...).succeeded(t), c.want)
		s.drain()
		s.wantComment(issue, lease.Remedy)
	}
	r.run("serve", "--listen=127.0.0.1:0").refused(t, "in use by another precedent process")

	// The backup lacks the last decision, and the server finds its comment on GitHub.
	r.stop()
	s.stopLooking()
	s.at.Dir = scratch
	writes := s.writes()
	s.addReplica(scratch).start()
	for _, d := range s.github.Deliveries() {
		s.github.Deliver(d.Webhook)
	}
	s.drain()
	if more := s.writes() - writes; more > 0 {
		t.Errorf("a server restored from the backup wrote %d times", more)
	}
}
