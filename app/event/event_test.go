package event_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/app/event"
	"precedent/app/queue"
	"precedent/kb"
)

func payload(fields string) []byte {
	return fmt.Appendf(nil, `{"installation": {"id": 1}, "repository": {"id": 2, "default_branch": "main"}, %s}`, fields)
}

func TestEachEventNamesItsJob(t *testing.T) {
	origin := queue.Origin{Delivery: "d", Installation: 1, Repo: 2}
	const issue = `"issue": {"number": 3, "body": "hunter2"}`
	for _, test := range []struct {
		name, fields string
		want         queue.Job
	}{
		{"issues", `"action": "opened", ` + issue, event.Thread{Origin: origin, Of: kb.Issue, Number: 3, Opened: true}},
		{"issues", `"action": "opened", "changes": {"old_issue": {"number": 9}}, ` + issue, event.Thread{Origin: origin, Of: kb.Issue, Number: 3}},
		{"issues", `"action": "unlabeled", "label": {"name": "c#"}, ` + issue, event.Thread{Origin: origin, Of: kb.Issue, Number: 3, Unlabeled: "c#"}},
		{"issues", `"action": "not_invented_yet", ` + issue, event.Thread{Origin: origin, Of: kb.Issue, Number: 3}},
		{"issues", `"action": "assigned", ` + issue, nil},
		{
			"issue_comment", `"action": "deleted", "issue": {"number": 3, "pull_request": {}}, "comment": {"user": {"login": "ann"}, "body": "hunter2"}`,
			event.Thread{Origin: origin, Of: kb.Pull, Number: 3, DeletedOf: "ann"},
		},
		{"discussion", `"action": "created", "discussion": {"number": 3, "state": "open"}`, event.Thread{Origin: origin, Of: kb.Discussion, Number: 3, Opened: true}},
		{"discussion", `"action": "created", "discussion": {"number": 3, "state": "converting"}`, event.Thread{Origin: origin, Of: kb.Discussion, Number: 3}},
		{"pull_request", `"action": "synchronize", "pull_request": {"number": 3}`, nil},
		{"push", `"ref": "refs/heads/main", "commits": [{"removed": [".github/precedent.yml"]}]`, event.Settings{Origin: origin}},
		{"push", `"ref": "refs/heads/main", "forced": true, "commits": [{"added": ["main.go"]}]`, event.Settings{Origin: origin}},
		{"push", `"ref": "refs/heads/main", "commits": [{"added": ["main.go"]}]`, nil},
		{"push", `"ref": "refs/heads/try", "commits": [{"added": [".github/precedent.yml"]}]`, nil},
		{"repository", `"action": "privatized"`, event.Installation{Origin: queue.Origin{Delivery: "d", Installation: 1}}},
		{"star", `"action": "created"`, nil},
	} {
		job, err := event.Parse(test.name, "d", payload(test.fields))
		if diff := cmp.Diff(test.want, job, cmpopts.IgnoreFields(event.Thread{}, "At")); diff != "" || err != nil {
			t.Errorf("%s %s: %v (-want +got):\n%s", test.name, test.fields, err, diff)
		}
		if stored, _ := json.Marshal(job); strings.Contains(string(stored), "hunter2") {
			t.Errorf("the job holds the payload's text: %s", stored)
		}
	}
}

func TestWhatGitHubCannotHaveSentIsRefused(t *testing.T) {
	good := string(payload(`"issue": {"number": 3}`))
	for name, test := range map[string]struct{ delivery, body string }{
		"no id":       {"", good},
		"a long id":   {strings.Repeat("a", 101), good},
		"a binary id": {"a\xff", good},
		"not JSON":    {"d", "payload="},
		"cut short":   {"d", good[:len(good)-1]},
		"no number":   {"d", string(payload(`"action": "opened"`))},
		"a NUL":       {"d", string(payload(`"issue": {"number": 3}, "sender": {"login": "a\u0000"}`))},
	} {
		if _, err := event.Parse("issues", test.delivery, []byte(test.body)); !errors.Is(err, event.ErrMalformed) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"action":"created","installation":{"id":1},"repository":{"id":2},"issue":{"number":3},"commits":[{"added":[".github/a"]}]}`))
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, name := range append(event.Subscriptions(), "installation", "installation_repositories") {
			if _, err := event.Parse(name, "delivery", payload); err != nil && !errors.Is(err, event.ErrMalformed) {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}
