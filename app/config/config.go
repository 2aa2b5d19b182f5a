// Package config reads .github/precedent.yml, with which maintainers tell
// Precedent how to behave in a repository.
package config

import (
	"slices"
	"strings"

	"precedent/kb"
	"precedent/kb/playbook"
	"precedent/kb/product"
)

// Path is where a repository keeps its file. A repository that has none uses
// the one at the same path in its owner's repository named [Fallback].
const (
	Path     = ".github/precedent.yml"
	Fallback = ".github"
)

// A Config is the content of one file. docs/precedent.schema.json describes it to editors.
type Config struct {
	Mode   Mode   `yaml:"mode,omitempty"`
	Labels Labels `yaml:"labels,omitempty"`
	Ignore Ignore `yaml:"ignore,omitempty"`
	// Sources are public repositories, as owner/name, whose cases may be cited too.
	Sources []string `yaml:"sources,omitempty"`

	Playbook []playbook.Entry  `yaml:"playbook,omitempty"`
	Products []product.Product `yaml:"products,omitempty"`
	Noise    []string          `yaml:"noise,omitempty"`
}

// Mode says how much Precedent may do by itself.
type Mode string

// The modes, boldest first.
const (
	Comment Mode = "comment" // comments and labels
	Review  Mode = "review"  // writes only what a maintainer has approved
	Shadow  Mode = "shadow"  // decides, and writes nothing
	Off     Mode = "off"     // decides nothing
)

var modes = []Mode{Comment, Review, Shadow, Off}

// Labels says which labels may be added.
type Labels struct {
	Allow []string `yaml:"allow,omitempty"` // globs; unless empty, no other label is suggested
	Deny  []string `yaml:"deny,omitempty"`  // globs; these are never added

	// These are added along with a comment of that kind.
	OnDiagnose []string `yaml:"on_diagnose,omitempty"`
	OnRelated  []string `yaml:"on_related,omitempty"`
	OnAsk      []string `yaml:"on_ask,omitempty"`
}

// Ignore describes the reports to leave alone. One match is enough.
type Ignore struct {
	Authors []string           `yaml:"authors,omitempty"`
	Labels  []string           `yaml:"labels,omitempty"`
	Titles  []playbook.Pattern `yaml:"titles,omitempty"`
}

// Match returns which part of the thread is ignored, "author", "label" or
// "title", or "" when none is.
func (i Ignore) Match(t *kb.Thread) string {
	switch {
	case anyFold(i.Authors, t.Author.Login):
		return "author"
	case anyFold(i.Labels, t.Labels...):
		return "label"
	case slices.ContainsFunc(i.Titles, func(p playbook.Pattern) bool { return p.Regexp().MatchString(t.Title) }):
		return "title"
	}
	return ""
}

func anyFold(list []string, names ...string) bool {
	return slices.ContainsFunc(list, func(item string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(item, name) })
	})
}

// HasProse reports whether the file holds text that a comment could repeat.
func (c *Config) HasProse() bool { return len(c.Playbook)+len(c.Products) > 0 }

// WithoutProse returns the settings alone, for use outside the private
// repository that holds the file.
func (c *Config) WithoutProse() *Config {
	bare := *c
	bare.Playbook, bare.Products = nil, nil
	return &bare
}
