package report

import (
	"slices"
	"strings"

	"precedent/indexer/report/phrase"
)

// A standing is how surely a mention gives the version that the reporter runs.
type standing int

const (
	guessed    standing = iota // no name or build says whose it is
	incidental                 // a tool's default, or a client's version
	stated
	answered // printed by the product, or given where a template asks
)

// A mention is one place where a version is written.
type mention struct {
	Version
	standing standing
	complete bool
}

// maxMentions bounds the work on a log in which every line has a version.
const maxMentions = 200

// A versionReader reads the versions of one report, line by line.
type versionReader struct {
	*Reader
	home     *known // may be nil
	asked    *known // the product whose version the last heading asked for
	client   bool   // the lines describe a client, not the server
	changed  bool   // the reporter speaks of another version than one named
	mentions []mention
}

// versions returns the report's versions: for each product, the one that runs first.
func (r *Reader) versions(home *known, title line, lines []line) []Version {
	v := versionReader{Reader: r, home: home}
	for l := range withTitle(&title, lines) {
		if l == &title {
			v.asked = nil
		}
		if phrase.HasAnyPrefix(l.lower, "client:", "server") || l.role == heading {
			v.client = strings.HasPrefix(l.lower, "client:")
		}
		v.changed = v.changed || l.role == prose && changes.In(l.lower)
		if !v.readLine(l) {
			v.readQuestion(l)
		}
	}
	return settle(v.mentions, v.changed)
}

var changes = phrase.Of("upgrade, upgraded, upgrading, updated, updating, downgraded, downgrading, latest, newer, later, master, tip, regression")

// readQuestion notes a heading or a label that asks for a version.
func (v *versionReader) readQuestion(l *line) {
	if l.role != heading && (len(l.lower) > longestQuestion || !strings.Contains(l.lower, "version") || l.role == code) {
		return
	}
	v.asked = nil
	if !strings.Contains(l.lower, "version") {
		return
	}
	if m, ok := v.names.First(l.lower); ok {
		v.asked = m.Value
	} else if phrase.Count(l.lower) == 1 || v.home != nil && strings.Contains(l.lower, v.home.Name) {
		v.asked = v.home
	}
}

const longestQuestion = 80

func (v *versionReader) readLine(l *line) (found bool) {
	var last struct {
		product *known
		end     int
	}
	for n := range v.numbers(l.lower) {
		if found = true; len(v.mentions) >= maxMentions {
			break
		}
		p, standing := v.owner(l, n)
		if p == nil && last.product != nil && continuesList(l.lower[last.end:n.start]) {
			p = last.product
		}
		if p == nil || !p.allows(n) {
			last.product = nil
			continue
		}
		last.product, last.end = p, n.end
		role, ok := Runs, true
		if !l.entry.Logged {
			role, ok = roleAt(l.lower, n)
		}
		if strings.HasPrefix(l.lower[n.end:], " (default)") || strings.HasPrefix(l.lower, "client version") ||
			v.client && strings.HasPrefix(l.lower, "version:") {
			standing = incidental
		}
		if ok {
			v.mentions = append(v.mentions, mention{Version{p.Name, n.spelled(p), role}, standing, n.complete()})
		}
	}
	return found
}

func continuesList(between string) bool {
	return slices.Contains([]string{"to", "->", "→", "=>", ",", "and", "or", ", and"}, strings.TrimSpace(between))
}
