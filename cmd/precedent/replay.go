package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"precedent/kb"
	"precedent/matcher"
	"precedent/matcher/replay"
)

type replayCmd struct {
	Archive string `arg:"" help:"A tracker's history, as export writes it. Your own data is neither read nor changed."`
	Out     string `placeholder:"FILE" help:"Write each issue's prediction and comment here, as JSON Lines."`
}

func (c *replayCmd) Run(e *env) error {
	if sameFile(c.Out, c.Archive) {
		return errors.New("--out would overwrite the archive")
	}
	m, repos, err := e.scratchMatcher(c.Archive)
	if err != nil {
		return err
	}
	predictions := io.Discard
	if c.Out != "" { // only now, so that a bad archive costs no earlier predictions
		f, err := os.Create(c.Out)
		if err != nil {
			return err
		}
		buffered := bufio.NewWriter(f)
		e.onClose(func() error { return errors.Join(buffered.Flush(), f.Close()) })
		predictions = buffered
	}
	for _, repo := range repos {
		summary, err := replayRepo(e, m, repo, predictions)
		if err != nil {
			return err
		}
		fmt.Fprintf(e.stdout, "%s\n%s\n", repo.Name, summary)
	}
	return nil
}

func replayRepo(e *env, m *matcher.Matcher, repo kb.Repo, predictions io.Writer) (*replay.Summary, error) {
	stats, err := e.openStore.RepoStats(e.ctx, repo.ID)
	if err != nil {
		return nil, err
	}
	replaying, out := e.progress("Replaying "+repo.Name), json.NewEncoder(predictions)
	defer replaying.done()
	out.SetEscapeHTML(false)
	summary, done := new(replay.Summary), 0
	return summary, replay.Run(e.ctx, e.openStore, m, repo.ID, func(p replay.Prediction) error {
		summary.Add(p)
		done++
		replaying.set(done, stats.Posts)
		return out.Encode(p)
	})
}

// scratchStore loads archives into a store that lasts as long as the command.
func (e *env) scratchStore(archives ...string) error {
	dir, err := e.tempDir()
	if err != nil {
		return err
	}
	e.location = kb.Location{Dir: dir}
	_, err = e.importArchives(archives, e.stderr)
	return err
}

// scratchMatcher returns a matcher for a scratch store of the archives, and its repositories.
func (e *env) scratchMatcher(archives ...string) (*matcher.Matcher, []kb.Repo, error) {
	if err := e.scratchStore(archives...); err != nil {
		return nil, nil, err
	}
	m, err := e.matcher()
	if err != nil {
		return nil, nil, err
	}
	repos, err := e.openStore.Repos(e.ctx)
	return m, repos, err
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
