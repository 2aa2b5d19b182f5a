// Package matcher turns a report into a diagnosis: it ranks earlier cases,
// decides whether to speak, and chooses the labels and the comment.
package matcher

import (
	"time"

	"precedent/indexer/report"
	"precedent/kb"
	"precedent/matcher/labels"
)

// Action is what a diagnosis does about a report.
type Action string

// The actions. The first that applies is taken.
const (
	Diagnose Action = "diagnose" // specific evidence shared with a resolved case or a playbook entry
	Related  Action = "related"  // probably the same problem as a case that has no answer
	Ask      Action = "ask"      // a problem report that lacks its version or any telling evidence
	Silent   Action = "silent"
)

// A Diagnosis is everything that was concluded from a report.
type Diagnosis struct {
	Number int    `json:"number,omitempty"`
	Action Action `json:"action"`
	Reason string `json:"reason"`

	Kind        report.Kind        `json:"kind"`
	Versions    []report.Version   `json:"versions"` // those that the reporter runs
	Environment report.Environment `json:"environment"`
	Errors      []string           `json:"errors"` // the most telling first
	Truncated   bool               `json:"truncated,omitempty"`

	Matches     []Match      `json:"matches"` // those that are shown, then the rest, best first
	Labels      []string     `json:"labels"`
	LabelScores []LabelScore `json:"label_scores"`
	Missing     []string     `json:"missing"`
	Comment     string       `json:"comment"` // Markdown; empty when silent

	// Leads are what thresholds are fitted to.
	Leads []Lead `json:"-"`
}

// A Match is an earlier case or a playbook entry that may be the same problem.
type Match struct {
	Ref        string         `json:"ref"` // owner/name#12 or playbook:ID
	Title      string         `json:"title"`
	URL        string         `json:"url,omitempty"`
	Rank       int            `json:"rank,omitempty"` // a case's place by score, from 1, whatever is shown
	Confidence float64        `json:"confidence"`
	Shown      bool           `json:"shown"` // the comment links it
	Evidence   string         `json:"evidence,omitempty"`
	Objection  string         `json:"objection,omitempty"` // what speaks against it
	FixedIn    []string       `json:"fixed_in,omitempty"`
	Resolution *kb.Resolution `json:"resolution,omitempty"`
	Reasons    []Reason       `json:"reasons,omitempty"` // set when the query asks to explain
}

// A Reason is one feature's part in a match's score.
type Reason struct {
	Feature string  `json:"feature"`
	Value   float64 `json:"value"`
	Points  float64 `json:"points"` // the value times the feature's weight
}

// A LabelScore is the confidence in one label.
type LabelScore struct {
	Name       string  `json:"name"`
	Confidence float64 `json:"confidence"`
}

// A Query is a report to diagnose.
type Query struct {
	// Thread is the report. Only its title or body is needed. Its CreatedAt is
	// "now", its RepoID or Ref.Repo picks what was learned, and the reporter's
	// own comments are read along with the body.
	Thread *kb.Thread
	// Attachments are logs that the reporter attached.
	Attachments []string
	// Scope is the repositories whose cases may be suggested.
	Scope kb.Scope
	// Muted are cases and playbook entries, as in Match.Ref, not to suggest.
	Muted []string
	// Rules are the repository's products and playbook. Nil means the built-in ones.
	Rules *Rules
	// Labels says which labels may be added.
	Labels labels.Policy
	// Horizon, unless zero, hides all that happened from that moment on. Labels
	// carry no dates, so none are chosen then.
	Horizon time.Time
	// Thresholds, unless nil, stand in for the repository's own.
	Thresholds *Thresholds
	// Explain asks for each match's reasons and resolution.
	Explain bool
}
