package logline

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// cutPrefix takes one of a logger's prefixes off the message, if it has one.
func (e *Entry) cutPrefix() bool {
	first, rest := phrase.Field(e.Message)
	return e.cutKlog(first, rest) || e.cutSyslog(first, rest) || e.cutEvent(first, rest) || e.cutLevel(first, rest) ||
		e.cutTime(first, rest) || e.cutBrackets() || e.cutPosition(first, rest) || e.cutSource(first, rest)
}

func (e *Entry) cut(rest string, level Level) bool {
	e.Message, e.Logged = phrase.TrimBlanks(rest), true
	if level != Unknown {
		e.Level = level
	}
	return true
}

// cutKlog reads "E0501 10:00:00.123456 812 pod_workers.go:1300] ".
func (e *Entry) cutKlog(first, rest string) bool {
	if !isKlog(first, rest) {
		return false
	}
	if _, message, ok := strings.Cut(rest, "] "); ok {
		rest = message
	}
	return e.cut(rest, Info+Level(strings.IndexByte(klogLevels, first[0])))
}

const klogLevels = "IWEF"

func isKlog(first, rest string) bool {
	return len(first) == len("E0501") && strings.IndexByte(klogLevels, first[0]) >= 0 && isNumber(first[1:]) && isClock(rest)
}

// cutSyslog reads "May 01 10:00:00", whatever the language of the month.
func (e *Entry) cutSyslog(_, rest string) bool {
	rest, ok := afterDayAndClock(rest)
	return ok && e.cut(afterProcess(rest), Unknown)
}

func afterDayAndClock(s string) (string, bool) {
	if !phrase.IsDigit(phrase.At(s, 0)) {
		return "", false
	}
	day, rest := phrase.Field(s)
	clock, rest := phrase.Field(rest)
	return rest, len(day) <= 2 && isNumber(day) && isClock(clock)
}

// afterProcess skips syslog's "node1 k3s[812]:" or "node1 kernel:".
func afterProcess(s string) string {
	host, rest := phrase.Field(s)
	process, rest := phrase.Field(rest)
	if strings.HasSuffix(process, ":") && !strings.ContainsAny(host, `:="`) && levelOf(host) == Unknown {
		return rest
	}
	return s
}

// cutTime reads a date, a time of day or both.
func (e *Entry) cutTime(first, rest string) bool {
	if !isTime(first) {
		return false
	}
	if _, after := phrase.Field(rest); strings.HasPrefix(after, "kernel:") || isProcess(after) {
		rest = afterProcess(rest)
	}
	return e.cut(rest, Unknown)
}

func isProcess(s string) bool {
	field, _ := phrase.Field(s)
	return strings.HasSuffix(field, "]:") && phrase.IsDigit(phrase.At(field, len(field)-3))
}

func isTime(field string) bool {
	date := phrase.Span(field, phrase.IsDigit) == 4 && len(field) >= len("2006-01-02") && field[4] == field[7] && field[4] != '.'
	shortDate := len(field) == len("06/01/02") && field[2] == '/' && field[5] == '/'
	return (date || shortDate || isClock(field)) && strings.Trim(field, "0123456789-/:.,+TZ") == ""
}

func isClock(s string) bool {
	return len(s) >= len("15:04:05") && s[2] == ':' && s[5] == ':' && isNumber(s[:2]) && isNumber(s[3:5]) && isNumber(s[6:8])
}

func isNumber(s string) bool { return s != "" && phrase.Span(s, phrase.IsDigit) == len(s) }

// cutLevel reads "ERRO[0012]", "ERROR", and "error" set off by a tab or a bar.
func (e *Entry) cutLevel(first, rest string) bool {
	word := first[:phrase.Span(first, phrase.IsLetter)]
	level, after := levelOf(word), first[len(word):]
	switch shouted := phrase.Span(word, phrase.IsUpper) == len(word); {
	case level == Unknown:
		return false
	case shouted && strings.HasPrefix(after, "["):
		_, message, _ := strings.Cut(e.Message, "]")
		return e.cut(message, level)
	case strings.HasPrefix(word, "FAIL") || word == "NOTE":
		return false // part of the message
	case shouted && (after == "" || after == ":"), e.Logged && phrase.HasAnyPrefix(e.Message[len(word):], "\t", " |", "  "):
		return e.cut(rest, level)
	}
	return false
}

// longestBrackets bounds a prefix such as "[Instance demo-master1]".
const longestBrackets = 80

