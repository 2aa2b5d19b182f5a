package logline

import (
	"iter"
	"strings"

	"precedent/indexer/report/phrase"
)

// MaxLine is the length in bytes past which a line is read as several.
const MaxLine = 8 << 10

const (
	shortestJoined = 30  // a shorter line is not searched for a second record
	longestHeader  = 100 // how far into a record its form is plain
)

// Split yields the records of a line into which several were joined, or into
// which one was pasted after a sentence. Any other line is yielded as it is.
func Split(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line != "" {
			n := recordLength(line)
			if !yield(strings.TrimSpace(line[:n])) {
				return
			}
			line = phrase.TrimBlanks(line[n:])
		}
	}
}

// maxHeaders bounds how many formats may nest at the start of a record.
const maxHeaders = 4

func recordLength(line string) int {
	if len(line) < shortestJoined {
		return len(line)
	}
	window, lastSpace, headers := line[:min(len(line), MaxLine)], 0, 0
	for i := 1; i < len(window); i++ {
		if window[i-1] != ' ' {
			continue
		}
		lastSpace = i
		if !startsRecord(line[i:min(len(line), i+longestHeader)]) {
			continue
		}
		if headers++; headers > maxHeaders || !isOnlyPrefix(line[:i]) {
			return i
		}
	}
	if len(line) <= MaxLine {
		return len(line)
	}
	if lastSpace > MaxLine/2 {
		return lastSpace
	}
	return len(strings.ToValidUTF8(window, ""))
}

// isOnlyPrefix reports whether s is what may stand before a record on its own
// line: an outer logger's prefix, or an event's namespace and age.
func isOnlyPrefix(s string) bool {
	s = strings.TrimSpace(s)
	return len(s) < 2*longestHeader && (isAge(s[strings.LastIndexByte(s, ' ')+1:]) && phrase.Count(s) < 8 || Parse(s+" x").Message == "x")
}

func startsRecord(s string) bool {
	switch c := s[0]; {
	case c == 't':
		return strings.HasPrefix(s, `time="2`)
	case c == '{':
		return phrase.HasAnyPrefix(s, `{"level":`, `{"ts":`, `{"time":`)
	case c == '[':
		return phrase.HasAnyPrefix(s, "[INFO] ", "[WARN] ", "[WARNING] ", "[ERROR] ", "[FATAL] ")
	case c == '2':
		return startsTimed(s)
	case !phrase.IsUpper(c) && (!phrase.IsLower(c) || !phrase.IsDigit(phrase.At(s, len("mai ")))):
		return false
	}
	first, rest := phrase.Field(s)
	if after, ok := afterDayAndClock(rest); ok {
		_, after = phrase.Field(after)
		return isProcess(after) || strings.HasPrefix(after, "kernel:")
	}
	if first == "Warning" || first == "Normal" {
		_, ok := eventMessage(rest)
		return ok
	}
	return isKlog(first, rest) || phrase.At(first, 4) == '[' && phrase.IsUpper(first[0]) && levelOf(first[:4]) != Unknown
}

// startsTimed tells a record's time from one inside a message by what follows it.
func startsTimed(s string) bool {
	field, rest := phrase.Field(s)
	if !isTime(field) || isClock(field) {
		return false
	}
	if field, rest = phrase.Field(rest); isClock(field) {
		field, _ = phrase.Field(rest)
	}
	return field == "stdout" || field == "stderr" || levelOf(strings.Trim(field, "[]")) != Unknown
}
