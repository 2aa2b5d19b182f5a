package playbook

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"precedent/kb/product"
)

func TestBuiltinEntriesFitTheirProducts(t *testing.T) {
	for _, e := range Builtin().Entries() {
		if !e.Symptom && (len(e.Sources) == 0 || e.Check == "") {
			t.Errorf("%s diagnoses without a source or a way to confirm", e.ID)
		}
		for _, name := range e.Products {
			if _, ok := product.Builtin().Lookup(name); !ok {
				t.Errorf("%s applies to %q, which is not a product", e.ID, name)
			}
			// These two run k3s, and have no paths or services of their own.
			words := fmt.Sprint(e.WordingFor(name))
			for _, wrong := range []string{"rancher/k3d", "rancher/hetzner-k3s", ".hetzner-k3s", "{product}"} {
				if strings.Contains(words, wrong) {
					t.Errorf("%s tells a user of %s about %q", e.ID, name, wrong)
				}
			}
		}
	}
}

const minimal = "id: disk-full\ntitle: Full\nproducts: [acme]\nsignatures: [no space left]\ncause: It is full.\nremedy: Empty it.\n"

func extend(document string) (*Book, error) {
	decoder := yaml.NewDecoder(strings.NewReader(document))
	decoder.KnownFields(true)
	var e Entry
	if err := decoder.Decode(&e); err != nil {
		return nil, err
	}
	return Builtin().Extend([]Entry{e})
}

func TestExtendReplacesByIDAndLeavesTheOriginal(t *testing.T) {
	book, err := extend(strings.Replace(minimal, "disk-full", "inotify-limit", 1))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := len(book.Entries()), len(Builtin().Entries()); got != want || book.Entries()[0].Title != "Full" {
		t.Errorf("got %d entries starting with %q, want %d starting with the new one", got, book.Entries()[0].Title, want)
	}
	if slices.ContainsFunc(Builtin().Entries(), func(e Entry) bool { return e.Title == "Full" }) {
		t.Error("Extend changed the built-in book")
	}
	if _, err := book.Extend(slices.Repeat(book.Entries()[:1], 2)); err == nil {
		t.Error("two entries with one id were accepted")
	}
}

func TestBadEntriesNameTheirFault(t *testing.T) {
	without := func(line string) string { return strings.Replace(minimal, line, "", 1) }
	for document, want := range map[string]string{
		without("id: disk-full\n"):                    "the id must",
		without("title: Full\n"):                      "needs a title",
		without("acme"):                               "needs the products",
		without("no space left"):                      "at least one signature",
		without("no space "):                          "at least 8 characters",
		without("remedy: Empty it.\n"):                "a cause and a remedy",
		minimal + "symptom: true":                     "something to ask",
		minimal + "ask: [{command: df}]":              "needs its what",
		minimal + "for: {other: {cause: x}}":          "not one of its products",
		minimal + "fixed_in: [soon]":                  "not a version",
		minimal + "sources: ['javascript:x']":         "not a web address",
		minimal + "confusable_with: [nothing]":        "not an entry",
		minimal + "when: {line_matches: '('}":         "missing closing )",
		minimal + "when: {recurs: abc}":               "needs a group",
		minimal + "when: {repeats: -1}":               "negative",
		minimal + "when: {none: [{text: ['']}]}":      "empty fragment",
		minimal + "when: {environment: {gpu: [a]}}":   "gpu",
		minimal + "sure_when: {version: {from: 1.2}}": "sure_when: a version range needs its product",
		minimal + "when: " + strings.Repeat("{all: [", 10) + strings.Repeat("]}", 10): "nest",
	} {
		if _, err := extend(document); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want an error about %q", document, err, want)
		}
	}
}

func TestEntriesSurviveJSON(t *testing.T) {
	first, err := json.Marshal(Builtin().Entries())
	if err != nil {
		t.Fatal(err)
	}
	var entries []Entry
	if err := json.Unmarshal(first, &entries); err != nil {
		t.Fatal(err)
	}
	if second, _ := json.Marshal(entries); string(second) != string(first) || !strings.Contains(string(first), `"recurs":"expect`) {
		t.Error("the entries changed on their way through JSON")
	}
}

func TestWarnings(t *testing.T) {
	for advice, want := range map[string]string{
		"Run `/usr/local/bin/k3s-agent-uninstall.sh` and install again":         "Uninstalling",
		"sudo rm  -rf \\\n  /var/lib/rancher/k3s":                               "Uninstalling",
		"I deleted the server/tls directory":                                    "identity",
		"k3d cluster delete demo":                                               "Deleting a cluster",
		"k3s server --cluster-reset":                                            "drops every other",
		"etcdctl --endpoints x member remove 1":                                 "membership",
		"kubectl delete node a":                                                 "membership",
		"DELETE FROM kine WHERE id < 5;":                                        "database by hand",
		"k3s certificate rotate-ca":                                             "lock nodes",
		"docker system prune -a":                                                "Pruning",
		"kubectl -n shop delete pvc data":                                       "what they hold",
		"rm -rf ~/.cache/acme":                                                  "for good",
		"rke2-killall.sh":                                                       "every container",
		"sudo iptables -t nat -F":                                               "every rule",
		"systemctl disable --now firewalld":                                     "every port",
		"setenforce 0":                                                          "SELinux",
		`"insecure_skip_verify": true`:                                          "impersonate",
		`--write-kubeconfig-mode "0644"`:                                        "administrator",
		"chmod 777 /var/run/docker.sock":                                        "root",
		"kubectl taint nodes a node.cloudprovider.kubernetes.io/uninitialized-": "hides the fault",

		"k3s certificate rotate":                         "",
		"Confirm that /var/lib/rancher is on an SSD":     "",
		"Never run k3d cluster delete for this":          "",
		"kubectl delete pod a. The node will start anew": "",
		"iptables -S | grep REJECT":                      "",
	} {
		got := Warnings(advice)
		if want == "" && len(got) > 0 || want != "" && (len(got) == 0 || !strings.Contains(got[0], want)) {
			t.Errorf("Warnings(%q) = %q, want %q", advice, got, want)
		}
	}
}