// cutBrackets reads "[ERROR]", "[ 4321.123456]" and a source's name in brackets.
func (e *Entry) cutBrackets() bool {
	if e.Message[0] != '[' {
		return false
	}
	end := strings.IndexByte(e.Message[:min(len(e.Message), longestBrackets)], ']')
	if end < 0 || !phrase.HasAnyPrefix(e.Message[end+1:], " ", "\t", "[", ": ") {
		return false
	}
	inner, rest := strings.TrimSpace(e.Message[1:end]), strings.TrimLeft(e.Message[end+1:], ": \t")
	if level := levelOf(inner); level != Unknown || len(inner) > len("0.000") && strings.Trim(inner, "0123456789-/:.,+TZ ") == "" {
		return e.cut(rest, level)
	}
	e.Message = rest // people write "[x]" and "[BUG]" too, so this proves no logger
	return true
}

// cutPosition reads "main.go:12:3:". Where no logger wrote it, a compiler or a
// failing test did.
func (e *Entry) cutPosition(first, rest string) bool {
	if number, after := phrase.Field(rest); e.Logged && strings.HasSuffix(first, ".go") && strings.HasSuffix(number, ":") {
		first, rest = first+":"+number, after // "main.go 12:"
	}
	position, colon := strings.CutSuffix(first, ":")
	if rest == "" || !colon && !e.Logged || !isPosition(position) || isGoLocation(e.Message) {
		return false
	}
	if e.Logged {
		return e.cut(rest, Unknown)
	}
	if phrase.HasAnyPrefix(rest, "note:", "warning:") {
		return e.cut(rest, Info)
	}
	return e.cut(rest, Error)
}

// isPosition reports whether s is a file's name with a line and perhaps a column.
func isPosition(s string) bool {
	file := strings.TrimRight(s, "0123456789:")
	dot := strings.LastIndexByte(file, '.')
	return phrase.At(s, len(file)) == ':' && phrase.IsDigit(phrase.At(s, len(s)-1)) && dot > 0 && sourceExtensions.Is(file[dot+1:])
}

var sourceExtensions = phrase.Of("go, c, cc, cpp, h, s, rs, java, kt, scala, py, js, jsx, ts, tsx, rb, cr, cs, m, swift, sh, mod, proto, yaml, yml")

// cutSource reads what names a line's origin: "stderr F", "server_1 |",
// "k3s[812]:", describe's "Message:" and a logger's dotted name.
func (e *Entry) cutSource(first, rest string) bool {
	switch {
	case e.Logged && (first == "stdout" || first == "stderr") && phrase.HasAnyPrefix(rest, "F ", "P "):
		return e.cut(rest[2:], Unknown)
	case strings.HasPrefix(rest, "| ") && !strings.Contains(rest[1:], "|") && strings.ContainsAny(first, "_-"):
		return e.cut(rest[2:], Unknown)
	case isProcess(first), (first == "Message:" || first == "message:") && rest != "":
		return e.cut(rest, Unknown)
	case phrase.HasAnyPrefix(first, `"message":`, `"msg":`, `"error":`, `"Error":`) && strings.HasPrefix(rest, `"`): // indented JSON
		message, _ := cutQuoted(rest)
		return e.cut(message, Unknown)
	case e.Logged && (first == "|" || first == "-" || first == ":" || first == "UTC" || first[0] == '(' && strings.Contains(first, ".java:")):
		return e.cut(rest, Unknown)
	case e.Level != Unknown && strings.Contains(first, "#") && strings.Trim(first, "0123456789#") == ":": // nginx's process and thread
		return e.cut(nginxMessage(rest), Unknown)
	case e.Level != Unknown && rest != "" && isLoggerName(strings.TrimSuffix(first, ":")):
		return e.cut(rest, Unknown)
	case e.Level != Unknown && strings.HasPrefix(e.Message[len(first):], "\t") && strings.Contains(rest, "\t") && !strings.HasPrefix(rest, "{"):
		return e.cut(rest, Unknown)
	}
	return false
}

// nginxMessage drops the connection's number and the request's attributes. Every
// error has those, and they are longer than most messages.
func nginxMessage(s string) string {
	if first, rest := phrase.Field(s); strings.HasPrefix(first, "*") && isNumber(first[1:]) {
		s = rest
	}
	message, _, _ := strings.Cut(s, ", client: ")
	return message
}

// isLoggerName recognises "conf.Configuration".
func isLoggerName(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	return dot > 0 && phrase.IsLower(s[0]) && phrase.IsUpper(phrase.At(s, dot+1)) && !isException(s) && !strings.ContainsAny(s, "(/=")
}
