package redact

import "strings"

// maxUserinfo is the longest user:password that is looked for in an address.
const maxUserinfo = 512

// userinfo masks the password of scheme://user:password@host. It reports
// whether the colon ends a scheme.
func (s *scanner) userinfo(colon int) bool {
	if !s.has(colon, "://") {
		return false
	}
	s.addressPassword(colon + len("://"))
	return true
}

func isProxyKey(word string) bool {
	return endsIn(word, "proxy") && (endsIn(word, "httpproxy") || endsIn(word, "httpsproxy") || endsIn(word, "allproxy") || word == "--proxy")
}

// proxy masks the password in a proxy's address, which needs no scheme.
func (s *scanner) proxy(start, end int) {
	if how, at := s.link(start, end); how != unlinked {
		if at = quoteChars.skip(s.text, at); !s.has(wordChars.skip(s.text, at), "://") {
			s.addressPassword(at)
		}
	}
}

// addressPassword masks the password of the user:password@host at start.
func (s *scanner) addressPassword(start int) {
	address := s.ahead(start, maxUserinfo)
	if !strings.Contains(address, "@") {
		return
	}
	if n := strings.IndexAny(address, " \t\"'`<>"); n >= 0 {
		address = address[:n]
	}
	user, rest, ok := strings.Cut(address, ":")
	at := strings.IndexByte(rest, '@')
	if !ok || at < 0 || strings.ContainsAny(user, "/[,") || startsWithPort(rest) {
		return
	}
	// People do not escape an @ in a password, so the host follows the last one.
	host := rest[at:]
	if n := strings.IndexAny(host, "/,"); n >= 0 {
		host = host[:n]
	}
	secret := rest[:at+strings.LastIndexByte(host, '@')]
	start += len(user) + 1
	s.addPassword(value{text: secret, start: start, end: start + len(secret)})
}

// startsWithPort recognises the rest of host:5000/image@sha256:….
func startsWithPort(rest string) bool {
	after := strings.TrimLeft(rest, "0123456789")
	return len(after) < len(rest) && strings.IndexAny(after, "/,") == 0
}

// mysqlDSN masks the password of user:password@tcp(host), which has no scheme.
func (s *scanner) mysqlDSN(at int) {
	if !s.has(at, "@tcp(") && !s.has(at, "@unix(") {
		return
	}
	before := s.behind(at, maxUserinfo)
	before = before[strings.LastIndexAny(before, " \t\"'`=/")+1:]
	if _, secret, ok := strings.Cut(before, ":"); ok {
		s.addPassword(value{text: secret, start: at - len(secret), end: at})
	}
}

// shortFlag masks the credentials of a few commands whose flags do not say
// what they take.
func (s *scanner) shortFlag(start, end int) {
	flag := s.text[start:end]
	if s.at(end) != ' ' || flag != "-u" && flag != "--user" && flag != "-p" && flag != "-t" {
		return
	}
	command := s.behind(start, commandLength)
	v := s.value(blanks.skip(s.text, end))
	user, secret, hasUser := strings.Cut(v.text, ":")
	switch {
	case flag == "-p":
		if strings.Contains(command, " login ") || strings.HasSuffix(command, "sshpass ") {
			s.addPassword(v)
		}
	case flag == "-t":
		if joinsCluster(command) && !placeholder(v.text) {
			s.addValue(v, clusterToken)
		}
	case hasUser && (strings.Contains(command, "curl ") || strings.Contains(command, "ctr ") || strings.Contains(command, "etcdctl ")):
		v.text, v.start = secret, v.start+len(user)+1
		s.addPassword(v)
	}
}

func joinsCluster(command string) bool {
	for _, start := range []string{"k3s server ", "k3s agent ", "rke2 server ", "rke2 agent "} {
		if strings.Contains(command, start) {
			return true
		}
	}
	return false
}

func (s *scanner) addPassword(v value) {
	if !placeholder(v.text) {
		s.addValue(v, password)
	}
}
