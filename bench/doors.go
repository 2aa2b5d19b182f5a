package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"precedent/kb"
)

// A doorTime is how long one feature takes through one interface.
type doorTime struct {
	name   string
	served bool // a page or the API, and no command
	timings
}

// timeDoors times every command, page and call on a small tracker and on the given one.
func (b *bench) timeDoors(ctx context.Context) error {
	issues := b.issues[:min(b.small, len(b.issues))]
	small, err := b.newTracker("small", slices.Values(issues))
	if err != nil {
		return err
	}
	first, err := b.tryDoors(ctx, small, issues)
	if err != nil {
		return err
	}
	second, err := b.tryDoors(ctx, b.given, b.issues)
	if err != nil {
		return err
	}
	const columns = "%-28v %v"
	b.note("median", columns, fmt.Sprintf("%d threads", len(issues)), fmt.Sprintf("%d threads", len(b.threads)))
	for i, d := range first {
		b.note(d.name, columns, d.timings, second[i].timings)
	}
	return nil
}

// tryDoors times each door with some of the tracker's issues.
func (b *bench) tryDoors(ctx context.Context, t *tracker, issues []*kb.Thread) ([]doorTime, error) {
	if err := b.load(ctx, t); err != nil {
		return nil, err
	}
	reports := sample(issues, b.repeats)
	times, err := b.tryCommands(ctx, t, reports)
	if err != nil {
		return nil, err
	}
	s, err := b.serve(ctx, t.data, nil)
	if err != nil {
		return nil, err
	}
	defer s.close()
	beside, err := timeEach(1, func(int) error {
		_, err := b.command(ctx, "search", "--data", t.data, keywords(reports[0]))
		return err
	})
	if err != nil {
		return nil, err
	}
	served, err := s.tryRequests(ctx, sample(issues, b.requests))
	return slices.Concat(times, []doorTime{{name: "search, beside a server", timings: beside}, {name: "serve, until ready", timings: timings{s.startup}}}, served), err
}

func (b *bench) tryCommands(ctx context.Context, t *tracker, reports []*kb.Thread) ([]doorTime, error) {
	files, err := b.reportFiles(reports)
	if err != nil {
		return nil, err
	}
	settings, backup := b.path("precedent.yml"), b.path("backup.db")
	if err := os.WriteFile(settings, []byte("sources: [acme/widgets]\n"), 0o600); err != nil {
		return nil, err
	}
	defer os.Remove(backup)
	times := []doorTime{{name: "import", timings: timings{t.imported.took}}}
	for _, c := range []struct {
		name  string
		times int
		args  func(i int) []string
	}{
		{"import, again", 1, func(int) []string { return []string{"import", t.archive} }},
		{"export", 1, func(int) []string { return []string{"export"} }},
		{"backup", 1, func(int) []string { return []string{"backup", backup} }},
		{"validate", len(reports), func(int) []string { return []string{"validate", settings} }},
		{"diagnose", len(reports), func(i int) []string { return []string{"diagnose", files[i]} }},
		{"search", len(reports), func(i int) []string { return []string{"search", keywords(reports[i])} }},
	} {
		took, err := timeEach(c.times, func(i int) error {
			_, err := b.command(ctx, append(c.args(i), "--data", t.data)...)
			return err
		})
		if err != nil {
			return nil, err
		}
		times = append(times, doorTime{name: c.name, timings: took})
	}
	return times, nil
}

// requests are the pages and the calls of the API, each as asked about a report.
var requests = []struct {
	name  string
	about func(*kb.Thread) request
}{
	{"page: home", page("/")},
	{"page: search for words", func(t *kb.Thread) request { return searchFor("/", keywords(t)) }},
	{"page: search for a phrase", func(t *kb.Thread) request { return searchFor("/", `"`+keywords(t)+`"`) }},
	{"page: search for a pasted report", func(t *kb.Thread) request { return form("/", url.Values{"q": {t.Title + "\n" + t.Body}}) }},
	{"page: case", func(t *kb.Thread) request { return request{path: casePath(t)} }},
	{"page: try a report", func(t *kb.Thread) request {
		return form("/try", url.Values{"repo": {t.Ref.Repo}, "title": {t.Title}, "body": {t.Body}})
	}},
	{"page: recurring", page("/recurring")},
	{"page: activity", page("/activity")},
	{"page: repositories", page("/repositories")},
	{"API: search", func(t *kb.Thread) request { return searchFor("/api/v1/search", keywords(t)) }},
	{"API: case", func(t *kb.Thread) request { return request{path: "/api/v1" + casePath(t)} }},
	{"API: diagnose", func(t *kb.Thread) request {
		body, _ := json.Marshal(map[string]string{"repo": t.Ref.Repo, "title": t.Title, "body": t.Body}) // strings cannot fail
		return request{"/api/v1/diagnose", "application/json", string(body)}
	}},
}

func (s *site) tryRequests(ctx context.Context, reports []*kb.Thread) (times []doorTime, _ error) {
	for _, r := range requests {
		took, err := timeEach(len(reports), func(i int) error { return s.ask(ctx, r.about(reports[i])) })
		if err != nil {
			return nil, err
		}
		times = append(times, doorTime{name: r.name, served: true, timings: took})
	}
	return times, nil
}

func page(path string) func(*kb.Thread) request {
	return func(*kb.Thread) request { return request{path: path} }
}

func form(path string, values url.Values) request {
	return request{path, "application/x-www-form-urlencoded", values.Encode()}
}

func searchFor(path, query string) request {
	return request{path: path + "?q=" + url.QueryEscape(query)}
}

func casePath(t *kb.Thread) string { return fmt.Sprintf("/cases/%s/%d", t.Ref.Repo, t.Ref.Number) }

// keywords returns what someone might type to find the thread: its title's last words.
func keywords(t *kb.Thread) string {
	const typed = 3
	var all []string
	for _, word := range words(t.Title) {
		if word != "" {
			all = append(all, word)
		}
	}
	return strings.Join(all[max(len(all)-typed, 0):], " ")
}
