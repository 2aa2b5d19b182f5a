package triage

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"precedent/kb"
)

// evidence is a digest of what the reporter has written. A report is diagnosed
// again only when that changes.
type evidence struct{ post, replies string }

// requested stands in for a decision's evidence from a maintainer's retry until
// the diagnosis that answers it.
const requested = "requested"

func digest(t *kb.Thread) evidence {
	sum := func(texts ...string) string {
		hash := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
		return hex.EncodeToString(hash[:12])
	}
	return evidence{sum(t.Title, t.Body, t.Category), sum(replies(t)...)}
}

func (e evidence) String() string { return e.post + "+" + e.replies }

// samePost reports whether only replies have changed since the earlier evidence.
func (e evidence) samePost(earlier string) bool { return strings.HasPrefix(earlier, e.post) }

// replies returns what the reporter has added in comments.
func replies(t *kb.Thread) []string {
	var texts []string
	for _, c := range t.Comments {
		if _, isCommand := parseCommand(c); !isCommand && c.Author.Login != "" && c.Author.Login == t.Author.Login {
			texts = append(texts, c.Body)
		}
	}
	return texts
}
