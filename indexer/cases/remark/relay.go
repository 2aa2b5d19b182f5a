package remark

import (
	"html"
	"strings"
)

// A relay is a post that was carried over from an older tracker. The exporters
// write a heading ("Comment 3 by **name**:"), the words as HTML in <pre>, and
// then what the tracker recorded, a line each, in italics.
type relay struct {
	speaker string
	text    string
	status  Cue
}

// statuses are the cues in a tracker's "Status changed to" record.
var statuses = map[string]Cue{
	"Fixed":             Fix | Ruling,
	"Done":              Fix | Ruling,
	"Retracted":         Ruling,
	"Duplicate":         Ruling,
	"WorkingAsIntended": Verdict | Ruling,
	"Invalid":           Verdict | Ruling,
	"WontFix":           Verdict | Ruling,
	"Unfortunate":       Verdict | Ruling,
	"TimedOut":          Dismissal | Ruling,
}

// readRelay unwraps a relayed post. Any other comes back as it is.
func readRelay(body string) relay {
	speaker, rest, ok := cutRelayHeading(body)
	if !ok {
		return relay{text: body}
	}
	r := relay{speaker: speaker}
	words, records := "", rest
	if _, inside, ok := strings.Cut(rest, "<pre>"); ok {
		words, records, _ = strings.Cut(inside, "</pre>")
	}
	r.text = html.UnescapeString(withoutTags(words))
	for line := range strings.Lines(records) {
		record := strings.Trim(line, "_\n")
		if status, ok := strings.CutPrefix(record, "Status changed to "); ok {
			r.status |= statuses[strings.Trim(status, "*.")]
		} else if strings.HasPrefix(record, "This issue was closed by") || strings.HasPrefix(record, "Merged into") && strings.ContainsAny(record, "123456789") {
			r.text += "\n\n" + record
		}
	}
	return r
}

func cutRelayHeading(body string) (speaker, rest string, ok bool) {
	if strings.HasPrefix(body, "<a id=") {
		_, body, _ = strings.Cut(body, "</a>")
	}
	heading, rest, _ := strings.Cut(body, "\n")
	heading, ok = strings.CutSuffix(strings.TrimSpace(heading), ":")
	number, numbered := strings.CutPrefix(heading, "Comment ")
	if numbered {
		heading = strings.TrimLeft(number, "0123456789 ")
	}
	name, named := strings.CutPrefix(heading, "by ")
	if isHeading := named && !strings.Contains(name, " ") || numbered && heading == ""; !ok || !isHeading {
		return "", "", false
	}
	return strings.Trim(name, "*"), rest, true
}

// withoutTags drops the tags of HTML whose text is escaped.
func withoutTags(s string) string {
	var b strings.Builder
	for s != "" {
		var text string
		text, s, _ = strings.Cut(s, "<")
		b.WriteString(text)
		_, s, _ = strings.Cut(s, ">")
	}
	return b.String()
}
