package remark

import (
	"cmp"
	"slices"
	"strings"
)

// isProse tells a line of words from a line of code, configuration or log.
// Doubtful lines go with the lines before them: a wrapped sentence, or a block.
func isProse(line string, wrapped, inBlock bool) bool {
	trimmed := strings.TrimLeft(line, " \t")
	marker := itemMarker(trimmed)
	indented := line[0] == '\t' || len(line)-len(trimmed) >= 4 || inBlock && len(trimmed) < len(line)
	switch {
	case wrapped && !indented && isPlainWord(trimmed): // a sentence's last word, even before a colon
		return true
	case indented && (marker == 0 || inBlock), isMachineLine(trimmed), isSourceLine(trimmed):
		return false
	case strings.HasPrefix(trimmed, "|"): // a table's row
		return false
	case wrapped, strings.Count(trimmed, "`") > 1:
		return true
	case inBlock && strings.Contains(trimmed, " # "):
		return false
	}
	plain, other, grammar := 0, 0, 0
	for field := range strings.FieldsSeq(trimmed[marker:]) {
		switch {
		case isPlainWord(field):
			if plain++; inBlock && functionWords[strings.ToLower(field)] {
				grammar++
			}
		case field[0] < 0x80 && !strings.ContainsAny(field[:1], "@#[!+:") && !strings.Contains(field, "://"):
			other++
		}
	}
	if hasColumns(trimmed) && plain < 8 {
		return false
	}
	if inBlock && (strings.HasSuffix(trimmed, ":") && plain+other == 1 || grammar == 0 && !hasAnySuffix(trimmed, ".", "!", "?", ":")) {
		return false
	}
	if inBlock {
		return plain > 2*other && (plain >= 5 || !isLower(trimmed[0]) && !strings.Contains(trimmed, ": "))
	}
	return plain >= other || plain >= 6
}

// isSourceLine recognises a line of a program or of a patch.
func isSourceLine(line string) bool {
	if hasAnyPrefix(line, "//", "func ", "{", "}", "#include", "#define", "import \"", "diff -", "--- a/", "+++ b/", "@@ ", "+\t", "-\t", "+    ", "-    ") ||
		hasAnySuffix(line, "{", "{}", ");", " (") && !strings.Contains(line, ". ") {
		return true
	}
	if strings.HasSuffix(line, ";") && strings.Contains(line, " = ") {
		return true
	}
	const declaration = 4 // words at most
	keyword := hasAnyPrefix(line, "package ", "type ", "var ", "const ", "return ") && !hasAnySuffix(line, ".", ",")
	return strings.Count(line, " ") < declaration && (keyword || strings.Contains(line, " := "))
}

// hasColumns reports whether white space lines the text up, as in a table.
func hasColumns(line string) bool {
	return strings.Contains(line, "\t") || strings.Contains(line, "    ")
}

// isMachineLine recognises a prompt, a YAML key and a log line.
func isMachineLine(line string) bool {
	if hasAnyPrefix(line, "$ ", "% ", "(gdb)", "panic: ", "sudo ", "cd ", "Program received signal") || strings.HasPrefix(line, "goroutine ") && strings.HasSuffix(line, "]:") {
		return true
	}
	if line == "PASS" || line == "FAIL" || hasAnyPrefix(line, "--- FAIL", "--- PASS", "=== RUN", "FAIL\t", "exit status ", "Traceback (") {
		return true
	}
	first, rest, _ := strings.Cut(line, " ")
	if len(first) > 1 && first[0] != '`' && hasAnySuffix(first, "$", "%") && !isDigit(first[len(first)-2]) { // a prompt with a host or a directory
		return true
	}
	if strings.HasSuffix(first, ":") && first[0] != '@' && first[0] != '`' {
		if isLower(first[0]) && strings.Count(rest, " ") < 2 || strings.ContainsAny(first, "./") && !strings.Contains(first, "://") {
			return true
		}
	}
	head := line[:min(len(line), 32)]
	for i := 2; i+3 < len(head); i++ { // a time of day
		if head[i] == ':' && head[i+3] == ':' && isDigit(head[i-1]) && isDigit(head[i+1]) {
			return true
		}
	}
	return hasAnyPrefix(line, "[INFO", "[WARN", "[ERRO", "[FATA", "INFO[", "WARN[", "ERRO[", "FATA[", "time=", "level=")
}

func isPlainWord(field string) bool {
	word := strings.Trim(field, `.,;:!?()"'*_`)
	for i := range len(word) {
		if c := word[i]; !isLetter(c) && c != '\'' && c < 0x80 && (c != '-' || i == 0) {
			return false
		}
	}
	return word != ""
}

// itemMarker returns the length of the line's list marker, if it has one.
func itemMarker(line string) int {
	if hasAnyPrefix(line, "- ", "* ", "+ ") {
		return 2
	}
	if len(line) > 3 && isDigit(line[0]) && hasAnyPrefix(line[1:], ". ", ") ") {
		return 3
	}
	return 0
}

func isHeading(line string) bool {
	if title := strings.TrimLeft(line, "#"); len(title) < len(line) {
		return strings.HasPrefix(title, " ") || len(line)-len(title) > 1
	}
	return strings.HasPrefix(line, "**") && hasAnySuffix(line, ":**", "**:") && strings.Count(line, "**") == 2
}

func headingDepth(line string) int {
	const bold = 7
	return cmp.Or(len(line)-len(strings.TrimLeft(line, "#")), bold)
}

// withoutStruck drops the words that their author has struck out.
func withoutStruck(line string) string {
	if len(line) > 1 && line[0] == '~' && strings.IndexByte(line[1:], '~') == len(line)-2 {
		return ""
	}
	if marks := strings.Count(line, "~~"); marks == 0 || marks%2 == 1 || strings.Contains(line, "~~~") {
		return line
	}
	spans := strings.Split(line, "~~")
	var kept strings.Builder
	for i := 0; i < len(spans); i += 2 {
		kept.WriteString(spans[i])
	}
	return kept.String()
}

// isFurniture recognises lines that hold no words: rules, lone tags and images,
// check boxes, and the headers and trailers of a commit.
func isFurniture(line string) bool {
	return strings.Trim(line, "-=_*") == "" ||
		line[0] == '<' && hasAnyPrefix(strings.TrimLeft(line, "</"), "details", "summary", "img", "p>", "br") ||
		hasAnyPrefix(line, "![", "- [ ]", "- [x]", "Signed-off-by:", "Co-authored-by:", "Change-Id:") ||
		hasAnyPrefix(line, "changeset: ", "Committer: ", "user:    ", "date:    ", "tag:    ", "parent:    ", "files:    ", "Date:   ", "R=", "CC=", "cc: ", "LGTM=", "TBR=", "Reviewed-by:", "Reviewed-on:")
}

// startsMailTail reports whether the line begins what a mail program appends to
// a reply: the quoted message, a signature or GitHub's own footer.
func startsMailTail(line, rest string) bool {
	if strings.HasPrefix(line, "On ") && strings.ContainsAny(line, "0123456789") {
		next, _, _ := strings.Cut(rest, "\n")
		if strings.HasSuffix(line, "wrote:") || strings.HasSuffix(strings.TrimSpace(next), "wrote:") {
			return true
		}
	}
	return line == "--" || hasAnyPrefix(line, "Sent from my ", "-----Original Message", "Reply to this email directly", "You are receiving this because")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(p string) bool { return strings.HasSuffix(s, p) })
}

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
