package playbook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Condition is a test of a report and of the line in it that has an entry's
// signature. Every field that is set must hold, so the zero Condition always
// does. A list of words holds when one of them does. Case never matters.
type Condition struct {
	All  []Condition `yaml:"all,omitempty" json:"all,omitempty"`
	Any  []Condition `yaml:"any,omitempty" json:"any,omitempty"`
	None []Condition `yaml:"none,omitempty" json:"none,omitempty"`

	Line        []string `yaml:"line,omitempty" json:"line,omitempty"` // fragments of the line
	LineMatches Pattern  `yaml:"line_matches,omitempty" json:"line_matches,omitzero"`
	// Recurs holds when what its first group matches is in the line twice.
	Recurs Pattern `yaml:"recurs,omitempty" json:"recurs,omitzero"`
	// Logged holds when the line is a program's output, not the reporter's sentence.
	Logged bool `yaml:"logged,omitempty" json:"logged,omitempty"`
	// Repeats is how often, at least, the report has the entry's signatures.
	Repeats int `yaml:"repeats,omitempty" json:"repeats,omitempty"`

	Text        []string `yaml:"text,omitempty" json:"text,omitempty"` // fragments of any part of the report
	TextMatches Pattern  `yaml:"text_matches,omitempty" json:"text_matches,omitzero"`
	Says        []string `yaml:"says,omitempty" json:"says,omitempty"` // fragments of the title or the reporter's sentences

	Product     []string    `yaml:"product,omitempty" json:"product,omitempty"` // what the report is about
	Environment Environment `yaml:"environment,omitempty" json:"environment,omitzero"`
	Version     Range       `yaml:"version,omitempty" json:"version,omitzero"`
}

// Environment lists the accepted values of a report's environment. A report that
// does not state one has none of them.
type Environment struct {
	OS         []string `yaml:"os,omitempty" json:"os,omitempty"`
	Arch       []string `yaml:"arch,omitempty" json:"arch,omitempty"`
	Runtime    []string `yaml:"runtime,omitempty" json:"runtime,omitempty"`
	Cgroups    []string `yaml:"cgroups,omitempty" json:"cgroups,omitempty"`
	Filesystem []string `yaml:"filesystem,omitempty" json:"filesystem,omitempty"`
	CNI        []string `yaml:"cni,omitempty" json:"cni,omitempty"`
	Datastore  []string `yaml:"datastore,omitempty" json:"datastore,omitempty"`
}

// A Range holds when the reporter is known to run the product at a version that
// is at least From and below Before. Either may be empty.
type Range struct {
	Product string `yaml:"product" json:"product"`
	From    string `yaml:"from,omitempty" json:"from,omitempty"`
	Before  string `yaml:"before,omitempty" json:"before,omitempty"`
}

// A Pattern is a regular expression that ignores case. The zero Pattern is unset.
type Pattern struct{ re *regexp.Regexp }

const ignoreCase = "(?i)"

// Regexp returns the compiled pattern, or nil.
func (p Pattern) Regexp() *regexp.Regexp { return p.re }

// IsZero reports whether the pattern is unset.
func (p Pattern) IsZero() bool { return p.re == nil }

// MarshalText implements [encoding.TextMarshaler].
func (p Pattern) MarshalText() ([]byte, error) {
	if p.re == nil {
		return nil, nil
	}
	return []byte(strings.TrimPrefix(p.re.String(), ignoreCase)), nil
}

// MaxPattern is the length of the longest pattern.
const MaxPattern = 500

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	if len(text) > MaxPattern {
		return fmt.Errorf("a pattern may have at most %d characters", MaxPattern)
	}
	if p.re, err = regexp.Compile(ignoreCase + string(text)); err != nil {
		return fmt.Errorf("the pattern %q: %w", text, err)
	}
	return nil
}

const maxDepth = 8

func (c Condition) validate(depth int) error {
	switch {
	case depth > maxDepth:
		return fmt.Errorf("conditions nest more than %d deep", maxDepth)
	case slices.Contains(slices.Concat(c.Line, c.Text, c.Says), ""):
		return errors.New("an empty fragment would match everything")
	case c.Repeats < 0:
		return errors.New("repeats cannot be negative")
	case !c.Recurs.IsZero() && c.Recurs.re.NumSubexp() == 0:
		return errors.New("recurs needs a group in parentheses")
	case c.Version != Range{} && c.Version.Product == "":
		return errors.New("a version range needs its product")
	}
	for _, inner := range slices.Concat(c.All, c.Any, c.None) {
		if err := inner.validate(depth + 1); err != nil {
			return err
		}
	}
	const unbounded = "0.0"
	return validateVersions(cmp.Or(c.Version.From, unbounded), cmp.Or(c.Version.Before, unbounded))
}

var validVersion = regexp.MustCompile(`^[A-Za-z]*\d+\.\d+(\.\d+)?([-+][\w.+-]+)?$`)

func validateVersions(versions ...string) error {
	for _, v := range versions {
		if !validVersion.MatchString(v) {
			return fmt.Errorf("%q is not a version such as v1.30 or v1.30.4", v)
		}
	}
	return nil
}
