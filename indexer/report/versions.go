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
	mentions []mention
}

// versions returns the report's versions: for each product, the one that runs first.
func (r *Reader) versions(home *known, title line, lines []line) []Version {
	v := versionReader{Reader: r, home: home}
	for l := range withTitle(&title, lines) {
		if l == &title {
			v.asked = nil
		}
		if !v.readLine(l) {
			v.readQuestion(l)
		}
	}
	return settle(v.mentions)
}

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
		if strings.HasPrefix(l.lower[n.end:], " (default)") || strings.HasPrefix(l.lower, "client version") {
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

var (
	// fillers may stand between a product's name and its version.
	fillers = phrase.Of(`version, versions, ver, v, release, is, was, of, at, from, to, on, in, with, the, server, cluster, binary, image, tag,
		currently, now, latest, devel, client, engine, community, git, gitversion`)
	// subjects are words after which a bare version is the tracker's own product's.
	subjects = phrase.Of(`running, run, runs, using, use, upgrade, upgraded, upgrading, updated, updating, downgraded, downgrading, installed,
		works, worked, working, fine, broken, fails, since, tried, tested, happens, am, are, m, re, reproduced, still, back`)
)

// reach is how many words may stand between a name and its version.
const reach = 4

// owner returns the product whose version a number is, or nil.
func (v *versionReader) owner(l *line, n number) (*known, standing) {
	before := l.lower[max(0, n.start-longestQuestion):n.start]
	if phrase.HasAnySuffix(before, "@", "<", ">", ">=", "<=", ">= ", "<= ") { // a module's, or a requirement
		return nil, 0
	}
	if n.prefix != "" && n.prefix != "v" {
		if m, ok := v.names.Prefix(n.prefix); ok && m.Value.Version.Prefix == n.prefix {
			return m.Value, standingOf(l, before)
		}
		return nil, 0
	}
	lead := withoutFillers(before)
	named := v.nameEnding(lead)
	switch {
	case n.builtBy != nil && n.builtBy.allows(n) && (named == nil || !named.Component || l.lower[n.end-len(n.build)] == '+'):
		if n.builtBy == v.asked {
			return n.builtBy, answered
		}
		return n.builtBy, standingOf(l, before)
	case named != nil && !strings.HasSuffix(before, "/"):
		return named, standingOf(l, before)
	case l.entry.Logged:
		return nil, 0
	}
	if p, standing := v.keyed(l, n); p != nil {
		return p, standing
	}
	if phrase.Count(lead) == 0 && v.asked != nil {
		return v.asked, answered
	}
	_, word := lastWord(lead)
	introduced := subjects.Is(word) || word == "" && (n.prefix == "v" || n.start == 0 || strings.Contains(before, "version"))
	if introduced && l.role == prose && (n.prefix == "v" || n.complete() || v.home != nil && v.home.listed()) {
		return v.home, guessed
	}
	return nil, 0
}

// standingOf tells "k3s version v1.30.4" from a version in a sentence or a setting.
func standingOf(l *line, before string) standing {
	printed := phrase.HasAnySuffix(before, " version ", " version: ")
	if printed && (l.role != prose || phrase.Count(before) == 2) {
		return answered
	}
	return stated
}

// keyed reads "Server Version: 28.3.3", which names no product.
func (v *versionReader) keyed(l *line, n number) (*known, standing) {
	key, ok := strings.CutSuffix(strings.TrimRight(l.lower[:n.start], ` "`+"\t"), ":")
	if !ok || !n.complete() || strings.Contains(l.lower[n.end:], " ") {
		return nil, 0
	}
	for i := range v.products {
		p := &v.products[i]
		rank := slices.IndexFunc(p.Version.Keys, func(k string) bool { return strings.EqualFold(k, key) })
		if rank >= 0 && (p.Component || p == v.home) && p.allows(n) && n.prefix == p.Version.Prefix {
			return p, max(answered-standing(rank), incidental)
		}
	}
	return nil, 0
}

// withoutFillers returns s up to its last word that is not a filler.
func withoutFillers(s string) string {
	for range reach {
		rest, word := lastWord(s)
		if !fillers.Is(word) {
			break
		}
		s = rest
	}
	return s
}

// lastWord splits off the last word of s, unless a clause ends after it.
func lastWord(s string) (rest, word string) {
	end := len(s)
	for end > 0 && !phrase.IsAlnum(s[end-1]) {
		end--
	}
	if phrase.ContainsAnyOf(s[end:], ". ", ", ", "; ") {
		return "", ""
	}
	start := end
	for start > 0 && phrase.IsAlnum(s[start-1]) {
		start--
	}
	return s[:start], s[start:end]
}

// nameEnding returns the product whose name is the last thing in s, or nil.
func (v *versionReader) nameEnding(s string) *known {
	rest, word := lastWord(s)
	if word == "" {
		return nil
	}
	end := len(rest) + len(word)
	for m := range v.names.All(s) {
		if m.End == end && strings.IndexByte("-.", phrase.At(s, m.Start-1)) < 0 { // not klipper-helm or main.go
			return m.Value
		}
	}
	if v.home != nil && word == v.home.Name {
		return v.home
	}
	return nil
}
