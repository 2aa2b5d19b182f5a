package report

import (
	"slices"
	"strings"

	"precedent/indexer/report/phrase"
)

var (
	// fillers may stand between a product's name and its version.
	fillers = phrase.Of(`version, versions, ver, v, release, is, was, of, at, from, to, on, in, with, the, server, cluster, binary, image, tag,
		currently, now, latest, devel, client, engine, community, gitversion`)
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
	if i := strings.LastIndexByte(before, '('); i > 0 && strings.HasSuffix(strings.TrimRight(before, " `"), "):") {
		before = before[:i] // a template's hint: "Version (use the -v flag): "
	}
	lead := withoutFillers(before)
	named := v.nameEnding(lead)
	switch {
	case n.builtBy != nil && n.builtBy.allows(n) && (named == nil || !named.Component || l.lower[n.end-len(n.build)] == '+'):
		if n.builtBy == v.asked {
			return n.builtBy, answered
		}
		return n.builtBy, standingOf(l, before)
	case named != nil && (!strings.HasSuffix(before, "/") || strings.HasSuffix(before, "://")):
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

// keyed reads "Server Version: 28.3.3", which names no product. The key must be
// alone on its line, unless the line names the product elsewhere.
func (v *versionReader) keyed(l *line, n number) (*known, standing) {
	if !n.complete() {
		return nil, 0
	}
	before := strings.TrimRight(l.lower[:n.start], ": \"\t")
	for i := range v.products {
		p := &v.products[i]
		rank := slices.IndexFunc(p.Version.Keys, func(key string) bool {
			start := len(before) - len(key)
			return start >= 0 && strings.EqualFold(before[start:], key) &&
				(start == 0 && !strings.Contains(l.lower[n.end:], " ") || p.Component && strings.Contains(before, p.Name))
		})
		if rank >= 0 && (p.Component || p == v.home) && p.allows(n) && (n.prefix == "" || n.prefix == p.Version.Prefix) {
			return p, max(answered-standing(rank), stated)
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
