package main

import (
	"encoding/json"
	"fmt"

	"precedent/matcher/train"
)

type trainCmd struct {
	Archives []string `arg:"" name:"archive" help:"Trackers whose people marked duplicates and linked issues."`
	Share    float64  `default:"1" help:"Learn from only this share of each tracker, from its start, and keep the rest for measuring."`
}

func (c *trainCmd) Run(e *env) error {
	if !(c.Share > 0 && c.Share <= 1) {
		return fmt.Errorf("--share is %v, and must be above 0 and at most 1", c.Share)
	}
	m, repos, err := e.scratchMatcher(c.Archives...)
	if err != nil {
		return err
	}
	var examples []train.Example
	for _, repo := range repos {
		e.say("Trying the issues of %s", repo.Name)
		more, err := train.Examples(e.ctx, e.openStore, m, repo.ID, c.Share)
		if err != nil {
			return err
		}
		examples = append(examples, more...)
	}
	model, err := train.Fit(examples)
	if err != nil {
		return err
	}
	out := json.NewEncoder(e.stdout)
	out.SetIndent("", "  ")
	return out.Encode(model)
}
