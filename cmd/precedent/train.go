package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"precedent/indexer/cases"
	"precedent/indexer/cases/pick"
	"precedent/matcher/rank"
	"precedent/matcher/train"
)

type trainCmd struct {
	Archives []string `arg:"" name:"archive" help:"Trackers whose people marked duplicates and linked issues."`
	Share    float64  `default:"1" help:"Learn from only this share of each tracker, from its start, and keep the rest for measuring."`
	Passages string   `placeholder:"FILE" help:"Fit the model that picks a case's passage instead, to the threads that this file labels."`
}

func (c *trainCmd) Run(e *env) error {
	switch {
	case !(c.Share > 0 && c.Share <= 1):
		return fmt.Errorf("--share is %v, and must be above 0 and at most 1", c.Share)
	case c.Passages == "":
		return printModel(e, c.ranking)
	case c.Share != 1:
		return errors.New("--share does not apply to --passages, which learns from every labelled thread")
	}
	return printModel(e, c.passages)
}

func printModel[M rank.Model | pick.Model](e *env, fit func(*env) (*M, error)) error {
	model, err := fit(e)
	if err != nil {
		return err
	}
	out := json.NewEncoder(e.stdout)
	out.SetIndent("", "  ")
	return out.Encode(model)
}

func (c *trainCmd) ranking(e *env) (*rank.Model, error) {
	m, repos, err := e.scratchMatcher(c.Archives...)
	if err != nil {
		return nil, err
	}
	var examples []train.Example
	for _, repo := range repos {
		e.say("Trying the issues of %s", repo.Name)
		more, err := train.Examples(e.ctx, e.openStore, m, repo.ID, c.Share)
		if err != nil {
			return nil, err
		}
		examples = append(examples, more...)
	}
	return train.Fit(examples)
}

func (c *trainCmd) passages(e *env) (*pick.Model, error) {
	file, err := os.Open(c.Passages)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	verdicts, err := train.ReadVerdicts(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Passages, err)
	}
	if err := e.scratchStore(c.Archives...); err != nil {
		return nil, err
	}
	threads, err := train.Judge(e.ctx, e.openStore, cases.NewMiner(e.openStore), verdicts)
	if err != nil {
		return nil, err
	}
	for _, t := range threads {
		if !t.Quotable() {
			e.say("Skipping %s: it has no %s that could be quoted", t.Thread, strings.Join(t.Passages, " or "))
		}
	}
	if len(threads) >= train.Folds {
		right, err := train.CrossValidate(threads)
		if err != nil {
			return nil, err
		}
		e.say("Cross-validated, the likeliest passage is right in %d of %d threads", right, len(threads))
	}
	return train.FitPassages(threads)
}
