package logline

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"

	"precedent/indexer/report/phrase"
)

// Link separates the links of an error chain in a signature.
const Link = ": "

// Signature reduces a message to lower-case words that other reporters of the
// same fault would have too. Times, addresses, ids, counts and the names of
// nodes and pods go; flags, system paths, well-known ports and status codes stay.
func Signature(message string) string {
	s := signer{out: make([]byte, 0, len(message))}
	for i := 0; i < len(message); {
		n := tokenLength(message[i:])
		if n == 0 {
			i++
			continue
		}
		s.token(message[i:i+n], phrase.At(message, i-1), message[i+n:])
		i += n
	}
	signature := string(bytes.TrimSuffix(s.out, []byte(":")))
	// The afterwords of the scheduler and of containerd are alike for every cause.
	signature, _, _ = strings.Cut(signature, Link+"preemption"+Link)
	signature = strings.TrimSuffix(signature, Link+"unknown")
	for _, label := range []string{"error" + Link, "err" + Link, "caused by" + Link} {
		signature = strings.TrimPrefix(signature, label)
	}
	return signature
}

var separators = func() (table [256]bool) {
	for _, c := range []byte(" \t\n\"'`()[]{}<>,;=|") {
		table[c] = true
	}
	return table
}()

func inToken(c byte) bool { return !separators[c] }

// tokenLength keeps the brackets of an IPv6 address inside its token.
func tokenLength(s string) int {
	n := phrase.Span(s, inToken)
	if phrase.At(s, n) != '[' {
		return n
	}
	end := n + 1 + phrase.Span(s[n+1:], func(c byte) bool { return c == ':' || phrase.IsDigit(c) || 'a' <= c && c <= 'f' })
	if !strings.HasPrefix(s[end:], "]:") || !strings.Contains(s[n:end], ":") {
		return n
	}
	return end + 1 + phrase.Span(s[end+1:], inToken)
}

// A signer writes a signature token by token.
type signer struct {
	out      []byte
	previous string // the last token, as worded
}

var (
	// instances are the nouns after which comes a name of the reporter's choosing.
	instances = phrase.Of(`node, nodes, nodename, host, hostname, pod, pods, container, namespace, cluster, user, image, sandbox,
		volume, instance, bucket, name, member, lookup, reference, server, agent, network, endpoint`)
	calendar = phrase.Of(`jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec, mon, tue, wed, thu, fri, sat, sun,
		utc, gmt, cet, cest, est, edt, cst, cdt, pst, pdt, jst, ist`)
)

func (s *signer) token(token string, before byte, after string) {
	bare := strings.TrimRight(token, `:.!?\`)
	endsLink := strings.HasSuffix(token, ":") || strings.HasSuffix(token, ".") && strings.HasPrefix(after, " ") && !isHost(bare)
	switch {
	case bare == "":
	case strings.HasPrefix(after, `="`) && purposeOf(bare) == forCause:
		s.link()
	case s.isInstance(bare, before), len(bare) <= len("CEST") && phrase.IsUpper(bare[0]) && calendar.Is(phrase.Lower(bare)):
	case isNumber(bare):
		if s.isTellingNumber(bare, after) {
			s.words(bare)
		}
	default:
		s.compound(bare)
	}
	if endsLink && !strings.HasPrefix(token, "::") {
		s.link()
	}
	if bare != "" || endsLink {
		s.previous = token
	}
}

// isInstance reports whether a token names the thing that the last one called a
// node, a pod or the like.
func (s *signer) isInstance(token string, before byte) bool {
	if s.previous == "file" {
		return strings.Contains(token, ".") && !strings.Contains(token, "/") // a system's files come with their paths
	}
	named := strings.IndexByte(`"'=`, before) >= 0 || strings.IndexByte(token, '-') > 0 || s.previous == "lookup"
	return named && !strings.HasPrefix(token, "host.") && token != "s" && instances.Is(phrase.Lower(s.previous))
}

var (
	codeNouns = phrase.Of("status, statuscode, code, errno, error, signal, http, response, returned, exitcode")
	ports     = phrase.Of("22, 53, 80, 443, 2375, 2376, 2379, 2380, 3306, 5432, 6443, 6444, 8080, 8443, 8472, 9345, 10248, 10250, 10257, 10259, 51820")
)

func (s *signer) isTellingNumber(number, after string) bool {
	previous := phrase.Lower(strings.TrimSuffix(s.previous, ":"))
	code, _ := strconv.Atoi(number) // too long a number is no status code
	isStatus := code >= http.StatusBadRequest && http.StatusText(code) != "" && strings.HasPrefix(after, " "+http.StatusText(code))
	return isStatus || len(number) <= 4 && codeNouns.Is(previous) || previous == "port" && ports.Is(number)
}

func (s *signer) words(text string) {
	for word := range phrase.Words(text) {
		if len(s.out) > 0 {
			s.out = append(s.out, ' ')
		}
		for _, c := range []byte(word) {
			if phrase.IsUpper(c) {
				c += 'a' - 'A'
			}
			s.out = append(s.out, c)
		}
	}
}

func (s *signer) link() {
	if n := len(s.out); n > 0 && s.out[n-1] != ':' {
		s.out = append(s.out, ':')
	}
}
