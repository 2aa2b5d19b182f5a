package logline

import (
	"iter"
	"strings"

	"precedent/indexer/report/phrase"
)

// A purpose is what a field of a structured line is for.
type purpose uint8

const (
	forNothing purpose = iota
	forLevel
	forMessage
	forCause
)

func purposeOf(key string) purpose {
	switch key {
	case "level", "lvl", "severity", "log.level", "@level":
		return forLevel
	case "msg", "message", "log", "MESSAGE", "@message":
		return forMessage
	case "err", "error", "reason", "cause", "output", "stderr", "exception", "alarm":
		return forCause
	}
	return forNothing
}

// readFields reads a structured message: logfmt, JSON, or words followed by
// either, as klog and zap write. It tolerates a line that a pager has cut.
func (e *Entry) readFields() bool {
	words, fields := e.splitFields()
	if fields == "" {
		return false
	}
	message, causes, level := words, "", Unknown
	for key, value := range pairs(fields) {
		switch purposeOf(key) {
		case forLevel:
			level = max(level, levelOf(value))
		case forMessage:
			if message == words && words != "" {
				message += ": " + value
			} else if message == "" {
				message = value
			}
		case forCause:
			if inner := parse(value, 0); key == "stderr" && inner.Logged {
				e.Message, e.Level, e.Logged = inner.Message, max(e.Level, inner.Level), true
				return true
			}
			if value != "" && value != "null" && value != "<nil>" {
				causes += " " + key + `="` + value + `"`
			}
		case forNothing:
		}
	}
	if message == "" && causes == "" {
		return false
	}
	e.Message = message + causes
	return e.cut(e.Message, level)
}

// splitFields returns the fields of the message and the words before them.
func (e *Entry) splitFields() (words, fields string) {
	s := e.Message
	if phrase.HasAnyPrefix(s, "time=", "ts=", "level=", "msg=") || e.quotesLogfmt() {
		for n := 0; n < maxNesting && strings.Contains(s, `msg=\`); n++ {
			s = unescape(s)
		}
		if isPair(s) {
			return "", s
		}
		return "", s[max(0, strings.Index(s, "level=")):]
	}
	if strings.HasPrefix(s, `{"`) {
		return "", s
	}
	if e.Logged && strings.HasPrefix(s, `"`) {
		if quoted, rest := cutQuoted(s); rest == "" || isPair(rest) {
			return `"` + quoted + `"`, rest + " "
		}
	}
	for _, separator := range []string{"\t{\"", ` => {"`, `  {"`} {
		if i := strings.Index(s, separator); i > 0 {
			return s[:i], s[i+len(separator)-len(`{"`):]
		}
	}
	if words, rest, ok := strings.Cut(s, "  "); ok && e.Level != Unknown && isPair(rest) { // logrus on a terminal
		return words, rest
	}
	return "", ""
}

// quotesLogfmt reports whether the message passes on another program's line. An
// error that quotes a harmless line says more than that line does.
func (e *Entry) quotesLogfmt() bool {
	_, quoted, ok := strings.Cut(e.Message, "level=")
	return ok && strings.Contains(quoted, "msg=") && (e.Level < Error || !phrase.HasAnyPrefix(quoted, "info", "debug"))
}

func isPair(s string) bool {
	s = phrase.TrimBlanks(s)
	n := phrase.Span(s, isKeyByte)
	return n > 0 && phrase.At(s, n) == '='
}

func isKeyByte(c byte) bool { return phrase.IsAlnum(c) || c == '_' || c == '-' || c == '.' }

// pairs yields each key=value and "key":value of s, nested or not.
func pairs(s string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for s != "" {
			var key, value string
			if s[0] == '"' {
				key, s = cutQuoted(s)
			} else {
				n := max(1, phrase.Span(s, isKeyByte))
				key, s = s[:n], s[n:]
			}
			if !phrase.HasAnyPrefix(s, "=", ":") {
				continue
			}
			if s = s[1:]; strings.HasPrefix(s, ` "`) {
				s = s[1:]
			}
			if strings.HasPrefix(s, `"`) {
				value, s = cutQuoted(s)
			} else {
				n := phrase.Span(s, func(c byte) bool { return strings.IndexByte(" ,{}[", c) < 0 })
				value, s = s[:n], s[n:]
			}
			if !yield(key, value) {
				return
			}
		}
	}
}

// cutQuoted returns the content of the string literal that s begins with, and
// what follows it. A quotation inside it, which loses its backslashes when pasted
// as Markdown, does not end it.
func cutQuoted(s string) (content, rest string) {
	inner := false
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] != '"':
		case inner:
			inner = false
		case phrase.IsAlnum(phrase.At(s, i+1)), phrase.HasAnyPrefix(s[i+1:], "/", "-"):
			inner = true
		default:
			return unescape(s[1:i]), s[i+1:]
		}
	}
	return unescape(s[1:]), ""
}

var escaped = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, " ", `\t`, " ", `\r`, "", `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// unescape undoes one round of quoting.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	return escaped.Replace(s)
}
