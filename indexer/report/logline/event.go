package logline

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// cutEvent reads a row of a table of Kubernetes events, in either form:
//
//	Warning  BackOff  7s (x12 over 5m)  kubelet  Back-off restarting…
//	default  7s  Warning  BackOff  pod/web-0  Back-off restarting…
func (e *Entry) cutEvent(first, rest string) bool {
	const columnsBeforeType = 4 // a namespace and "7s (x12 over 5m)"
	for i := 0; first != "Warning" && first != "Normal"; i++ {
		if i > columnsBeforeType || rest == "" || i > 0 && !isAge(first) {
			return false
		}
		first, rest = phrase.Field(rest)
	}
	message, ok := eventMessage(rest)
	if !ok {
		return false
	}
	if first == "Normal" {
		return e.cut(message, Info)
	}
	return e.cut(message, Error)
}

// eventMessage returns the last column of a row, given those after its type.
func eventMessage(s string) (string, bool) {
	reason, rest := phrase.Field(s)
	field, rest := phrase.Field(rest)
	if !phrase.IsUpper(phrase.At(reason, 0)) || !isAge(field) && !strings.Contains(field, "/") {
		return "", false
	}
	for isAge(field) {
		field, rest = phrase.Field(rest)
	}
	if phrase.IsUpper(phrase.At(field, 0)) || phrase.IsDigit(phrase.At(field, 0)) { // the source is blank
		return field + " " + rest, true
	}
	if strings.HasSuffix(field, ",") { // "kubelet, node1"
		_, rest = phrase.Field(rest)
	}
	return rest, true
}

// isAge recognises the fields of "7s (x12 over 5m)".
func isAge(field string) bool {
	if phrase.IsDigit(phrase.At(field, 0)) {
		return !isNumber(field) && strings.Trim(field, "0123456789smhdy)") == ""
	}
	return field == "over" || phrase.HasAnyPrefix(field, "(x", "<unknown>", "<invalid>")
}

// Status returns the status column of a row that lists a pod or a node, or the
// reason that describes a container's state.
func Status(line string) (string, bool) {
	if label, reason := phrase.Field(line); label == "Reason:" && phrase.Count(reason) == 1 {
		return reason, true
	}
	const columnsBeforeStatus = 3
	rest := line
	for range columnsBeforeStatus {
		var field string
		field, rest = phrase.Field(rest)
		ready, total, _ := strings.Cut(field, "/")
		status, after := phrase.Field(rest)
		if isNumber(ready) && isNumber(total) && phrase.IsUpper(phrase.At(status, 0)) && phrase.IsDigit(phrase.At(after, 0)) ||
			phrase.HasAnyPrefix(status, "NotReady", "Ready") && strings.HasPrefix(line[len(line)-len(rest)+len(status):], "  ") {
			return status, true
		}
	}
	return "", false
}
