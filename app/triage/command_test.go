package triage

import (
	"strings"
	"testing"

	"precedent/kb"
)

func FuzzParseCommand(f *testing.F) {
	f.Add("Thanks.\r\n```\n/precedent wrong\n```\n/Precedent  resolved Use the\nother flag.")
	f.Fuzz(func(t *testing.T, body string) {
		c, ok := parseCommand(kb.Comment{Body: body})
		if ok && (c.verb == "" || !strings.Contains(body, c.rest) || !strings.Contains("\n"+body, "\n/")) {
			t.Errorf("the command is %q, with %q", c.verb, c.rest)
		}
	})
}
