// Package product holds what is particular to the products that reports are
// about: how their versions are spelled, which log lines mean little, and which
// commands a maintainer asks a reporter to run. It is data, written in YAML,
// that a repository can extend.
package product

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// A Product is a program whose name and version appear in reports.
type Product struct {
	// Name is how results spell the product, in lower case. A repository of the
	// same name is taken to be its tracker.
	Name string `yaml:"name" json:"name"`
	// Aliases are the other names that reporters use for it.
	Aliases []string `yaml:"aliases,omitempty" json:"aliases,omitempty"`
	// Involves names the products that this one runs or installs.
	Involves []string `yaml:"involves,omitempty" json:"involves,omitempty"`
	// Component marks a product that reports mention in passing, and are about
	// only in its own tracker.
	Component bool `yaml:"component,omitempty" json:"component,omitempty"`

	Version Spelling `yaml:"version,omitempty" json:"version,omitzero"`
	Ask     Commands `yaml:"ask,omitempty" json:"ask,omitzero"`

	// Prompts are the headings and hints of the product's issue template, which
	// are then known before a repository has issues to learn them from.
	Prompts []string `yaml:"prompts,omitempty" json:"prompts,omitempty"`
	// Noise are fragments of lines that healthy systems log too.
	Noise []string `yaml:"noise,omitempty" json:"noise,omitempty"`
	// Symptoms are fragments of lines that many different faults produce.
	Symptoms []string `yaml:"symptoms,omitempty" json:"symptoms,omitempty"`
}

// Spelling says how a product writes its versions.
type Spelling struct {
	// Prefix precedes the numbers: the "v" of v1.30.4+k3s1.
	Prefix string `yaml:"prefix,omitempty" json:"prefix,omitempty"`
	// Build precedes the build number: the "k3s" of v1.30.4+k3s1. A version that
	// has it is this product's even where no name stands beside it.
	Build string `yaml:"build,omitempty" json:"build,omitempty"`
	// Range is a constraint, such as ">=1.13, <2", that tells the product's
	// versions from those of its components. Empty allows any.
	Range string `yaml:"range,omitempty" json:"range,omitempty"`
	// Keys are labels that give this product's version in its own output without
	// naming it, such as "Server Version". The most reliable comes first.
	Keys []string `yaml:"keys,omitempty" json:"keys,omitempty"`
}

// Constraint returns Range, parsed.
func (s Spelling) Constraint() (*semver.Constraints, error) {
	return semver.NewConstraint(cmp.Or(s.Range, "*"))
}

// Commands are what a reporter is asked to run. Any may be empty.
type Commands struct {
	Version string `yaml:"version,omitempty" json:"version,omitempty"` // prints the version
	Logs    string `yaml:"logs,omitempty" json:"logs,omitempty"`       // prints the logs
}

// minFragment keeps a fragment from matching nearly every line.
const minFragment = 4

var validName = regexp.MustCompile(`^[a-z][a-z0-9]*([-_. ][a-z0-9]+)*$`)

// Validate reports what is wrong with the product, if anything.
func (p Product) Validate() error {
	if p.Name == "" {
		return errors.New("a product needs a name")
	}
	for _, name := range p.Names() {
		if !validName.MatchString(name) {
			return fmt.Errorf("product %q: the name %q must be lower-case words that start with a letter", p.Name, name)
		}
	}
	if b := p.Version.Build; b != "" && !validName.MatchString(b) {
		return fmt.Errorf("product %q: the build %q must be a lower-case word", p.Name, b)
	}
	if _, err := p.Version.Constraint(); err != nil {
		return fmt.Errorf("product %q: reading the range of versions: %w", p.Name, err)
	}
	if strings.ContainsAny(p.Ask.Version+p.Ask.Logs, "`\r\n") {
		return fmt.Errorf("product %q: a command to ask for must be one line without backticks", p.Name)
	}
	if err := validateFragments(slices.Concat(p.Prompts, p.Noise, p.Symptoms, p.Version.Keys)); err != nil {
		return fmt.Errorf("product %q: %w", p.Name, err)
	}
	return nil
}

func validateFragments(fragments []string) error {
	for _, f := range fragments {
		if len(strings.TrimSpace(f)) < minFragment {
			return fmt.Errorf("the fragment %q is shorter than %d characters and would match too much", f, minFragment)
		}
	}
	return nil
}

// Names returns the product's name and its aliases.
func (p Product) Names() []string { return append([]string{p.Name}, p.Aliases...) }

// merged returns p with the lists of more added and its other values replaced.
func (p Product) merged(more Product) Product {
	p.Aliases = slices.Concat(p.Aliases, more.Aliases)
	p.Involves = slices.Concat(p.Involves, more.Involves)
	p.Component = p.Component || more.Component
	p.Version.Prefix = cmp.Or(more.Version.Prefix, p.Version.Prefix)
	p.Version.Build = cmp.Or(more.Version.Build, p.Version.Build)
	p.Version.Range = cmp.Or(more.Version.Range, p.Version.Range)
	p.Version.Keys = slices.Concat(p.Version.Keys, more.Version.Keys)
	p.Ask.Version = cmp.Or(more.Ask.Version, p.Ask.Version)
	p.Ask.Logs = cmp.Or(more.Ask.Logs, p.Ask.Logs)
	p.Prompts = slices.Concat(p.Prompts, more.Prompts)
	p.Noise = slices.Concat(p.Noise, more.Noise)
	p.Symptoms = slices.Concat(p.Symptoms, more.Symptoms)
	return p
}
