package redact

import "strings"

// A charset is a set of bytes.
type charset [256]bool

func newCharset(members string) *charset {
	var set charset
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

var (
	wordChars   = newCharset(alphanumerics + "_-")
	dottedChars = newCharset(alphanumerics + "_-.")
	base64Chars = newCharset(alphanumerics + "+/=")
	blanks      = newCharset(" \t")
	spaces      = newCharset(" \t\r\n")
)

// skip returns the first offset from i on whose byte is not in the set.
func (set *charset) skip(text string, i int) int {
	for i < len(text) && set[text[i]] {
		i++
	}
	return i
}

// skipBack returns where the run of the set's bytes that ends before i starts.
func (set *charset) skipBack(text string, i int) int {
	for i > 0 && set[text[i-1]] {
		i--
	}
	return i
}

func (set *charset) spans(text string) bool { return set.skip(text, 0) == len(text) }

// A scanner finds the secrets of one text.
type scanner struct {
	text    string
	spans   []span
	covered int  // the end of the last span: words before it need no look
	vSphere bool // the text configures vSphere, where the user name is a credential too
}

// scan reads the text a word at a time. Nearly every word is dismissed on its
// length and last letters, which is what makes masking cheap enough to run on
// everything.
func scan(text string) []span {
	s := scanner{text: text, vSphere: strings.Contains(text, "vCenter:")}
	for i := 0; i < len(text); {
		if !wordChars[text[i]] {
			i++
			continue
		}
		end := wordChars.skip(text, i)
		s.word(i, end)
		i = max(end, s.covered)
	}
	s.privateKeys()
	s.secretObjects()
	return s.spans
}

func (s *scanner) word(start, end int) {
	if s.at(start-1) == '\\' && end-start > 1 && strings.IndexByte("nrt", s.text[start]) >= 0 {
		start++ // the letter belongs to an escaped newline or tab
	}
	if s.format(start, end) || s.blottedJoinToken(start) {
		return
	}
	switch s.at(end) {
	case ':':
		if s.at(end+1) == ':' {
			s.joinToken(start, end)
			return
		}
		if s.userinfo(end) {
			return
		}
	case '@':
		s.mysqlDSN(end)
	}
	if k, ok := s.keyOf(s.text[start:end]); ok {
		s.assignment(k, start, end)
		s.tokenColumn(start, end)
	} else if isProxyKey(s.text[start:end]) {
		s.proxy(start, end)
	} else if s.text[start] == '-' {
		s.shortFlag(start, end)
	}
}

func (s *scanner) add(start, end int, k kind) {
	s.spans = append(s.spans, span{start, end, k})
	s.covered = end
}

// at returns the byte at i. The text's edges read as line ends.
func (s *scanner) at(i int) byte {
	if i < 0 || i >= len(s.text) {
		return '\n'
	}
	return s.text[i]
}

func (s *scanner) has(i int, prefix string) bool {
	return i <= len(s.text) && strings.HasPrefix(s.text[i:], prefix)
}

// lineEnd returns the offset of the newline that ends i's line, or the text's end.
func (s *scanner) lineEnd(i int) int {
	if n := strings.IndexByte(s.text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s.text)
}

// ahead returns up to n bytes of the line from i on. Looking no further keeps
// the scan linear in a log that was joined into one line.
func (s *scanner) ahead(i, n int) string {
	line, _, _ := strings.Cut(s.text[i:min(i+n, len(s.text))], "\n")
	return line
}

// behind returns up to n bytes of the line before i.
func (s *scanner) behind(i, n int) string {
	before := s.text[max(i-n, 0):i]
	return before[strings.LastIndexByte(before, '\n')+1:]
}
