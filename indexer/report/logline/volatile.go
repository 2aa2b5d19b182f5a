package logline

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// compound writes what is stable in a token: a URL, a path, an address or a name.
func (s *signer) compound(token string) {
	if phrase.Span(token, phrase.IsLetter) == len(token) {
		s.name(token)
		return
	}
	switch scheme, rest, isURL := strings.Cut(token, "://"); {
	case isURL:
		s.url(scheme, rest)
	case isPosition(token):
	case phrase.HasAnyPrefix(token, "/", "./", "../", "~/", `.\`) || phrase.HasAnyPrefix(token[1:], `:\`, ":/"):
		s.path(token)
	case isObject(token):
	default:
		s.segments(token)
	}
}

// isObject recognises "namespace/web-x2x7q", of which neither part is stable.
func isObject(token string) bool {
	_, name, _ := strings.Cut(token, "/")
	dash := strings.LastIndexByte(name, '-')
	return dash > 0 && !strings.Contains(name, "/") && (isPodSuffix(name[dash+1:]) || isGenerated(name[dash+1:]))
}

// urlSegments is how much of a URL's path names the endpoint and not the object.
const urlSegments = 2

func (s *signer) url(scheme, rest string) {
	s.words(scheme)
	rest, _, _ = strings.Cut(rest, "?")
	host, path, _ := strings.Cut(rest, "/")
	if host == "" {
		s.path("/" + path)
		return
	}
	s.port(host)
	segments := urlSegments
	if strings.Count(path, "/") > urlSegments && !strings.HasPrefix(path, "api") {
		segments = 1 // a deep path goes on with a namespace, a user or a bucket
	}
	for range segments {
		var segment string
		segment, path, _ = strings.Cut(path, "/")
		s.name(segment)
		if segment == "v2" { // a registry, and next comes an image's name
			return
		}
	}
}

var systemRoots = []string{"/dev/", "/proc/", "/sys/", "/etc/", "/run/", "/var/lib/", "/var/run/", "/var/log/", "/usr/", "/lib", "/opt/", "/bin/", "/sbin/", "/boot/"}

// path writes all of a system path, and of any other only the file's name.
func (s *signer) path(path string) {
	if !phrase.HasAnyPrefix(path, systemRoots...) {
		path = path[strings.LastIndexAny(path, `/\`)+1:]
	}
	s.segments(path)
}

func (s *signer) segments(token string) {
	for segment := range strings.SplitSeq(token, "/") {
		host, port, _ := strings.Cut(segment, ":")
		switch {
		case segment == "":
		case phrase.IsDigit(phrase.At(port, 0)) && !isHash(port), host == "", strings.Count(port, ":") > 1:
			s.port(segment)
		case isHost(host):
		default:
			s.name(host)
			s.name(port)
		}
	}
}

// port writes the port that an address ends with, if it is a well-known one.
func (s *signer) port(address string) {
	// After the last bracket, only a time or a hardware address has a second colon.
	if _, port, _ := strings.Cut(address[strings.LastIndexAny(address, "]@")+1:], ":"); ports.Is(port) {
		s.words(port)
	}
}

var domains = phrase.Of("com, net, org, edu, gov, local, localdomain, lan, home, internal, corp, example, cloud, dev, de, fr, uk, nl, ru, cn, eu")

func isHost(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return name == "localhost" || dot > 0 && domains.Is(name[dot+1:]) && !strings.HasPrefix(name, "host.")
}

// name writes a name unless some part of it was generated. The parts of a
// flag or of a dotted identifier are judged one by one.
func (s *signer) name(name string) {
	whole := strings.IndexByte(name, '-') > 0 || phrase.IsDigit(phrase.At(name, 0))
	mark, first := len(s.out), true
	for part := range phrase.Words(name) {
		if !isGenerated(part) && (first || !whole || !isPodSuffix(part)) {
			s.words(part)
		} else if whole {
			s.out = s.out[:mark]
			return
		}
		first = false
	}
}

// numbered are the stems of technical words that end in a number. After any
// other stem, a number counts instances: node1, eth0.
var numbered = phrase.Of(`x, v, s, ipv, ip, tcp, udp, sha, md, utf, int, uint, float, complex, arm, armv, amd, aarch, http, tls, tlsv,
	ec, ext, overlay, sqlite, cgroup, cgroupv, base, win, ppc, mips, oauth, rke, python, lib`)

func isGenerated(word string) bool {
	stem := phrase.Span(word, func(c byte) bool { return !phrase.IsDigit(c) })
	if stem == len(word) {
		return len(word) >= 8 && isHash(word)
	}
	digits := phrase.Span(word[stem:], phrase.IsDigit)
	tail := word[stem+digits:]
	switch {
	case stem == 0 || digits > 3 || len(word) > 3 && isHash(word):
		return true
	case tail == "" || phrase.HasAnyPrefix(tail, "alpha", "beta"):
		return !numbered.Is(phrase.Lower(word[:stem])) && !isIdentifier(word[:stem]) || word[:stem] == "x" && digits < 3
	}
	// k3s, ip6tables, Http2Server
	return phrase.Span(tail, phrase.IsLetter) < len(tail) || digits > 1 && !isIdentifier(word) || isPodSuffix(word)
}

// isIdentifier reports whether a word is in camel case, as no host's name is.
func isIdentifier(word string) bool {
	for i := 1; i+2 < len(word); i++ {
		if phrase.IsUpper(word[i]) && phrase.Span(word[i+1:], phrase.IsLower) > 2 {
			return true
		}
	}
	return false
}

func isHash(word string) bool {
	return len(word) > 5 && strings.Trim(strings.TrimPrefix(word, "0x"), "0123456789abcdefABCDEF") == ""
}

// isPodSuffix recognises the random parts of a pod's name, which have no vowels.
func isPodSuffix(word string) bool {
	return (len(word) == 5 || len(word) >= 8) && word != "https" && strings.Trim(word, "bcdfghjklmnpqrstvwxz2456789") == ""
}
