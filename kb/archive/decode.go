package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"precedent/kb"
)

// A Record is one line of an archive: a thread or a release.
type Record struct {
	Repo    string // owner/name
	Thread  *kb.Thread
	Release *kb.Release
}

// Decode reads one thread or release.
func Decode(line []byte) (Record, error) {
	var in struct {
		issue
		Tag string `json:"tag_name"`
	}
	if err := unmarshal(line, &in); err != nil {
		return Record{}, err
	}
	if in.Tag != "" {
		return decodeRelease(line)
	}
	t, err := in.thread()
	if err != nil {
		return Record{}, err
	}
	return Record{Repo: t.Ref.Repo, Thread: t}, nil
}

func decodeRelease(line []byte) (Record, error) {
	var in release
	if err := unmarshal(line, &in); err != nil {
		return Record{}, err
	}
	repo, _, err := splitURL(in.URL)
	return Record{Repo: repo, Release: (*kb.Release)(&in)}, err
}

// maxValues holds the 2,500 comments that GitHub allows, with all their fields. An
// empty comment takes three bytes of a line, and a hundred times that of memory.
const maxValues = 250_000

// tooManyValues counts the commas outside strings, if there could be too many.
func tooManyValues(line []byte) bool {
	if bytes.Count(line, []byte(",")) <= maxValues {
		return false
	}
	values, quoted := 0, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == ',' && !quoted:
			values++
		}
	}
	return values > maxValues
}

// unmarshal is json.Unmarshal with errors that speak of the line, not of Go.
func unmarshal[T any](line []byte, into *T) error {
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) {
		return errors.New("not a JSON object: an archive has one issue on each line")
	}
	if tooManyValues(line) {
		return fmt.Errorf("the line has more than the limit of %d values", maxValues)
	}
	err := json.Unmarshal(line, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", strings.TrimPrefix(wrong.Field, "issue."), wrong.Value)
	}
	if wrong, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("%.40q is not a time like 2024-03-01T12:00:00Z", wrong.Value)
	}
	if wrong, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("bad JSON at byte %d: %w", wrong.Offset, err)
	}
	return err
}

// splitURL returns the repository of an html_url, and the rest of its path.
func splitURL(address string) (repo, rest string, err error) {
	if address == "" {
		return "", "", errors.New("html_url is missing, and it names the repository")
	}
	if u, err := url.Parse(address); err == nil && (u.Scheme == "https" || u.Scheme == "http") {
		if parts := strings.SplitN(u.EscapedPath(), "/", 4); len(parts) == 4 && parts[1] != "" && parts[2] != "" {
			return parts[1] + "/" + parts[2], parts[3], nil
		}
	}
	return "", "", fmt.Errorf("html_url %.80q is not like https://github.com/owner/name/issues/1", address)
}

func (in *issue) thread() (*kb.Thread, error) {
	repo, rest, err := splitURL(in.URL)
	if err != nil {
		return nil, err
	}
	section, digits, _ := strings.Cut(rest, "/")
	if number, err := strconv.Atoi(digits); err == nil && in.Number == 0 {
		in.Number = number
	}
	if in.Number <= 0 {
		return nil, errors.New("number is missing or not positive")
	}
	if in.Title == nil {
		return nil, errors.New("title is missing")
	}
	t := &kb.Thread{
		Ref: kb.Ref{Repo: repo, Number: in.Number}, Kind: in.kind(section),
		GitHubID: in.ID, NodeID: in.NodeID, URL: in.URL,
		Title: *in.Title, Body: in.Body, Author: in.User.person(in.Association),
		OwnLabels: in.Ours.OwnLabels, Correction: kb.Correction(in.Ours.Correction),
		Milestone: in.Milestone.Title, Category: in.Category.Name, Base: in.Base.Ref, Locked: in.Locked,
		CreatedAt: in.CreatedAt, UpdatedAt: in.UpdatedAt, MergedAt: in.MergedAt, StateReason: in.StateReason,
	}
	if in.Pull != nil && in.Pull.MergedAt != nil {
		t.MergedAt = *in.Pull.MergedAt
	}
	for _, l := range in.Labels {
		t.Labels = append(t.Labels, l.Name)
	}
	for _, c := range in.Comments {
		t.Comments = append(t.Comments, kb.Comment{
			GitHubID: c.ID, NodeID: c.NodeID, URL: c.URL, Author: c.User.person(c.Association),
			Body: c.Body, Answer: c.Answer, CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt,
		})
	}
	t.ClosedAt, err = in.closedAt(t)
	return t, err
}

func (in *issue) kind(section string) kb.Kind {
	switch {
	case in.Pull != nil || section == "pull":
		return kb.Pull
	case section == "discussions":
		return kb.Discussion
	default:
		return kb.Issue
	}
}

// closedAt believes the state over closed_at: old data may lack the time, and a
// reopened issue may keep it.
func (in *issue) closedAt(t *kb.Thread) (time.Time, error) {
	switch {
	case strings.EqualFold(in.State, "open"):
		return time.Time{}, nil
	case in.ClosedAt != nil && !in.ClosedAt.IsZero():
		return *in.ClosedAt, nil
	case in.State == "":
		return time.Time{}, nil
	}
	last := t.CreatedAt
	if n := len(t.Comments); n > 0 {
		last = t.Comments[n-1].CreatedAt
	}
	if at := cmp.Or(t.MergedAt, t.UpdatedAt, last); !at.IsZero() {
		return at, nil
	}
	return time.Time{}, errors.New("it is closed, but has no closed_at, updated_at or created_at")
}

func (u user) person(association string) kb.Person {
	if u.Login == ghost {
		u.Login = ""
	}
	return kb.Person{Login: u.Login, Bot: u.Type == "Bot" || strings.HasSuffix(u.Login, "[bot]"), Association: association}
}
