package main

import (
	"errors"
	"fmt"
	"os"

	"precedent/app"
	"precedent/app/gh"
	"precedent/app/queue"
)

type doctorCmd struct {
	credentialFlags
}

func (c *doctorCmd) Run(e *env) error {
	findings := []app.Finding{examineStorage(e)}
	if findings[0].Err == nil {
		findings = append(append(findings, c.examineApp(e)...), app.ExamineJobs(e.ctx, e.openStore, e.log))
	}
	failed := 0
	for _, f := range findings {
		mark, detail := "ok", f.Good
		if f.Err != nil {
			mark, detail = "FAIL", f.Err.Error()
			failed++
		}
		if _, err := fmt.Fprintf(e.stdout, "%-4s  %-12s  %s\n", mark, f.Subject, detail); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%s failed", count(failed, "check"))
	}
	return nil
}

// examineStorage leaves the index alone, since a running server has it locked.
func examineStorage(e *env) app.Finding {
	store, err := e.store()
	if err == nil {
		err = errors.Join(queue.Probe(e.ctx, store), probeDir(e.location.Dir))
	}
	return app.Finding{Subject: "storage", Good: "the database and " + e.location.Dir + " can be written", Err: err}
}

func probeDir(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, "doctor-")
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, 1<<20))
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}

func (c *doctorCmd) examineApp(e *env) []app.Finding {
	github, err := c.app(e)
	if err != nil {
		return []app.Finding{{Subject: "credentials", Err: err}}
	}
	origin, err := c.origin()
	if err != nil {
		return []app.Finding{{Subject: "webhook", Err: err}}
	}
	var webhook string
	if origin != nil {
		webhook = origin.String() + "/webhook"
	}
	return app.Examine(e.ctx, github, webhook)
}

func (c *doctorCmd) app(e *env) (*gh.App, error) {
	host, err := c.host()
	if err != nil {
		return nil, err
	}
	source, err := c.source(e)
	if err != nil {
		return nil, err
	}
	found, err := source.Load(e.ctx)
	if err != nil {
		return nil, err
	}
	return host.App(found.ID, []byte(found.PrivateKey))
}
