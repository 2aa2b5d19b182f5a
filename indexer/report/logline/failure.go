package logline

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// A Cue is how plainly a message's words say that something failed.
type Cue uint8

// The cues, weakest first.
const (
	NoCue   Cue = iota
	Hint        // words that progress messages and people use too
	Failure     // says that something failed
	Cause       // says why, in words that only programs use
)

var cues = phrase.Table(map[Cue]string{
	Hint: `timeout, missing, unknown, bad, exceeds, reached, not ready, not running, refusing, stuck, rejecting, lost, killed, expired,
		conflict, conflicts, unavailable, must be, must not, does not, did not, is not, are not, didn't, doesn't, disabled, want, expected,
		fail, fails, errors, unhealthy, slow, incorrect, wrong, already, required, requires, broken, aborting,
		not enough, not available, not enabled, not set, not installed, no longer, differs, different, duplicate, empty, locked, blocked`,
	Failure: `error, err, failed, failure, fatal, panic, panicked, exception, cannot, can't, can not, could not, couldn't, unable to,
		invalid, illegal, unexpected, unexpectedly, refused, rejected, denied, forbidden, unauthorized, timed out, not found, no such,
		not supported, unsupported, not allowed, not permitted, does not exist, doesn't exist, does not match, doesn't match, didn't match,
		mismatch, mismatched, incompatible, insufficient, malformed, corrupt, corrupted, undefined, unrecognized, unresolved,
		unreachable, aborted, crashed, already exists, not implemented, not a valid, not valid, is not a member, not defined,
		unknown flag, unknown option, unknown command, unknown field, unknown directive, is too old, is too new, bad request,
		untolerated, didn't tolerate, low on resource, oomkilled, evicted, data race, could be reached, no matches for, exceeded,
		too many, too long, too large, too small, too short, limit reached, is not valid, already in use, already allocated, has expired, alarm raised,
		not recognized, not authorized, not loaded, not registered, not established, nothing provides, table full, is full, hung, no match for`,
	Cause: `permission denied, no such file or directory, operation not permitted, operation not supported, no route to host,
		network is unreachable, address already in use, no space left on device, too many open files, read-only file system,
		exec format error, invalid argument, device or resource busy, input/output error, out of memory, cannot allocate memory,
		no such host, no such device, bad file descriptor, not a directory, is a directory, file exists, text file busy,
		resource temporarily unavailable, function not implemented, protocol not supported, cannot assign requested address,
		command not found, executable file not found, segmentation fault, segmentation violation, segfault at, illegal instruction,
		nil pointer dereference, index out of range, slice bounds out of range, stack overflow, undefined reference, undefined symbol,
		x509: certificate, access denied, access is denied, authentication failed, too many requests, space exceeded, quota exceeded`,
})

// denials are the words that turn a cue into good news.
var denials = []string{"no ", "0 ", "without ", "ignore ", "ignoring ", "on ", "if "}

// CueOf returns the strongest cue in a lower-case message. One that is part of
// a flag, a path or a name does not count.
func CueOf(lower string) Cue {
	best := NoCue
	if _, rest, ok := strings.Cut(" "+lower[:min(len(lower), longestLabel)], " no "); ok && phrase.ContainsAnyOf(rest, " found", " available", " left") {
		best = Failure // "no default routes found"
	}
	for m := range cues.All(lower) {
		if m.Value > best && standsAlone(lower, m.Start, m.End) && !denied(lower[:m.Start]) {
			best = m.Value
		}
	}
	return best
}

func denied(before string) bool {
	for _, word := range denials {
		if rest, ok := strings.CutSuffix(before, word); ok && (rest == "" || rest[len(rest)-1] == ' ') {
			return true
		}
	}
	return false
}

func standsAlone(s string, start, end int) bool {
	before, after := phrase.At(s, start-1), s[end:]
	if strings.IndexByte("-_/.*&$", before) >= 0 {
		return false
	}
	if strings.HasPrefix(after, "=") {
		return strings.HasPrefix(after, `="`) && !strings.HasPrefix(after, `=""`)
	}
	joined := phrase.HasAnyPrefix(after, "-", "_", "/", ".") && phrase.IsAlnum(phrase.At(after, 1))
	return !joined && !phrase.HasAnyPrefix(after, "(", ": 0,", ": <nil>", ": nil", ": null", ": false", ": true")
}

var keywords = []string{
	"func ", "return ", "if ", "else ", "var ", "const ", "type ", "import ", "package ", "case ", "defer ", "for ", "def ", "class ",
	"throw ", "raise ", "except ", "catch ", "public ", "private ", "protected ", "static ", "echo ", "let ", "assert ",
	"//", "/*", "* ", "#", "}", "+", "@", "<", "\"",
}

// IsSource reports whether a line is source code, which speaks of errors
// without being one.
func IsSource(line string) bool {
	if phrase.HasAnyPrefix(line, keywords...) || phrase.HasAnySuffix(line, "{", ";", `",`, "),") ||
		phrase.ContainsAnyOf(line, " := ", " != nil", " // ", " == ") {
		return true
	}
	name := phrase.Span(line, func(c byte) bool { return phrase.IsAlnum(c) || c == '.' || c == '_' })
	call := name > 0 && phrase.At(line, name) == '(' && phrase.HasAnySuffix(line, ")", ",", "(")
	return call || phrase.HasAnyPrefix(line[name:], " = ", ", err ", "() ")
}

// IsCommand reports whether a line is typed at a shell's prompt.
func IsCommand(line string) bool {
	if phrase.HasAnyPrefix(line, "$ ", "# ", "% ", "❯ ", "➜ ", "PS ", "sudo ", "~ ") {
		return true
	}
	first, rest := phrase.Field(line)
	if strings.HasPrefix(first, "[") && strings.Contains(first, "@") {
		first, _ = phrase.Field(rest)
		return phrase.HasAnySuffix(first, "]#", "]$")
	}
	return strings.Contains(first, "@") && (phrase.HasAnySuffix(first, "$", "#") || phrase.HasAnyPrefix(rest, "$ ", "# ", "~ ")) ||
		strings.HasPrefix(first[min(1, len(first)):], `:\`) && strings.Contains(first, ">")
}
