// Package playbook holds the known problems of products, so that a tracker with
// no history still gets answers. It is data, written in YAML, that a repository
// can extend; docs/playbook.md describes the form.
package playbook

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// An Entry is one known problem.
type Entry struct {
	ID    string `yaml:"id" json:"id"`
	Title string `yaml:"title" json:"title"`
	// Products are those whose reports the entry applies to. FixedIn names
	// releases of the first.
	Products []string `yaml:"products" json:"products"`

	// Signatures are fragments of the line that gives the problem away. One is
	// enough, in any case.
	Signatures []string `yaml:"signatures" json:"signatures"`
	// When must hold for the entry to say anything.
	When Condition `yaml:"when,omitempty" json:"when,omitzero"`
	// SureWhen must hold as well for a diagnosis. Short of it the entry only asks.
	SureWhen Condition `yaml:"sure_when,omitempty" json:"sure_when,omitzero"`
	// Symptom marks a line that many faults produce: the entry always only asks.
	Symptom bool `yaml:"symptom,omitempty" json:"symptom,omitempty"`
	// ConfusableWith names entries that are never asserted along with this one.
	ConfusableWith []string `yaml:"confusable_with,omitempty" json:"confusable_with,omitempty"`

	Wording `yaml:",inline"`
	// For replaces parts of the wording for some of the products.
	For map[string]Wording `yaml:"for,omitempty" json:"for,omitempty"`
	// Unconfirmed marks a cause that was suggested and that nobody has confirmed.
	Unconfirmed bool `yaml:"unconfirmed,omitempty" json:"unconfirmed,omitempty"`

	FixedIn []string `yaml:"fixed_in,omitempty" json:"fixed_in,omitempty"` // the first fixed release of each minor line
	Labels  []string `yaml:"labels,omitempty" json:"labels,omitempty"`     // topic words, matched against existing labels
	Sources []string `yaml:"sources,omitempty" json:"sources,omitempty"`   // addresses, the most useful first
}

// Wording is what an entry tells a reporter, in Markdown. In it, {product}
// stands for the product that the report is about.
type Wording struct {
	Cause  string     `yaml:"cause,omitempty" json:"cause,omitempty"`
	Check  string     `yaml:"check,omitempty" json:"check,omitempty"` // how to confirm the cause
	Remedy string     `yaml:"remedy,omitempty" json:"remedy,omitempty"`
	Ask    []Question `yaml:"ask,omitempty" json:"ask,omitempty"` // for when there is no diagnosis
}

// A Question is something to ask a reporter for.
type Question struct {
	What    string `yaml:"what" json:"what"`
	Command string `yaml:"command,omitempty" json:"command,omitempty"`
	Why     string `yaml:"why,omitempty" json:"why,omitempty"` // sentences to follow the command
	// Unless are fragments which show that a report already has the answer.
	Unless []string `yaml:"unless,omitempty" json:"unless,omitempty"`
}

// Ref returns the name of the entry among a diagnosis's matches.
func (e Entry) Ref() string { return "playbook:" + e.ID }

// WordingFor returns what the entry tells someone who runs the product.
func (e Entry) WordingFor(product string) Wording {
	fill := func(text string) string { return strings.ReplaceAll(text, "{product}", product) }
	own := e.For[product]
	w := Wording{
		Cause:  fill(cmp.Or(own.Cause, e.Cause)),
		Check:  fill(cmp.Or(own.Check, e.Check)),
		Remedy: fill(cmp.Or(own.Remedy, e.Remedy)),
	}
	if own.Ask == nil {
		own.Ask = e.Ask
	}
	for _, q := range own.Ask {
		w.Ask = append(w.Ask, Question{fill(q.What), fill(q.Command), fill(q.Why), q.Unless})
	}
	return w
}

// minSignature keeps a signature from matching nearly every report.
const minSignature = 8

var validID = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// Validate reports what is wrong with the entry, if anything.
func (e Entry) Validate() error {
	if !validID.MatchString(e.ID) {
		return fmt.Errorf("playbook entry %q: the id must be lower-case words joined by hyphens", e.ID)
	}
	if err := cmp.Or(e.validateMatching(), e.validateWording(), validateSources(e.Sources)); err != nil {
		return fmt.Errorf("playbook entry %q: %w", e.ID, err)
	}
	return nil
}

func (e Entry) validateMatching() error {
	if len(e.Products) == 0 {
		return errors.New("it needs the products that it applies to")
	}
	if len(e.Signatures) == 0 {
		return errors.New("it needs at least one signature")
	}
	for _, s := range e.Signatures {
		if len(strings.TrimSpace(s)) < minSignature || strings.Contains(s, "\n") {
			return fmt.Errorf("the signature %q must be one line of at least %d characters", s, minSignature)
		}
	}
	if err := e.When.validate(0); err != nil {
		return fmt.Errorf("when: %w", err)
	}
	if err := e.SureWhen.validate(0); err != nil {
		return fmt.Errorf("sure_when: %w", err)
	}
	return validateVersions(e.FixedIn...)
}

func (e Entry) validateWording() error {
	switch {
	case e.Title == "":
		return errors.New("it needs a title")
	case e.Symptom && len(e.Ask) == 0:
		return errors.New("a symptom needs something to ask")
	case !e.Symptom && (e.Cause == "" || e.Remedy == ""):
		return errors.New("it needs a cause and a remedy, unless it is a symptom")
	}
	questions := slices.Clone(e.Ask)
	for _, product := range slices.Sorted(maps.Keys(e.For)) {
		if !slices.Contains(e.Products, product) {
			return fmt.Errorf("it has wording for %q, which is not one of its products", product)
		}
		questions = append(questions, e.For[product].Ask...)
	}
	for _, q := range questions {
		if q.What == "" || strings.Contains(q.Command, "\n") {
			return errors.New("a question needs its what, and a command of at most one line")
		}
	}
	return nil
}

func validateSources(sources []string) error {
	for _, source := range sources {
		if u, err := url.Parse(source); err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
			return fmt.Errorf("the source %q is not a web address", source)
		}
	}
	return nil
}
