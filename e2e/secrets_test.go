package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	zap "github.com/blevesearch/zapx/v17"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// filesWith returns the files under dir that hold the text.
func filesWith(t *testing.T, dir, text string) (found []string) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(path)
		}
		if bytes.Contains(data, []byte(text)) {
			found = append(found, path)
		}
		if errors.Is(err, fs.ErrNotExist) { // a segment that has just been merged
			return nil
		}
		return err
	}))
	return found
}

func TestSecretsAndCredentialsGetNowhere(t *testing.T) {
	t.Parallel()
	s := newSite(t, kbtest.SQLite(t), "settle: 1s")
	s.useStoredCredentials()
	s.env = append(s.env, "PRECEDENT_LOG_LEVEL=debug")
	r := s.install()

	app := s.github.App()
	secrets := map[string]string{
		"the webhook secret": app.WebhookSecret, "the client secret": app.ClientSecret,
		"the private key": strings.Split(string(app.PrivateKey), "\n")[2],
	}
	plant := func(where string) string {
		secret := fmt.Sprintf("x9k2hq7w%02dzp4m", len(secrets))
		secrets["the secret in "+where] = secret
		return "--token=" + secret
	}
	s.repo.Push(configPath, "# agents join with "+plant("a note in the configuration")+"\n"+
		strings.Replace(configuration, mirror.Remedy, mirror.Remedy+" and join with "+plant("a playbook entry")+" again", 1))
	s.repo.Publish(kb.Release{Tag: "v1.0.0", Body: "Tested with " + plant("a release")})
	s.repo.OpenPull("pat", "main", "Join again", "Fixes #1. Run with "+plant("a pull request"))
	s.repo.Discuss("dan", githubtest.Questions, "How do I join?", "I run "+plant("a discussion"))
	s.solved.Comment("olga", "For the record, I joined with "+plant("a comment"))
	s.drain()
	s.github.Chaos(1, 6, githubtest.ServerError, githubtest.ExpiredToken) // errors are logged too
	log := s.repo.Attach("k3s.log", fmt.Appendf(nil, "level=fatal msg=\"cannot join with %s\"\n", plant("an attachment")))
	issue := s.repo.Open("rita", "Cannot start with "+plant("a title"), mirror.Body()+"I ran `k3s agent "+plant("a report")+"`\n\n"+log)
	s.drain()
	s.wantComment(issue, mirror.Remedy)
	s.repo.Push(configPath, "mode: "+plant("a broken configuration"))
	kbtest.Until(t, "the broken file is logged", func() bool { return strings.Contains(r.log.String(), "file cannot be used") })
	s.github.Intercept(nil)

	report := filepath.Join(t.TempDir(), "report.md")
	must(t, os.WriteFile(report, []byte(lease.Body()+"```\nerror: cannot join with "+plant("a file")+"\n```\n"), 0o600))
	outputs := map[string]string{
		"the metrics": r.metrics(),
		"an export":   r.run("export").succeeded(t),
		"a search":    r.run("search", "--json", "join").succeeded(t),
		"a diagnosis": r.run("diagnose", "--json", "--explain", report).succeeded(t),
		"doctor":      r.run("doctor").output,
		"the help":    run(t, s.github.Env(), "serve", "--help").succeeded(t),
		"an error":    run(t, s.github.Env(), "serve", "--data", t.TempDir(), "--private-key="+string(app.PrivateKey[:300])).output,
	}
	for _, request := range s.github.Requests() {
		outputs["what GitHub was sent"] += request.Path + request.Body
	}
	r.kill() // which leaves the write-ahead log in place
	outputs["the log"] = r.log.String()
	wantWords(t, "the export", outputs["an export"], "I joined with --token=‹masked-", "Tested with --token=‹masked-")

	for what, secret := range secrets {
		for where, text := range outputs {
			if strings.Contains(text, secret) {
				t.Errorf("%s is in %s", what, where)
			}
		}
		if files := filesWith(t, r.dir, secret); files != nil || segmentsWith(t, r.dir, secret) > 0 {
			t.Errorf("%s is in the index, or in %v", what, files)
		}
	}
	for where, text := range outputs {
		if token := gitHubToken.FindString(text); token != "" {
			t.Errorf("the token %s is in %s", token, where)
		}
	}
}

// gitHubToken matches an installation's token, and the start of the App's JWT.
var gitHubToken = regexp.MustCompile(`ghs_\w+|eyJhbGci\w+`)

func TestDeletedTextLeavesEveryFile(t *testing.T) {
	t.Parallel()
	s, r := serving(t, "sweep: 1s")
	s.stopLooking()
	const inComment, inIssue = "qzxjkwv", "vwkjxzq"
	comment := s.solved.Comment("olga", "My host is "+inComment)
	issue := s.repo.Open("rita", "About my host", "It is "+inIssue)

	// Deleting a comment writes a segment to merge with, and deleting an issue does not.
	for _, c := range []struct {
		word   string
		remove func(login string)
	}{{inComment, comment.Delete}, {inIssue, issue.Delete}} {
		kbtest.Until(t, "the text is in the one segment", func() bool { return segmentsWith(t, r.dir, c.word) == 1 && segmentsWith(t, r.dir, "") == 1 })
		if filesWith(t, r.dir, c.word) == nil {
			t.Fatal("the text is not in the store")
		}
		c.remove(maintainer)
		kbtest.Until(t, "the text has left the files", func() bool { return filesWith(t, r.dir, c.word) == nil && segmentsWith(t, r.dir, c.word) == 0 })
	}
}

// segmentsWith counts the index's files that have the term, which they do not spell
// out, even if for a deleted thread. All of them have the empty term.
func segmentsWith(t *testing.T, dir, term string) (n int) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "index", "store", "*.zap"))
	must(t, err)
	for _, file := range files {
		if term == "" || hasTerm(t, file, term) {
			n++
		}
	}
	return n
}

func hasTerm(t *testing.T, file, term string) bool {
	t.Helper()
	segment, err := new(zap.ZapPlugin).Open(file)
	if err != nil {
		return false // it is being written, or has just been removed
	}
	defer segment.Close()
	words, err := segment.Dictionary("search.words")
	must(t, err)
	found, err := words.Contains([]byte(term))
	must(t, err)
	return found
}
