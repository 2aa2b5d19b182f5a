package githubtest

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/vektah/gqlparser/v2/ast"
)

// octokitVariable names the directory where npm has installed GitHub's
// descriptions of its API; see docs/sync.md.
const octokitVariable = "PRECEDENT_TEST_OCTOKIT"

// A contract is GitHub's own description of its API. A nil one accepts anything.
type contract struct {
	rest    *openapi3.T
	graphQL *ast.Schema
}

var sharedContract = sync.OnceValues(func() (*contract, error) {
	rest, restErr := loadOpenAPI()
	graphQL, graphQLErr := loadSchema()
	return &contract{rest, graphQL}, errors.Join(restErr, graphQLErr)
})

// haveOctokit reports whether the descriptions are installed, as they must be in CI.
func haveOctokit(t T) bool {
	t.Helper()
	have := os.Getenv(octokitVariable) != ""
	if !have && os.Getenv("CI") == "true" {
		t.Fatalf("%s must be set in CI", octokitVariable)
	}
	return have
}

func loadContract(t T) *contract {
	t.Helper()
	if !haveOctokit(t) {
		return nil
	}
	c, err := sharedContract()
	if err != nil {
		t.Fatalf("loading GitHub's descriptions from %s: %v", octokitVariable, err)
	}
	return c
}

func readOctokit(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(os.Getenv(octokitVariable), "node_modules", "@octokit", name))
}

func decodeOctokit(name string, into any) error {
	data, err := readOctokit(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// Examples returns GitHub's example payloads of every event. It skips the test
// when they are not installed.
func Examples(t testing.TB) []Webhook {
	t.Helper()
	if !haveOctokit(t) {
		t.Skipf("%s is not set", octokitVariable)
	}
	var events []struct {
		Name     string
		Examples []json.RawMessage
	}
	if err := decodeOctokit("webhooks-examples/api.github.com/index.json", &events); err != nil {
		t.Fatal(err)
	}
	var examples []Webhook
	for _, event := range events {
		for _, payload := range event.Examples {
			var head struct{ Action string }
			if err := json.Unmarshal(payload, &head); err != nil {
				t.Fatal(err)
			}
			examples = append(examples, Webhook{GUID: newGUID(), Event: event.Name, Action: head.Action, Payload: payload})
		}
	}
	return examples
}
