package archive

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"time"

	"precedent/kb"
)

// defaultHost stands in the URLs that a store lacks, since they name the repository.
const defaultHost = "https://github.com/"

// A Writer writes an archive.
type Writer struct {
	lines *json.Encoder
}

// NewWriter returns a Writer that writes each line straight to w.
func NewWriter(w io.Writer) *Writer {
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	return &Writer{lines: lines}
}

// WriteRepo writes all that the store knows of a repository's threads and releases.
func (w *Writer) WriteRepo(ctx context.Context, store *kb.Store, repo kb.Repo) error {
	for t, err := range store.Threads(ctx, repo.ID) {
		if err != nil {
			return err
		}
		if err := w.WriteThread(t); err != nil {
			return err
		}
	}
	releases, err := store.Releases(ctx, repo.ID)
	if err != nil {
		return err
	}
	for _, r := range releases {
		r.URL = cmp.Or(r.URL, defaultHost+repo.Name+"/releases/tag/"+url.PathEscape(r.Tag))
		if err := w.lines.Encode(release(r)); err != nil {
			return fmt.Errorf("writing release %s of %s: %w", r.Tag, repo.Name, err)
		}
	}
	return nil
}

// WriteThread writes one thread.
func (w *Writer) WriteThread(t *kb.Thread) error {
	out := issue{
		ID: t.GitHubID, NodeID: t.NodeID, Number: t.Ref.Number, URL: threadURL(t),
		Title: &t.Title, Body: t.Body, User: userOf(t.Author), Association: t.Author.Association,
		State: "open", StateReason: t.StateReason, Locked: t.Locked,
		CreatedAt: t.CreatedAt, UpdatedAt: t.UpdatedAt, ClosedAt: nullable(t.ClosedAt),
		Milestone: milestone{t.Milestone}, Category: label{t.Category}, Base: base{t.Base},
		Labels: []label{}, Comments: []comment{},
		Ours: ours{OwnLabels: t.OwnLabels, Correction: correction(t.Correction)},
	}
	if t.Closed() {
		out.State = "closed"
	}
	if t.Kind == kb.Pull {
		out.Pull = &pull{MergedAt: nullable(t.MergedAt)}
	}
	for _, name := range t.Labels {
		out.Labels = append(out.Labels, label{name})
	}
	for _, c := range t.Comments {
		out.Comments = append(out.Comments, comment{
			ID: c.GitHubID, NodeID: c.NodeID, URL: c.URL, User: userOf(c.Author), Association: c.Author.Association,
			Body: c.Body, Answer: c.Answer, CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt,
		})
	}
	if err := w.lines.Encode(out); err != nil {
		return fmt.Errorf("writing %s: %w", t.Ref, err)
	}
	return nil
}

func threadURL(t *kb.Thread) string {
	if t.URL != "" {
		return t.URL
	}
	section := map[kb.Kind]string{kb.Pull: "pull", kb.Discussion: "discussions"}[t.Kind]
	return fmt.Sprintf("%s%s/%s/%d", defaultHost, t.Ref.Repo, cmp.Or(section, "issues"), t.Ref.Number)
}

func userOf(p kb.Person) user {
	u := user{Login: cmp.Or(p.Login, ghost), Type: "User"}
	if p.Bot {
		u.Type = "Bot"
	}
	return u
}

func nullable(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}
