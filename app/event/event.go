// Package event turns a webhook into the job that it calls for. A job holds
// identifiers and none of the payload's text: it fetches what it is about as that
// now is, so that events may come in any order and any number of times.
package event

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"precedent/app/queue"
	"precedent/kb"
)

// A Thread job brings an issue, a pull request or a discussion up to date, and
// does whatever that then calls for.
type Thread struct {
	queue.Origin
	Of     kb.Kind   `json:"of"`
	Number int       `json:"number"`
	At     time.Time `json:"at"` // when it was asked for

	// The rest is what the thread as it now is cannot tell.
	Opened    bool   `json:"opened,omitempty"`     // while the App was installed
	DeletedOf string `json:"deleted_of,omitempty"` // the author of a comment that was deleted
	Unlabeled string `json:"unlabeled,omitempty"`  // the label that was removed
	Sender    string `json:"sender,omitempty"`
}

// An Installation job brings an installation and its repositories up to date.
type Installation struct{ queue.Origin }

// A Settings job reads a repository's configuration again.
type Settings struct {
	queue.Origin
	Inherited bool `json:"inherited,omitempty"` // the push was to its owner's .github repository
}

// A Release job brings a repository's releases up to date.
type Release struct {
	queue.Origin
	Tag string `json:"tag"`
}

// Kind implements [queue.Job].
func (Thread) Kind() string { return "thread" }

// Kind implements [queue.Job].
func (Installation) Kind() string { return "installation" }

// Kind implements [queue.Job].
func (Settings) Kind() string { return "settings" }

// Kind implements [queue.Job].
func (Release) Kind() string { return "release" }

// subscribed are the events that the App must ask for.
var subscribed = map[string]func(*payload) queue.Job{
	"issues":             issues,
	"issue_comment":      issueComment,
	"discussion":         discussion,
	"discussion_comment": discussionComment,
	"pull_request":       pullRequest,
	"release":            release,
	"push":               push,
	"repository":         repository,
}

// unasked are sent to every App, and make a manifest that lists them invalid.
var unasked = map[string]func(*payload) queue.Job{
	"installation":              installation,
	"installation_repositories": installation,
}

// Subscriptions returns the names of the events that the App must ask for.
func Subscriptions() []string { return slices.Sorted(maps.Keys(subscribed)) }

// A payload is the few fields of a webhook that are read. go-github's types would
// decode all of it, and fail on an answered discussion.
type payload struct {
	delivery string

	Action       string
	Installation struct{ ID int64 }
	Repository   struct {
		ID            int64
		DefaultBranch string `json:"default_branch"`
	}
	Sender account

	Issue struct {
		Number      int
		PullRequest *struct{} `json:"pull_request"`
	}
	Discussion struct {
		Number int
		State  string
	}
	PullRequest struct{ Number int } `json:"pull_request"`
	Comment     struct{ User account }
	Label       struct{ Name string }
	Release     struct {
		Tag string `json:"tag_name"`
	}
	Changes struct {
		OldIssue *struct{} `json:"old_issue"`
	}

	Ref     string
	Forced  bool
	Commits []struct{ Added, Modified, Removed []string }
}

type account struct{ Login string }

// ErrMalformed is returned for a webhook that GitHub cannot have sent.
var ErrMalformed = errors.New("malformed webhook")

const maxDeliveryID = 100

// Parse returns the job for a webhook, or nil if it calls for none.
func Parse(name, delivery string, body []byte) (queue.Job, error) {
	toJob := subscribed[name]
	if toJob == nil {
		if toJob = unasked[name]; toJob == nil {
			return nil, nil
		}
	}
	if delivery == "" || len(delivery) > maxDeliveryID || strings.ContainsFunc(delivery, notPrintableASCII) {
		return nil, fmt.Errorf("%w: it has no usable delivery id", ErrMalformed)
	}
	p := payload{delivery: delivery}
	if err := json.Unmarshal(body, &p); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	// PostgreSQL would refuse the job, and with it those committed alongside.
	if strings.ContainsRune(p.Sender.Login+p.Comment.User.Login+p.Label.Name+p.Release.Tag, 0) {
		return nil, fmt.Errorf("%w: a name holds a NUL", ErrMalformed)
	}
	if p.Installation.ID == 0 {
		return nil, nil // from a repository's own webhook: there is no token to act with
	}
	job := toJob(&p)
	if t, ok := job.(Thread); ok && (t.Number <= 0 || t.Repo == 0) {
		return nil, fmt.Errorf("%w: it names no thread", ErrMalformed)
	}
	return job, nil
}

func notPrintableASCII(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }

func (p *payload) origin() queue.Origin {
	return queue.Origin{Delivery: p.delivery, Installation: p.Installation.ID, Repo: p.Repository.ID}
}

func (p *payload) is(actions ...string) bool { return slices.Contains(actions, p.Action) }

// thread returns the job for an event about a thread itself.
func (p *payload) thread(kind kb.Kind, number int) Thread {
	job := Thread{Origin: p.origin(), Of: kind, Number: number, At: time.Now(), Sender: p.Sender.Login}
	if p.is("unlabeled") {
		job.Unlabeled = p.Label.Name
	}
	return job
}

// comment returns the job for an event about one of a thread's comments.
func (p *payload) comment(kind kb.Kind, number int) Thread {
	job := p.thread(kind, number)
	if p.is("deleted") {
		job.DeletedOf = cmp.Or(p.Comment.User.Login, "ghost")
	}
	return job
}
