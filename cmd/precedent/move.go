package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"precedent/app/queue"
	"precedent/indexer"
	"precedent/kb"
	"precedent/server/credentials"
)

type moveCmd struct{}

func (*moveCmd) Run(e *env) error {
	destination := e.location
	if destination.Database == "" {
		return errors.New("name the PostgreSQL database to move to, with --database or PRECEDENT_DATABASE")
	}
	e.location.Database = ""
	source, err := e.existingStore()
	if err != nil {
		return err
	}
	// A server holds the index, and what it accepted from now on would be left behind.
	if _, err := e.index(); errors.Is(err, indexer.ErrLocked) {
		return fmt.Errorf("%w: stop the server first", err)
	} else if err != nil {
		return err
	}
	target, err := kb.Open(e.ctx, destination)
	if err != nil {
		return err
	}
	e.onClose(target.Close)
	jobs, err := queue.Move(e.ctx, source, target, e.log)
	if err != nil {
		return err
	}
	if _, err := target.Credentials(e.ctx); err == nil {
		e.say("Every replica needs the key to the App's credentials, as PRECEDENT_SECRET_KEY. Unless you set that at set-up, it is in %s.",
			filepath.Join(e.location.Dir, credentials.KeyFile))
	}
	_, err = fmt.Fprintf(e.stdout, "Copied everything, with %s. From now on, run serve with --database; %s is no longer used.\n",
		count(jobs, "waiting job"), kb.SQLiteFile)
	return err
}
