package main

import (
	"fmt"
	"path/filepath"

	"precedent/kb"
	"precedent/server/credentials"
)

type backupCmd struct {
	File string `arg:"" help:"The copy to create. It holds everything but the key to the App's credentials."`
}

func (c *backupCmd) Run(e *env) error {
	store, err := e.existingStore()
	if err != nil {
		return err
	}
	if err := store.Backup(e.ctx, c.File); err != nil {
		return err
	}
	if _, err := store.Credentials(e.ctx); err == nil {
		e.say("The App's credentials in the copy are encrypted. Keep their key too, elsewhere: PRECEDENT_SECRET_KEY if you set it, or else %s.",
			filepath.Join(e.location.Dir, credentials.KeyFile))
	}
	_, err = fmt.Fprintf(e.stdout, "Wrote %s. To restore it, copy it into an empty data directory as %s.\n", c.File, kb.SQLiteFile)
	return err
}
