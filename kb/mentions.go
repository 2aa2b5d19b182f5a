package kb

import (
	"strconv"
	"strings"
)

// maxNumberDigits keeps ids and timestamps from passing as thread numbers.
const maxNumberDigits = 9

// Mentions returns the threads that the text refers to, each once and in order:
// #12 and GH-12, which are in the home repository, owner/name#12, and the URLs
// of issues, pull requests and discussions. As on GitHub, fenced code has none.
func Mentions(text, home string) []Ref {
	var (
		refs   []Ref
		seen   map[Ref]bool
		fenced bool
	)
	for line := range strings.Lines(text) {
		if strings.Count(line, "```")%2 == 1 {
			fenced = !fenced
		}
		for i := 1; i < len(line) && !fenced; i++ {
			if !isDigit(line[i]) || (line[i-1] != '#' && line[i-1] != '/' && line[i-1] != '-') {
				continue
			}
			ref, ok := mentionAt(line, i, home)
			if key := (Ref{strings.ToLower(ref.Repo), ref.Number}); ok && !seen[key] {
				if seen == nil {
					seen = map[Ref]bool{}
				}
				refs, seen[key] = append(refs, ref), true
			}
		}
	}
	return refs
}

// mentionAt reads the mention whose number begins at line[start], if it is one.
func mentionAt(line string, start int, home string) (Ref, bool) {
	end := start
	for end < len(line) && isDigit(line[end]) {
		end++
	}
	before, after := line[:start], line[end:]
	if line[start] == '0' || end-start > maxNumberDigits || (after != "" && isAlphanumeric(after[0])) {
		return Ref{}, false
	}
	var repo string
	switch before[start-1] {
	case '/':
		repo = repoOfURL(before)
	case '-':
		if rest, ok := strings.CutSuffix(before, "GH-"); ok && (rest == "" || !isNameByte(rest[len(rest)-1])) {
			repo = home
		}
	case '#':
		if !strings.HasPrefix(strings.TrimLeft(after, " "), "0x") { // a debugger's frame
			repo = repoOfHash(before[:start-1], home)
		}
	}
	number, err := strconv.Atoi(line[start:end])
	return Ref{Repo: repo, Number: number}, err == nil && repo != ""
}

// repoOfHash returns the repository that a # after the text refers to, or "".
func repoOfHash(before, home string) string {
	if rest, repo := cutRepo(before); repo != "" && !strings.HasSuffix(rest, "/") {
		return repo
	}
	if before != "" {
		// A word's tail, an HTML entity or a URL's fragment.
		if last := before[len(before)-1]; isAlphanumeric(last) || last == '&' || last == '=' {
			return ""
		}
	}
	return home
}

// repoOfURL returns the repository of text that ends in host/owner/name/issues/, or "".
func repoOfURL(before string) string {
	for _, path := range [...]string{"/issues/", "/pull/", "/discussions/"} {
		if rest, ok := strings.CutSuffix(before, path); ok {
			rest, repo := cutRepo(rest)
			rest, ok = strings.CutSuffix(rest, "/")
			// An Enterprise Server may have any name, so a scheme will do too.
			if rest, host := cutName(rest); ok && (strings.HasSuffix(host, "github.com") || strings.HasSuffix(rest, "://")) {
				return repo
			}
		}
	}
	return ""
}

// cutRepo cuts owner/name off the end of s.
func cutRepo(s string) (rest, repo string) {
	rest, name := cutName(s)
	rest, slash := strings.CutSuffix(rest, "/")
	rest, owner := cutName(rest)
	if !slash || name == "" || owner == "" {
		return s, ""
	}
	return rest, s[len(rest):]
}

// cutName cuts a name, or a host with its port, off the end of s.
func cutName(s string) (rest, name string) {
	i := len(s)
	for i > 0 && isNameByte(s[i-1]) {
		i--
	}
	if i > 0 && i < len(s) && s[i-1] == ':' && strings.Trim(s[i:], "0123456789") == "" {
		for i--; i > 0 && isNameByte(s[i-1]); {
			i--
		}
	}
	return s[:i], s[i:]
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isDigit(c) || ('a' <= c|0x20 && c|0x20 <= 'z') }
func isNameByte(c byte) bool     { return isAlphanumeric(c) || c == '-' || c == '_' || c == '.' }
