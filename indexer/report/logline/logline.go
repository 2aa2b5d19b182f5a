// Package logline reads single lines of machine output: it takes the logger's
// prefix off a message, tells failures from the rest, and reduces a message to
// a signature.
package logline

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// Level is how grave a line says it is.
type Level uint8

// The levels, least grave first.
const (
	Unknown Level = iota
	Info          // or debug
	Warning
	Error
	Fatal
)

// An Entry is a line without its logger's prefix.
type Entry struct {
	Message string // as worded, with the attributes that give a cause and no others
	Level   Level
	Logged  bool // the line has a form that only programs write
}

const (
	maxPrefixes = 12 // taken off one line
	maxNesting  = 3  // of one log format quoted inside another
)

// Parse reads one line, which may be in any format or none.
func Parse(line string) Entry { return parse(line, maxNesting) }

func parse(line string, nesting int) Entry {
	e := Entry{Message: strings.TrimSpace(line)}
	for range maxPrefixes {
		if e.Message == "" || !e.cutPrefix() {
			break
		}
	}
	if e.readFields() && nesting > 0 {
		if inner := parse(e.Message, nesting-1); inner.Level != Unknown && (inner.Level > Info || e.Level < Error) {
			e.Message, e.Level = inner.Message, max(e.Level, inner.Level)
		}
	}
	if level := labelLevel(e.Message); level != Unknown {
		e.Level, e.Logged = max(e.Level, level), true
	}
	e.Message = strings.TrimSpace(e.Message)
	return e
}

var levelNames = phrase.Table(map[Level]string{
	Info:    "info, inf, debug, debu, dbg, trace, trac, notice, note, verbose",
	Warning: "warn, warning, wrn",
	Error:   "error, erro, err, severe, failed, fail, failure, crit, critical",
	Fatal:   "fatal, fata, ftl, panic, pani, dpanic, emerg",
})

// longestLevel is the length of the longest name of a level.
const longestLevel = len("critical")

func levelOf(word string) Level {
	if len(word) > longestLevel {
		return Unknown
	}
	if m, ok := levelNames.Prefix(phrase.Lower(word)); ok && m.Start == 0 && m.End == len(word) {
		return m.Value
	}
	return Unknown
}

var labels = phrase.Table(map[Level]string{
	Error: `error, err, error from server, error response from daemon, runtime error, caused by, uncaught, unexpected error,
		internal compiler error, exception in thread, assertion failed, unable to connect to the server`,
	Fatal: `panic, fatal, fatal error, unhandled exception, unhandled exception in spawn, kernel panic, sigsegv, sigabrt, sigbus,
		sigill, terminate called`,
})

// longestLabel bounds the search for the colon that ends a label.
const longestLabel = 120

// labelLevel reads a label that is part of the message: "panic: …",
// "Error from server (Forbidden): …" or "java.io.IOException: …".
func labelLevel(message string) Level {
	head, rest, colon := strings.Cut(message[:min(len(message), longestLabel)], ":")
	if isException(head) && (phrase.At(rest, 0) == ' ' || !colon && strings.Contains(head, ".")) {
		return Error
	}
	if !colon || phrase.At(rest, 0) != ' ' || !phrase.IsLetter(phrase.At(head, 0)) {
		return Unknown
	}
	m, ok := labels.Prefix(phrase.Lower(head))
	if more := head[m.End:]; ok && (more == "" || phrase.HasAnyPrefix(more, " (", "[", "(", ` "`) || isException(more[1:])) {
		return m.Value
	}
	return Unknown
}

func isException(name string) bool {
	return len(name) > len("Error") && phrase.HasAnySuffix(name, "Exception", "Error") &&
		phrase.Span(name, func(c byte) bool { return phrase.IsAlnum(c) || c == '.' || c == '$' }) == len(name)
}
