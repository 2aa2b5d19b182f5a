package redact

import "strings"

// A link is the way in which a key is joined to what follows it.
type link int

const (
	unlinked link = iota
	loose         // as in a sentence, a log line or code: the value must look random
	firm          // as in configuration: any value is the secret
)

// assignment masks the value given to the key that stands from start to end.
func (s *scanner) assignment(k key, start, end int) {
	how, at := s.link(start, end)
	if how == unlinked {
		return
	}
	v := s.value(at)
	if isScheme(v.text) && s.at(v.end) == ' ' {
		v, how, k.scheme = s.value(v.end+1), loose, true
	} else if scheme, rest, ok := strings.Cut(v.text, " "); ok && isScheme(scheme) {
		v.text, v.start, how, k.scheme = rest, v.start+len(scheme)+1, loose, true
	}
	if how == firm && s.at(end) == ':' && !s.standsAlone(v) {
		how = loose // "token: has expired" only starts like YAML
	}
	if s.at(v.end) == ':' && !shapeOf(v.text).mixed() || !k.accepts(v, how) { // a word before a colon is a label
		return
	}
	if n := strings.Index(v.text, "::"); n >= 0 && strings.HasPrefix(v.text, "K10") {
		s.joinToken(v.start, v.start+n)
		return
	}
	if k.kind == privateKey && base64Chars.spans(v.text) {
		v.end = s.base64Lines(v.start)
	}
	s.addValue(v, k.kind)
}

func (k key) accepts(v value, how link) bool {
	if v.text == "" || !v.quoted && v.call || placeholder(v.text) {
		return false
	}
	if plain, ok := decodeText(v.text); ok && k.kind == credential && strings.Index(plain, ":") > 0 {
		return true // user:password, as in a registry's auth
	}
	if k.scheme && strings.HasPrefix(v.text, "eyJ") {
		return true
	}
	if k.vague {
		return random(v.text) && (how == firm || !hexadecimal(v.text))
	}
	if how == loose {
		return random(v.text) || k.resembles(v.text)
	}
	if strings.Contains(v.text, " ") {
		return k.kind == password
	}
	return v.quoted || !expression(v.text)
}

// resembles recognises the secrets that people choose themselves: letters with
// digits, in one word. A "token" is many other things, so more is asked of it.
func (k key) resembles(text string) bool {
	const minLength = 7
	s := shapeOf(text)
	if len(text) < minLength || s.lower < 2 || strings.ContainsAny(text, " /:(") || expression(text) {
		return false
	}
	switch k.kind {
	case password:
		return s.digits > 0
	case clusterToken:
		return s.mixed() && !strings.Contains(text, ".")
	default:
		return s.digits > 1 && s.upper > 0 && strings.ContainsAny(text, "-!@#&") && !strings.Contains(text, ".")
	}
}

func isScheme(word string) bool {
	return strings.EqualFold(word, "Bearer") || strings.EqualFold(word, "Basic")
}

var (
	quoteChars = newCharset(`\"'`)
	emphasis   = newCharset("*`")
	indent     = newCharset(" \t->#")
	listGap    = newCharset("\\\"', \t\r\n")
	blockStyle = newCharset("|>+-")
)

// link reads what follows a key, and returns where its value would start.
func (s *scanner) link(start, end int) (link, int) {
	switch braced := s.at(start-2) == '$' && s.at(start-1) == '{'; {
	case braced && (s.has(end, ":-") || s.has(end, ":=")): // a variable's default
		return loose, end + len(":-")
	case braced, s.at(start-1) == '$': // a variable that is read
		return unlinked, 0
	case s.at(start-1) == '/' && s.at(end) != '=':
		return s.fileContent(start, end)
	}
	if at, ok := s.environmentValue(end); ok {
		return firm, at
	}
	afterQuote := quoteChars.skip(s.text, end)
	afterKey := s.skipColour(emphasis.skip(s.text, afterQuote))
	i := blanks.skip(s.text, afterKey)
	switch {
	case s.has(i, ":=") || s.has(i, "=>") || s.has(i, "=="):
		return loose, blanks.skip(s.text, i+2)
	case s.at(i) == '=' && i == afterKey:
		return firm, s.skipColour(i + 1)
	case s.at(i) == '=':
		at := blanks.skip(s.text, i+1)
		return firmIf(s.startsLine(start) && quoteChars[s.at(at)]), at
	case s.at(i) == ':':
		at := s.afterColon(i + 1)
		isJSON := afterQuote > end && quoteChars[s.at(at)]
		return firmIf(isJSON || s.startsLine(start) && at > i+1 || isVariable(s.text[start:end])), at
	case s.has(start, "--"):
		return s.flagArgument(end)
	case s.at(start-1) == '<' && s.at(end) == '>':
		return firmIf(strings.Contains(s.ahead(end, maxSample), "</"+s.text[start:end])), end + 1
	case i > afterKey:
		return loose, s.afterVerb(i)
	}
	return unlinked, 0
}

