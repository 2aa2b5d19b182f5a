// Package archive reads and writes trackers as JSON Lines.
//
// A line is an issue as GitHub's REST API returns it, with its comments in
// comment_data, or a release as that API returns it. docs/data.md describes the
// few fields that are added for discussions and corrections.
package archive

import (
	"encoding/json"
	"time"
)

// issue is the form of a thread.
type issue struct {
	ID          int64      `json:"id,omitzero"`
	NodeID      string     `json:"node_id,omitzero"`
	Number      int        `json:"number"`
	URL         string     `json:"html_url"`
	Title       *string    `json:"title"`
	Body        string     `json:"body"`
	User        user       `json:"user"`
	Association string     `json:"author_association,omitzero"`
	State       string     `json:"state"`
	StateReason string     `json:"state_reason,omitzero"`
	Locked      bool       `json:"locked,omitzero"`
	CreatedAt   time.Time  `json:"created_at"`
	UpdatedAt   time.Time  `json:"updated_at,omitzero"`
	ClosedAt    *time.Time `json:"closed_at"`
	Labels      []label    `json:"labels"`
	Milestone   milestone  `json:"milestone,omitzero"`
	Category    label      `json:"category,omitzero"`
	Pull        *pull      `json:"pull_request,omitzero"`
	MergedAt    time.Time  `json:"merged_at,omitzero"` // where the pulls endpoint has it
	Base        base       `json:"base,omitzero"`
	Comments    []comment  `json:"comment_data"`
	Ours        ours       `json:"precedent,omitzero"`
}

type user struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

type label struct {
	Name string `json:"name"`
}

// UnmarshalJSON takes a bare name too, as GitHub's description of an issue does.
func (l *label) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.Name)
	}
	type object label
	return json.Unmarshal(data, (*object)(l))
}

type milestone struct {
	Title string `json:"title"`
}

type pull struct {
	MergedAt *time.Time `json:"merged_at"`
}

type base struct {
	Ref string `json:"ref"`
}

type comment struct {
	ID          int64     `json:"id,omitzero"`
	NodeID      string    `json:"node_id,omitzero"`
	URL         string    `json:"html_url,omitzero"`
	User        user      `json:"user"`
	Association string    `json:"author_association,omitzero"`
	Body        string    `json:"body"`
	Answer      bool      `json:"is_answer,omitzero"`
	CreatedAt   time.Time `json:"created_at"`
	UpdatedAt   time.Time `json:"updated_at,omitzero"`
}

// ours is what Precedent knows of a thread and GitHub does not.
type ours struct {
	OwnLabels  []string   `json:"own_labels,omitzero"`
	Correction correction `json:"correction,omitzero"`
}

type correction struct {
	Resolution string    `json:"resolution,omitzero"`
	URL        string    `json:"url,omitzero"`
	Hidden     bool      `json:"hidden,omitzero"`
	By         string    `json:"by,omitzero"`
	At         time.Time `json:"at,omitzero"`
}

// release is the form of a release. Only it has a tag_name.
type release struct {
	Tag         string    `json:"tag_name"`
	Name        string    `json:"name,omitzero"`
	Body        string    `json:"body"`
	URL         string    `json:"html_url"`
	Prerelease  bool      `json:"prerelease"`
	PublishedAt time.Time `json:"published_at"`
}

// ghost is the login that GitHub shows for every deleted account.
const ghost = "ghost"
