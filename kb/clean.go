package kb

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"precedent/kb/redact"
)

// storable drops what PostgreSQL refuses in text: NUL and broken UTF-8.
func storable(s string) string {
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, "\uFFFD")
	}
	return strings.ReplaceAll(s, "\x00", "")
}

// masked is how text that people wrote is stored.
func masked(s string) string { return redact.Text(storable(s)) }

func apply[T any](f func(T) T, fields ...*T) {
	for _, field := range fields {
		*field = f(*field)
	}
}

func storedTime(t time.Time) time.Time { return fromMicros(micros(t)) }

// clean makes t what it would be once stored and read back.
func (t *Thread) clean() {
	t.Kind, t.UpdatedAt = cmp.Or(t.Kind, Issue), cmp.Or(t.UpdatedAt, t.CreatedAt)
	apply(masked, &t.Milestone, &t.Category)
	apply(storable, &t.Title, &t.Body, &t.NodeID, &t.URL, &t.Author.Login, &t.Author.Association, &t.Base, &t.StateReason)
	apply(storedTime, &t.CreatedAt, &t.UpdatedAt, &t.ClosedAt, &t.MergedAt)
	apply(cleanNames, &t.Labels, &t.OwnLabels)
	t.Comments = cleanComments(t.Comments)
	t.Correction.clean()
	t.mask()
}

// mask masks the thread's texts together, so that a secret that is recognised
// in one of them is masked in all.
func (t *Thread) mask() {
	texts := []*string{&t.Title, &t.Body}
	for i := range t.Comments {
		texts = append(texts, &t.Comments[i].Body)
	}
	redact.Together(texts...)
}

func (c *Correction) clean() {
	apply(masked, &c.Resolution, &c.URL)
	c.By, c.At = storable(c.By), storedTime(c.At)
}

func (r *Release) clean() {
	apply(masked, &r.Name, &r.Body)
	apply(storable, &r.Tag, &r.URL)
	r.PublishedAt = storedTime(r.PublishedAt)
}

func cleanNames(names []string) (cleaned []string) {
	for _, name := range names {
		cleaned = append(cleaned, masked(name))
	}
	return cleaned
}

// cleanComments leaves the masking to [Thread.mask].
func cleanComments(comments []Comment) []Comment {
	cleaned := append([]Comment(nil), comments...)
	for i := range cleaned {
		c := &cleaned[i]
		apply(storable, &c.Body, &c.NodeID, &c.URL, &c.Author.Login, &c.Author.Association)
		apply(storedTime, &c.CreatedAt, &c.UpdatedAt)
	}
	sortComments(cleaned)
	return cleaned
}
