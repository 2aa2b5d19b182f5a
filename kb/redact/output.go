package redact

import "strings"

// commandLength is how far back on its line a command is looked for.
const commandLength = 200

// fileContent finds what cat printed of a file that is named like a key, such as
// /etc/rancher/node/password. The name stands from start to end.
func (s *scanner) fileContent(start, end int) (link, int) {
	if !s.endsLine(end) || !strings.Contains(s.behind(start, commandLength), "cat ") {
		return unlinked, 0
	}
	at := spaces.skip(s.text, end)
	if v := s.bareValue(at); !s.standsAlone(v) || !random(v.text) { // it may be the next command
		return unlinked, 0
	}
	return loose, at
}

// tokenColumn masks the last column of k3d cluster list --token, if the word from
// start to end is its heading.
func (s *scanner) tokenColumn(start, end int) {
	if s.text[start:end] != "TOKEN" || !s.endsLine(end) || !strings.Contains(s.behind(start, commandLength), "LOADBALANCER") {
		return
	}
	for i := s.lineEnd(end); i < len(s.text); {
		row := i + 1
		i = s.lineEnd(row)
		stop := spaces.skipBack(s.text, i)
		from := generatedChars.skipBack(s.text, stop)
		balancer := s.text[:blanks.skipBack(s.text, from)]
		if stop <= row || !strings.HasSuffix(balancer, "true") && !strings.HasSuffix(balancer, "false") {
			return
		}
		if !placeholder(s.text[from:stop]) {
			s.add(from, stop, clusterToken)
		}
	}
}
