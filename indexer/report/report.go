// Package report reads a bug report as a maintainer does: what kind of post it
// is, what the reporter runs, and which lines of the logs matter.
package report

// A Report is what was read from a title and a body.
type Report struct {
	Kind  Kind
	Title string
	Prose string // the reporter's own sentences, without the template
	Code  string // logs, configuration and code, fenced or not
	Facts string // the versions and environment dumps that both leave out

	Products    []string  // those that the report is about, likeliest first; an unlisted tracker's own leads
	Versions    []Version // in every role; for each product the one that runs comes first
	Environment Environment
	Errors      []Error  // the most telling first, one for each signature
	Frames      []string // the functions of its stack traces, innermost first
	Tests       []string // the failing tests that it names

	Truncated bool // the body was past the limit and was read in part
}

// Kind tells a problem report from the other posts of a tracker.
type Kind string

// The kinds of post.
const (
	Problem   Kind = "problem"
	Question  Kind = "question" // asks how, and shows no failure
	Feature   Kind = "feature"
	Flake     Kind = "flake" // a failing or flaky test of the project's own
	Backport  Kind = "backport"
	Task      Kind = "task"     // QA, release checklist, dependency bump, documentation, tracking stub
	Security  Kind = "security" // a vulnerability report or a scanner's list
	Automated Kind = "automated"
)

// Role says what a version is to the reporter.
type Role string

// The roles of a version.
const (
	Runs         Role = "runs"
	UpgradedFrom Role = "upgraded_from"
	WorksOn      Role = "works_on"
)

// A Version is a product's version in its usual spelling.
type Version struct {
	Product string `json:"product"`
	Version string `json:"version"`
	Role    Role   `json:"role"`
}

// Running returns the version of the product that the reporter runs, or "".
func (r *Report) Running(product string) string {
	for _, v := range r.Versions {
		if v.Product == product && v.Role == Runs {
			return v.Version
		}
	}
	return ""
}

// Environment is where the problem happens. What the report omits is empty.
type Environment struct {
	OS         string `json:"os,omitempty"` // lower case: ubuntu, rhel, macos, windows…
	OSVersion  string `json:"os_version,omitempty"`
	Kernel     string `json:"kernel,omitempty"`
	Arch       string `json:"arch,omitempty"` // as Go spells it: amd64, arm64, arm…
	Runtime    string `json:"runtime,omitempty"`
	Cgroups    string `json:"cgroups,omitempty"` // v1 or v2
	Filesystem string `json:"filesystem,omitempty"`
	Memory     string `json:"memory,omitempty"`
	CNI        string `json:"cni,omitempty"`
	Datastore  string `json:"datastore,omitempty"`
	AirGap     bool   `json:"air_gap,omitempty"`
}

// Class says how much an error line can tell.
type Class int

// The classes of error, least telling first.
const (
	Noise    Class = iota // seen on healthy systems too
	Symptom               // justifies a question, never a diagnosis
	Specific              // may name the cause
	Fatal                 // specific, and the program stopped on it
)

// An Error is one error line.
type Error struct {
	// Text is the message as the report words it, without the logger's prefix.
	Text string
	// Signature is Text reduced to lower-case words that survive other times,
	// addresses, ids and pod names. The links of an error chain stay separated
	// by ": ", cause last.
	Signature string
	Class     Class
	// Vague marks a specific error that says what failed but not why: it ends in
	// a symptom, such as a timeout, or leaves the cause to the next line.
	Vague bool
	Count int // how many lines had this signature
}
