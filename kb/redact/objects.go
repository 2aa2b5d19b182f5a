package redact

import "strings"

// secretObjects masks the data of Kubernetes Secrets, in YAML or JSON. The keys
// there can be anything, so it is the object's kind that gives them away.
func (s *scanner) secretObjects() {
	if !strings.Contains(s.text, "Secret") {
		return
	}
	start := 0
	for object := range strings.SplitAfterSeq(s.text, "apiVersion") {
		if isSecretObject(object) {
			inner := scanner{text: s.text[:start+len(object)]}
			inner.dataFields(start)
			s.spans = append(s.spans, inner.spans...)
		}
		start += len(object)
	}
}

var fieldGap = newCharset("\\\"': \t")

// isSecretObject reports whether the first kind that the text names is Secret.
func isSecretObject(object string) bool {
	for rest, more := object, true; more; {
		_, rest, more = strings.Cut(rest, "kind")
		if gap := fieldGap.skip(rest, 0); strings.Contains(rest[:gap], ":") {
			return rest[gap:wordChars.skip(rest, gap)] == "Secret"
		}
	}
	return false
}

// dataFields masks the values of every data and stringData field from i on.
func (s *scanner) dataFields(i int) {
	for i < len(s.text) {
		end := wordChars.skip(s.text, i)
		word, colon := s.text[i:end], quoteChars.skip(s.text, end)
		if (word == "data" || word == "stringData") && s.at(colon) == ':' {
			end = s.entries(colon+1, i-blanks.skipBack(s.text, i))
		}
		i = end + 1
	}
}

// entries masks the values of the mapping at i, whose key was indented by
// depth, and returns where the mapping ends.
func (s *scanner) entries(i, depth int) int {
	i = blanks.skip(s.text, i)
	braced := s.at(i) == '{'
	if braced {
		i++
	}
	for {
		start := listGap.skip(s.text, i)
		end := dottedChars.skip(s.text, start)
		colon := quoteChars.skip(s.text, end)
		outside := !braced && start-blanks.skipBack(s.text, start) <= depth
		if outside || end == start || s.at(colon) != ':' {
			return i
		}
		v := s.value(s.afterColon(colon + 1))
		if !public(s.text[start:end]) && !placeholder(v.text) && s.standsAlone(v) {
			s.addValue(v, credential)
		}
		if i = s.valueEnd(v.end, len(s.text)); !braced {
			i = s.lineEnd(i)
		}
	}
}

// public recognises the entries of a Secret that are there for convenience.
func public(name string) bool {
	return name == "namespace" || strings.HasSuffix(name, ".crt")
}
