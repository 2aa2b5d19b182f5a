package report

import (
	"iter"
	"strconv"
	"strings"

	"precedent/indexer/report/phrase"
)

// A number is something in a line that is written like a version.
type number struct {
	start, end          int
	major, minor, patch uint64
	digits              string // "1.30.4", as written
	prefix              string // the letters that touch it: "v", "go"
	candidate           string // "-rc1"
	build               string // "+k3s1", however it was written
	builtBy             *known // the product that the build names
}

func (n number) complete() bool { return strings.Count(n.digits, ".") == 2 }

// spelled returns the version in the product's usual spelling.
func (n number) spelled(p *known) string {
	prefix := p.Version.Prefix
	if !p.listed() && n.prefix == "v" {
		prefix = "v"
	}
	if n.builtBy != p {
		return prefix + n.digits + n.candidate
	}
	return prefix + n.digits + n.candidate + n.build
}

// numbers yields what is written like a version in a lower-case line.
func (r *Reader) numbers(lower string) iter.Seq[number] {
	return func(yield func(number) bool) {
		for i := 0; ; {
			dot := strings.IndexByte(lower[i:], '.')
			if dot < 0 {
				return
			}
			dot += i
			i = dot + 1
			if !phrase.IsDigit(phrase.At(lower, dot-1)) || !phrase.IsDigit(phrase.At(lower, dot+1)) {
				continue
			}
			n, ok := r.numberAt(lower, dot)
			if ok && !yield(n) {
				return
			}
			i = n.end
		}
	}
}

// numberAt reads the number around a dot. Its end is set even when it is no version.
func (r *Reader) numberAt(lower string, dot int) (number, bool) {
	first := len(strings.TrimRightFunc(lower[:dot], func(c rune) bool { return '0' <= c && c <= '9' }))
	n := number{start: len(strings.TrimRightFunc(lower[:first], func(c rune) bool { return 'a' <= c && c <= 'z' }))}
	n.prefix = lower[n.start:first]
	n.digits = strings.TrimRight(lower[first:first+phrase.Span(lower[first:], func(c byte) bool { return phrase.IsDigit(c) || c == '.' })], ".")
	n.end = first + len(n.digits)

	parts := []*uint64{&n.major, &n.minor, &n.patch}
	for part := range strings.SplitSeq(n.digits, ".") {
		if len(parts) == 0 || len(part) > 3 || part == "" { // an address or a time
			return n, false
		}
		*parts[0], _ = strconv.ParseUint(part, 10, 64) // three digits at most
		parts = parts[1:]
	}
	n.readCandidate(lower)
	r.readBuild(&n, lower)
	n.readCandidate(lower)
	return n, !phrase.IsAlnum(phrase.At(lower, n.end)) && phrase.At(lower, n.end) != '%'
}

// readCandidate reads "-rc1", "beta2" or "-dev+b902ac88".
func (n *number) readCandidate(lower string) {
	rest := strings.TrimPrefix(lower[n.end:], "-")
	stage := phrase.Span(rest, phrase.IsLetter)
	switch rest[:stage] {
	case "rc", "alpha", "beta", "dev":
	default:
		return
	}
	if rest = rest[stage:]; phrase.At(rest, 0) == '.' && phrase.IsDigit(phrase.At(rest, 1)) {
		rest = rest[1:]
	}
	rest = rest[phrase.Span(rest, phrase.IsDigit):]
	if commit, ok := strings.CutPrefix(rest, "+"); ok && commitLength(commit) > 0 {
		rest = commit[commitLength(commit):]
	}
	end := len(lower) - len(rest)
	n.candidate, n.end = lower[n.end:end], end
}

func commitLength(s string) int {
	const shortest = 7
	if n := phrase.Span(s, func(c byte) bool { return phrase.IsDigit(c) || 'a' <= c && c <= 'f' }); n >= shortest {
		return n
	}
	return 0
}

// readBuild reads "+k3s1", "-k3s.1", "%2Bk3s1", " +k3s1" or "+k3s-e9bb624c".
func (r *Reader) readBuild(n *number, lower string) {
	tail := lower[n.end:]
	for _, joint := range []string{" ", `\`, "%2b", "+", "-", "_", "~", " "} {
		tail = strings.TrimPrefix(tail, joint)
	}
	for i := range r.products {
		p := &r.products[i]
		if p.Version.Build == "" {
			continue
		}
		length := 0
		if commit, ok := strings.CutPrefix(tail, p.Name+"-"); ok && commitLength(commit) > 0 {
			length = len(p.Name) + 1 + commitLength(commit)
		} else if serial, ok := strings.CutPrefix(tail, p.Version.Build); ok {
			serial = strings.TrimPrefix(serial, ".")
			if digits := phrase.Span(serial, phrase.IsDigit); digits > 0 {
				length = len(tail) - len(serial) + digits
			}
		}
		if length > 0 {
			n.build, n.builtBy, n.end = "+"+tail[:length], p, len(lower)-len(tail)+length
			return
		}
		if strings.HasPrefix(tail, p.Name) && phrase.At(lower, n.end) == '+' { // the build's number was left off
			n.builtBy = p
		}
	}
}
