package githubtest

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"precedent/kb"
)

func needOctokit(t *testing.T) {
	t.Helper()
	if !haveOctokit(t) {
		t.Skipf("%s is not set", octokitVariable)
	}
}

// complaints collects what would have failed a test.
type complaints struct {
	testing.TB

	mu   sync.Mutex
	text string
}

func (c *complaints) Errorf(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text += fmt.Sprintf(format, args...)
}

func TestBadRequestsFailTheTest(t *testing.T) {
	needOctokit(t)
	const query = `{"query": "{ repository(owner: \"acme\", name: \"widgets\") { %s } }"}`
	for _, c := range []struct{ method, path, body, want string }{
		{"GET", widgets + "/issues?colour=red", "", `no parameter "colour"`},
		{"GET", widgets + "/issues?state=any", "", `parameter "state"`},
		{"POST", widgets + "/issues/1/comments", `{"text": "Hello"}`, `"body" is missing`},
		{"PUT", widgets + "/issues/1/labels", "", "does not serve"},
		{"POST", graphQLPath, fmt.Sprintf(query, "colour"), `Cannot query field "colour"`},
		{"POST", graphQLPath, fmt.Sprintf(query, "discussions { totalCount }"), "needs `first`"},
	} {
		heard := &complaints{TB: t}
		s := New(heard)
		ask(t, s, s.PersonalToken(s.Repo("acme/widgets").owner()), c.method, c.path, c.body)
		heard.mu.Lock()
		if !strings.Contains(heard.text, c.want) {
			t.Errorf("%s %s %s drew %q, want %q", c.method, c.path, c.body, heard.text, c.want)
		}
		heard.mu.Unlock()
	}
}

func TestBadRepliesAreCaught(t *testing.T) {
	needOctokit(t)
	s := New(t)
	c := &call{Server: s, req: httptest.NewRequest(http.MethodGet, "/api/v3/user", nil), header: http.Header{"Content-Type": {"application/json"}}}
	if c.find(); s.contract.checkREST(c, http.StatusOK, []byte(`{"login": "ann"}`)) == nil {
		t.Error("a user with only a login passed")
	}
	discussion := s.contract.graphQL.Types["Discussion"]
	for field, value := range map[string]any{"title": nil, "stateReason": "COMPLETED", "locked": "no", "labels": []object{}} {
		if s.contract.fits(discussion.Fields.ForName(field).Type, value) {
			t.Errorf("%s passed as %#v", field, value)
		}
	}
}

func TestExamples(t *testing.T) {
	if !slices.ContainsFunc(Examples(t), func(w Webhook) bool { return w.Event == "discussion" && w.Action == "answered" }) {
		t.Error("there is no example of an answered discussion")
	}
}

// doEverything does each act that sends a webhook.
func doEverything(s *Server) {
	repo, other := s.Repo("acme/widgets"), s.Repo("acme/gadgets")
	in := s.Install(repo)
	in.Add(other)
	pull := repo.OpenPull("max", "main", "Fix it", "")
	for _, thread := range []*Thread{repo.Open("ann", "It stops", "At start."), repo.Discuss("ann", Questions, "How?", "Tell me."), pull} {
		thread.Edit("It halts", "At the end.")
		thread.Label("max", "bug")
		thread.Unlabel("max", "bug")
		comment := thread.Comment("bob", "Same here.")
		comment.Edit("bob", "Not the same.")
		if thread.isDiscussion() {
			comment.Reply("ann", "Thanks.")
			comment.Accept("ann")
		}
		comment.Delete("bob")
		thread.Lock("max")
		thread.Unlock("max")
		thread.Close("max", "completed")
		thread.Reopen("max")
		if thread != pull {
			thread.Delete("max")
		}
	}
	pull.Merge("max")
	repo.Open("ann", "Misplaced", "").Transfer("max", other)
	repo.Open("ann", "A question", "").Convert("max", Questions)
	repo.Push("README.md", "Widgets")
	repo.PushRemoval("README.md")
	repo.Publish(kb.Release{Tag: "v1.0.0"})
	repo.Publish(kb.Release{Tag: "v1.0.0", Body: "Notes"})
	repo.DeleteRelease("v1.0.0")
	repo.Rename("acme/sprockets")
	repo.MakePrivate()
	repo.MakePublic()
	repo.Archive()
	s.Install(s.Repo("other/things"))
	repo.Rename("other/sprockets")
	repo.Delete()
	in.Remove(other)
	in.Accept("issues", "read")
	in.Suspend()
	in.Unsuspend()
	in.Uninstall()
	s.Revoke("ann")
}

func TestWebhooksFitTheirDescription(t *testing.T) {
	needOctokit(t)
	var description any
	compiler := jsonschema.NewCompiler()
	if err := decodeOctokit("openapi-webhooks/generated/api.github.com.json", &description); err != nil {
		t.Fatal(err)
	}
	if err := compiler.AddResource("webhooks.json", description); err != nil {
		t.Fatal(err)
	}
	s := New(t)
	for _, w := range s.Hold(func() { doEverything(s) }) {
		name := strings.ReplaceAll(strings.TrimSuffix(w.Event+"-"+w.Action, "-"), "_", "-")
		schema, err := compiler.Compile("webhooks.json#/components/schemas/webhook-" + name)
		if err != nil {
			t.Fatal(err)
		}
		payload, err := jsonschema.UnmarshalJSON(bytes.NewReader(w.Payload))
		if err == nil {
			err = schema.Validate(payload)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
