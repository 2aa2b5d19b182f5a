package labels

import (
	"path"
	"slices"
	"strings"
)

// A Policy says which labels may be added. Names and patterns ignore case. The
// zero Policy permits every label that drives no workflow.
type Policy struct {
	// Existing are the repository's labels. Nil means those seen in its tracker.
	Existing []string
	// Allow, unless empty, has globs for the only labels to add. It also admits
	// a label that drives a workflow, if it asks for that on purpose: by name,
	// or by a glob such as "priority/*", but not by "*".
	Allow []string
	// Deny has globs for labels never to add, whatever Allow says.
	Deny []string
	// Exempt are the labels that stop the repository's stale rules.
	Exempt []string
}

// Permits reports whether the label may be added.
func (p Policy) Permits(name string) bool {
	if p.Existing != nil && !contains(p.Existing, name) {
		return false
	}
	if slices.ContainsFunc(p.Deny, func(glob string) bool { return matches(glob, name) }) {
		return false
	}
	if contains(p.Allow, name) {
		return true
	}
	if contains(p.Exempt, name) {
		return false
	}
	workflow := drivesWorkflow(name)
	if len(p.Allow) == 0 {
		return !workflow
	}
	return slices.ContainsFunc(p.Allow, func(glob string) bool {
		return matches(glob, name) && (!workflow || onPurpose(glob))
	})
}

// onPurpose reports whether a glob that matches a workflow label was written for
// such labels: it names a workflow itself, or it is too narrow to be a catch-all.
func onPurpose(glob string) bool {
	return drivesWorkflow(glob) || !strings.Contains(glob, "*")
}

// matches is [path.Match] without regard to case, and with no special meaning
// for a slash. A name such as "[bug]" matches itself too.
func matches(glob, name string) bool {
	flat := func(s string) string { return strings.ReplaceAll(strings.ToLower(s), "/", "\x00") }
	ok, err := path.Match(flat(glob), flat(name))
	return ok && err == nil || strings.EqualFold(glob, name)
}

func contains(names []string, name string) bool { return index(names, name) >= 0 }

func index(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}
