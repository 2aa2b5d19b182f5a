package logline

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// A Frame is a function of a stack trace.
type Frame struct {
	Function string // empty for a line that only locates a frame or heads a trace
	Outward  bool   // its language prints the outermost frame first
}

// ParseFrame reads a line of a Go, Java, JavaScript, Python or Crystal stack trace. Go's
// frames look like source code, and are known by the line that follows them.
func ParseFrame(line, next string) (Frame, bool) {
	switch {
	case strings.HasPrefix(line, "at "):
		return atFrame(line[len("at "):])
	case strings.HasPrefix(line, `File "`) && strings.Contains(line, `", line `):
		_, function, _ := strings.Cut(line, ", in ")
		return Frame{Function: strings.TrimPrefix(function, "<module>"), Outward: true}, true
	case strings.HasPrefix(line, "from ") && strings.HasSuffix(line, "'"):
		_, function, ok := strings.Cut(line, " in '")
		return Frame{Function: strings.TrimSuffix(function, "'")}, ok
	case isGoLocation(line), phrase.HasAnyPrefix(line, "created by ", "Traceback (most"),
		strings.HasPrefix(line, "goroutine ") && strings.HasSuffix(line, "]:"):
		return Frame{}, true
	case strings.HasSuffix(line, ")") && isGoLocation(next):
		function := line[:max(0, strings.LastIndexByte(line, '('))]
		function = function[strings.LastIndexByte(function, '/')+1:]
		return Frame{Function: receiverMarks.Replace(function)}, function != "" && !strings.Contains(function, " ")
	}
	return Frame{}, false
}

var receiverMarks = strings.NewReplacer("(", "", "*", "", ")", "", "[...]", "")

func isGoLocation(line string) bool {
	first, rest := phrase.Field(line)
	return (rest == "" || phrase.HasAnyPrefix(rest, "+0x", "fp=", "(0x")) && strings.Contains(first, "/") && isPosition(first)
}

// atFrame reads what follows "at" in Java and JavaScript.
func atFrame(s string) (Frame, bool) {
	function, location, ok := strings.Cut(s, "(")
	if !ok {
		return Frame{}, isPosition(s)
	}
	function = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(function, "async "), "new "))
	function = function[strings.LastIndexByte(function, '/')+1:]
	located := phrase.ContainsAnyOf(location, ":", "Native Method", "Unknown Source", "<anonymous>")
	return Frame{Function: function}, located && !strings.Contains(function, " ")
}

// FailedTest returns the test whose failure a line announces, in the words of
// go test, Ginkgo, pytest, unittest or Maven.
func FailedTest(line string) (string, bool) {
	if !phrase.ContainsAnyOf(line, "FAIL", "<<< ERROR", "[It] ") {
		return "", false
	}
	if _, rest, ok := strings.Cut(line, "FAIL: "); ok {
		name, _ := phrase.Field(rest)
		return name, name != ""
	}
	if _, spec, ok := strings.Cut(line, "[It] "); ok {
		for _, end := range []string{"[", "at: ", "- /", "`", "\t"} { // labels, a position or a time
			spec, _, _ = strings.Cut(spec, end)
		}
		return strings.TrimSpace(spec), strings.TrimSpace(spec) != ""
	}
	first, rest := phrase.Field(strings.TrimPrefix(line, "[ERROR]"))
	if id, _ := phrase.Field(rest); first == "FAILED" && strings.Contains(id, "::") {
		return id[strings.LastIndexByte(id, ':')+1:], !strings.HasSuffix(id, ":")
	}
	if strings.HasPrefix(rest, "Time elapsed") {
		name, _, _ := strings.Cut(first, "(")
		return name, name != ""
	}
	return "", false
}
