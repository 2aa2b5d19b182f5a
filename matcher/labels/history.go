package labels

import (
	"cmp"
	"slices"
	"strings"

	"precedent/indexer/report"
	"precedent/kb"
)

// Only the latest issues are learned from, which bounds time and memory.
const maxLabelled, maxUnlabelled = 5000, 2000

// A history keeps the latest of the issues that it is given.
type history struct {
	labelled, unlabelled []entry
	count                int
}

type entry struct {
	thread      *kb.Thread
	position    int
	labels, own []string // as in an example
}

// add takes the next issue in order of time.
func (h *history) add(t *kb.Thread) {
	t.Body = strings.Clone(clip(t.Body))
	e := entry{thread: t, position: h.count}
	h.count++
	for _, name := range t.Labels {
		if contains(t.OwnLabels, name) {
			e.own = append(e.own, name)
		} else {
			e.labels = append(e.labels, name)
		}
	}
	if len(e.labels) > 0 {
		h.labelled = keepLatest(h.labelled, e, maxLabelled)
	} else {
		h.unlabelled = keepLatest(h.unlabelled, e, maxUnlabelled)
	}
}

func keepLatest(entries []entry, e entry, limit int) []entry {
	if len(entries) == limit {
		entries[0] = entry{}
		entries = entries[1:]
	}
	return append(entries, e)
}

// examples reads the issues that were kept, oldest first.
func (h *history) examples(reader *report.Reader) []example {
	if len(h.labelled) == 0 {
		return nil
	}
	entries := slices.Concat(h.labelled, h.unlabelled)
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.position, b.position) })

	examples := make([]example, len(entries))
	for i, e := range entries {
		t := e.thread
		r := reader.Read(report.Post{Title: t.Title, Body: t.Body, Repo: t.Ref.Repo, Author: t.Author}, report.Template{})
		p := newPost(t, r)
		slices.Sort(p.features)
		p.features = slices.Clone(slices.Compact(p.features))
		examples[i] = example{post: p, labels: e.labels, own: e.own, age: h.count - 1 - e.position}
	}
	return examples
}
