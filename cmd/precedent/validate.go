package main

import (
	"fmt"
	"io"
	"os"

	"precedent/app/config"
)

type validateCmd struct {
	File string `arg:"" optional:"" default:".github/precedent.yml" help:"The file, or - for standard input; ${default} unless given."`
}

func (c *validateCmd) Run(e *env) error {
	name, file := "standard input", e.stdin
	if c.File != "-" {
		opened, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer opened.Close()
		name, file = c.File, opened
	}
	cfg, err := readConfig(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	_, err = fmt.Fprintf(e.stdout, "Valid: mode %s, %s, %s, %s.\n", cfg.Mode,
		count(len(cfg.Sources), "source"), count(len(cfg.Products), "product"), count(len(cfg.Playbook), "known problem"))
	return err
}

func readConfig(r io.Reader) (*config.Config, error) {
	text, err := config.Read(r)
	if err != nil {
		return nil, err
	}
	return config.Parse(text)
}
