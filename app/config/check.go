package config

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"precedent/kb/playbook"
	"precedent/kb/product"
)

// maxSources bounds how much of GitHub one file can have fetched.
const maxSources = 10

var repoName = regexp.MustCompile(`^[A-Za-z0-9][\w-]*/\.?[\w-][\w.-]*$`)

// check returns the first value that is well-formed YAML and still wrong, with
// its path for [lineOf].
func (c *Config) check() (string, error) {
	if !slices.Contains(modes, c.Mode) {
		return "mode", fmt.Errorf("the mode %q is not one of comment, review, shadow and off", c.Mode)
	}
	if len(c.Sources) > maxSources {
		return "sources", fmt.Errorf("there may be at most %d sources", maxSources)
	}
	for _, list := range []struct {
		path  string
		items []string
		check func(string) error
	}{
		{"labels.allow", c.Labels.Allow, checkGlob},
		{"labels.deny", c.Labels.Deny, checkGlob},
		{"labels.on_diagnose", c.Labels.OnDiagnose, checkName},
		{"labels.on_related", c.Labels.OnRelated, checkName},
		{"labels.on_ask", c.Labels.OnAsk, checkName},
		{"ignore.authors", c.Ignore.Authors, checkName},
		{"ignore.labels", c.Ignore.Labels, checkName},
		{"sources", c.Sources, checkSource},
		{"noise", c.Noise, checkNoise},
	} {
		for i, item := range list.items {
			if err := list.check(item); err != nil {
				return fmt.Sprint(list.path, ".", i), err
			}
		}
	}
	if i := slices.IndexFunc(c.Ignore.Titles, matchesAnything); i >= 0 {
		return fmt.Sprint("ignore.titles.", i), errors.New("this pattern would ignore every report; use mode: off for that")
	}
	return c.checkKnowledge()
}

func (c *Config) checkKnowledge() (string, error) {
	for i, p := range c.Products {
		if err := p.Validate(); err != nil {
			return fmt.Sprint("products.", i), err
		}
	}
	for i, entry := range c.Playbook {
		if err := entry.Validate(); err != nil {
			return fmt.Sprint("playbook.", i), err
		}
	}
	if len(c.Products) > 0 {
		if _, err := product.Builtin().Extend(c.Products, nil); err != nil {
			return "products", err
		}
	}
	if len(c.Playbook) > 0 {
		if _, err := playbook.Builtin().Extend(c.Playbook); err != nil {
			return "playbook", err
		}
	}
	return "", nil
}

func matchesAnything(p playbook.Pattern) bool {
	return p.IsZero() || p.Regexp().MatchString("") && p.Regexp().MatchString("any title")
}

func checkName(name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a name may not be empty")
	}
	return nil
}

func checkGlob(glob string) error {
	if _, err := path.Match(glob, ""); err != nil {
		return fmt.Errorf("%q is not a valid glob", glob)
	}
	return checkName(glob)
}

func checkSource(name string) error {
	if !repoName.MatchString(name) {
		return fmt.Errorf("the source %q is not of the form owner/name", name)
	}
	return nil
}

func checkNoise(fragment string) error {
	_, err := new(product.Catalog).Extend(nil, []string{fragment})
	return err
}
