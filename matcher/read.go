package matcher

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"precedent/indexer"
	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/kb"
	"precedent/kb/redact"
)

// A reading is a query, with what was read from its report.
type reading struct {
	Query
	home    kb.RepoID // zero when the report's repository is not in the store
	tracker *indexer.Tracker
	report  *report.Report
	profile *profile.Profile
	words   *profile.Probe // of the profile
	cites   []kb.Ref       // the threads that the reporter has already found
	leaks   []string       // the kinds of secret that they showed
}

func (m *Matcher) read(ctx context.Context, q Query) (_ *reading, err error) {
	r := &reading{Query: q, home: q.Thread.RepoID}
	r.Rules = cmp.Or(q.Rules, m.builtin)
	if r.home == 0 && q.Thread.Ref.Repo != "" {
		repo, err := m.store.RepoByName(ctx, q.Thread.Ref.Repo)
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return nil, err
		}
		r.home = repo.ID
	}
	if r.tracker, err = m.index.Tracker(ctx, r.home, q.Scope); err != nil {
		return nil, err
	}

	t, followUps := *q.Thread, followUps(q)
	redact.Together(&t.Title, &t.Body, &followUps)
	if t.CreatedAt.IsZero() {
		t.CreatedAt = time.Now()
	}
	text := t.Body + followUps
	r.Thread = &t
	r.report = r.Rules.reader.Read(report.Post{Title: t.Title, Body: text, Repo: t.Ref.Repo, Author: t.Author}, r.tracker.Template)
	demoteCommon(r.report.Errors, r.tracker.Stats)
	r.profile = profile.New(&t, r.report)
	r.words = r.tracker.Stats.Probe(r.profile.Views[profile.Words])
	r.cites = kb.Mentions(t.Title+"\n"+text, t.Ref.Repo)
	r.leaks = redact.Leaks(t.Title + "\n" + text)
	return r, nil
}

// followUps returns what the reporter added after the opening post.
func followUps(q Query) string {
	var text strings.Builder
	for _, c := range q.Thread.Comments {
		if c.Author.Login != "" && c.Author.Login == q.Thread.Author.Login {
			text.WriteString("\n\n" + c.Body)
		}
	}
	for _, log := range q.Attachments {
		text.WriteString("\n\n``````\n" + log + "\n``````")
	}
	return text.String()
}

// demoteCommon moves the errors that the tracker has seen in many threads
// behind the others of their class. They come with many different problems.
func demoteCommon(errors []report.Error, stats *profile.Stats) {
	if len(errors) < 2 {
		return
	}
	common := make(map[string]bool, len(errors))
	for _, e := range errors {
		common[e.Signature] = isCommon(e.Signature, stats)
	}
	slices.SortStableFunc(errors, func(a, b report.Error) int {
		switch {
		case a.Class != b.Class:
			return cmp.Compare(b.Class, a.Class)
		case common[a.Signature] == common[b.Signature]:
			return 0
		case common[a.Signature]:
			return 1
		}
		return -1
	})
}

// isCommon reports whether every part of the error is in many of the tracker's threads.
func isCommon(signature string, stats *profile.Stats) bool {
	const fewest, oneIn = 25, 300
	many := max(fewest, float64(stats.Threads())/oneIn)
	return !slices.ContainsFunc(profile.Error{Signature: signature}.Pairs(), func(t profile.Term) bool { return stats.Count(t) < many })
}

// maxErrors is how many errors a diagnosis lists.
const maxErrors = 10

// describe returns a diagnosis that holds only what was read. Its lists are
// empty rather than nil, so that its JSON has no nulls.
func (r *reading) describe() *Diagnosis {
	d := &Diagnosis{
		Number: r.Thread.Ref.Number, Kind: r.report.Kind, Environment: r.report.Environment, Truncated: r.report.Truncated,
		Versions: []report.Version{}, Errors: []string{}, Labels: []string{}, LabelScores: []LabelScore{},
	}
	for _, v := range r.report.Versions {
		if v.Role == report.Runs {
			d.Versions = append(d.Versions, v)
		}
	}
	for _, e := range r.report.Errors {
		if e.Class != report.Noise && len(d.Errors) < maxErrors {
			d.Errors = append(d.Errors, e.Text)
		}
	}
	return d
}
