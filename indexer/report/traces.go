package report

import (
	"slices"
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/phrase"
)

// frames returns the functions of the stack traces, innermost first.
func frames(lines []line) []string {
	var printed []string
	reversed := false // the traces come outermost first
	cause := 0        // where the frames of the last cause begin
	for i := range lines {
		message, next := lines[i].entry.Message, ""
		if i+1 < len(lines) {
			next = lines[i+1].entry.Message
		}
		if strings.HasPrefix(message, "Caused by: ") {
			cause = len(printed)
		}
		if frame, ok := logline.ParseFrame(message, next); ok && frame.Function != "" {
			printed, reversed = append(printed, frame.Function), frame.Outward
		}
	}
	if reversed {
		slices.Reverse(printed)
	}
	var functions []string
	for _, function := range slices.Concat(printed[cause:], printed[:cause]) {
		functions = appendNew(functions, function)
	}
	return functions
}

// tests returns the tests that the title names and those that the output says failed.
func tests(title line, lines []line) []string {
	var names []string
	for field := range strings.FieldsSeq(title.text) {
		for name := range strings.FieldsFuncSeq(field, func(c rune) bool { return strings.ContainsRune("`\"'.,:;#()[]{}", c) }) {
			if isTestName(name) {
				names = appendNew(names, name)
			}
		}
	}
	for l := range withTitle(&title, lines) {
		if name, ok := logline.FailedTest(l.text); ok {
			names = appendNew(names, name)
		}
	}
	return names
}

func isTestName(word string) bool {
	for _, prefix := range []string{"Test", "ITest", "test"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok && len(rest) > 2 && (phrase.IsUpper(rest[0]) || rest[0] == '_') {
			return true
		}
	}
	return false
}

// appendNew appends an item that a list lacks, up to MaxListed.
func appendNew[T comparable](list []T, item T) []T {
	if len(list) >= MaxListed || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