func firmIf(certain bool) link {
	if certain {
		return firm
	}
	return loose
}

// environmentValue finds the value of Kubernetes' {name: KEY, value: …}.
func (s *scanner) environmentValue(end int) (int, bool) {
	i := listGap.skip(s.text, end)
	if !s.has(i, "value") || !strings.ContainsAny(s.text[end:i], ",\n") {
		return 0, false
	}
	i = quoteChars.skip(s.text, i+len("value"))
	return s.afterColon(min(i+1, len(s.text))), s.at(i) == ':'
}

// afterColon skips to a YAML value, which may be a block on the next line.
func (s *scanner) afterColon(i int) int {
	if s.has(i, "** ") {
		i += len("**")
	}
	i = s.skipColour(blanks.skip(s.text, i))
	if style := blockStyle.skip(s.text, i); style > i && s.at(i) != '-' && s.endsLine(style) {
		return spaces.skip(s.text, style)
	}
	return i
}

// flagArgument finds what follows --flag in a command, in a list of arguments
// or on a continuation line.
func (s *scanner) flagArgument(end int) (link, int) {
	i := quoteChars.skip(s.text, end)
	listed := i > end
	if listed && s.at(i) == ',' {
		i++
	}
	at := blanks.skip(s.text, i)
	if at == end && !s.endsLine(at) {
		return unlinked, 0
	}
	if s.at(at) == '\\' && s.endsLine(at+1) {
		at, listed = spaces.skip(s.text, at+1), false
	} else if next := spaces.skip(s.text, at); next > at {
		at, listed = next, true
		if s.has(at, "- ") {
			at, listed = at+len("- "), false
		}
	}
	if s.at(at) == '\\' && s.endsLine(at+1) { // systemd units put each argument on a line
		at = spaces.skip(s.text, at+1)
	}
	if listed {
		return firmIf(quoteChars[s.at(at)]), at
	}
	return firmIf(quoteChars[s.at(at)] || !shortWord(s.bareValue(at).text)), at
}

// shortWord tells the "flag" of "the --token flag" from an argument.
func shortWord(text string) bool {
	const longest = 10
	shape := shapeOf(text)
	return len(text) <= longest && shape.lower == len(text)
}

// afterVerb skips the "is" of "the token is X".
func (s *scanner) afterVerb(i int) int {
	for _, verb := range []string{"is set to ", "set to ", "value is ", "is: ", "is ", "was ", "to ", "of "} {
		if s.has(i, verb) {
			return i + len(verb)
		}
	}
	return i
}

// skipColour skips a terminal's colour code, which loggers put around keys.
func (s *scanner) skipColour(i int) int {
	const longest = 12
	if s.has(i, "\x1b[") {
		return i + strings.IndexByte(s.ahead(i, longest), 'm') + 1
	}
	return i
}

func (s *scanner) startsLine(i int) bool {
	if escaped := strings.HasSuffix(s.text[:i], `\n`); !escaped {
		i = indent.skipBack(s.text, dottedChars.skipBack(s.text, i))
	}
	return s.at(i-1) == '\n' || s.at(i-1) == '`' || strings.HasSuffix(s.text[:i], `\n`) || s.text[:i] == "\ufeff"
}

// standsAlone tells a YAML value from the first word of a sentence.
func (s *scanner) standsAlone(v value) bool { return v.quoted || v.sampled || s.endsLine(v.end) }

// endsLine reports whether only a comment follows i on its line.
func (s *scanner) endsLine(i int) bool {
	i = blanks.skip(s.text, i)
	return strings.IndexByte("\r\n#`", s.at(i)) >= 0 || s.has(i, `\n`)
}
