package main

import (
	"fmt"

	"precedent/kb"
)

type backupCmd struct {
	File string `arg:"" help:"The copy to create. It holds everything, the App's credentials included."`
}

func (c *backupCmd) Run(e *env) error {
	store, err := e.existingStore()
	if err != nil {
		return err
	}
	if err := store.Backup(e.ctx, c.File); err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "Wrote %s. To restore it, copy it into an empty data directory as %s.\n", c.File, kb.SQLiteFile)
	return err
}
