package advice

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"precedent/indexer/report"
	"precedent/kb/playbook"
	"precedent/kb/product"
)

var reader = report.NewReader(product.Builtin())

// post reads a report in the tracker of a product.
func post(product, says, log string) *report.Report {
	if log != "" {
		says += "\n\n```\n" + log + "\n```\n"
	}
	return reader.Read(report.Post{Title: "It fails", Body: says, Repo: "example/" + product}, report.Template{})
}

// outcome says what an entry does about a report.
func outcome(book *playbook.Book, r *report.Report, id string) string {
	hits := Match(book, r)
	switch i := slices.IndexFunc(hits, func(h Hit) bool { return h.Entry.ID == id }); {
	case i < 0:
		return "silent"
	case hits[i].Symptom:
		return "asks"
	case i > 0:
		return "comes after " + hits[0].Entry.ID
	}
	return "diagnoses"
}

type trial struct {
	Entry, Product string
	Reports        []struct{ Want, Says, Log string }
}

func trials(t *testing.T) []trial {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.yaml")
	var all []trial
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var some []trial
		if err := yaml.Unmarshal(data, &some); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all = append(all, some...)
	}
	return all
}

func TestEveryEntryFiresAndHasANearMiss(t *testing.T) {
	outcomes := map[string]map[string]bool{}
	for _, trial := range trials(t) {
		outcomes[trial.Entry] = map[string]bool{}
		for _, r := range trial.Reports {
			outcomes[trial.Entry][r.Want] = true
			read := post(trial.Product, r.Says, r.Log)
			if got := outcome(playbook.Builtin(), read, trial.Entry); got != r.Want {
				t.Errorf("%s on %q: got %q, want %q; the errors are %+v", trial.Entry, r.Says, got, r.Want, read.Errors)
			}
		}
	}
	for _, e := range playbook.Builtin().Entries() {
		if seen := outcomes[e.ID]; len(seen) < 2 || seen["diagnoses"] == e.Symptom {
			t.Errorf("%s needs a report that it fires on and a near miss in testdata; it has %v", e.ID, seen)
		}
	}
}

func TestNoEntryFiresOnAnUnrelatedTracker(t *testing.T) {
	for _, trial := range trials(t) {
		for _, r := range trial.Reports {
			read := post("acme", r.Says, r.Log)
			// A report that gives its version of the product is about it, wherever it is filed.
			if hits := Match(playbook.Builtin(), read); len(hits) > 0 && read.Running(trial.Product) == "" {
				t.Errorf("%s fires on %q", hits[0].Entry.ID, r.Says)
			}
		}
	}
}

func TestConfusableEntriesAreNotBothAsserted(t *testing.T) {
	r := post("k3s", "It fails.", `level=fatal msg="flannel exited: operation not supported"
level=fatal msg="can't initialize iptables table nat: Table does not exist (do you need to insmod?)"`)
	if hits := Match(playbook.Builtin(), r); len(hits) != 1 || hits[0].Symptom {
		t.Errorf("got %+v, want one diagnosis", hits)
	}
}

func TestEvidenceIsTheReportersLine(t *testing.T) {
	const message = `No default routes found in "/proc/net/route"`
	hits := Match(playbook.Builtin(), post("rke2", "Ça ne démarre pas.", "May 01 10:00:00 a rke2[8]: FATA[0000] "+message))
	if len(hits) != 1 || hits[0].Evidence != message || !strings.HasPrefix(hits[0].Wording().Cause, "rke2 needs") {
		t.Errorf("got %+v", hits)
	}
}

func TestConditions(t *testing.T) {
	r := post("k3s", "K3s Version: v1.30.4+k3s1\nOS: Ubuntu 22.04, arm64\n\n**Describe the bug:**\nThe WIDGET jams at night.",
		"level=error msg=\"widget jammed: slot 7 and slot 7\"\nlevel=error msg=\"widget jammed: again\"\nmode: eager")
	for when, want := range map[string]bool{
		`{}`:                       true,
		`{line: [nothing, AGAIN]}`: true,
		`{line: [eager]}`:          false,
		`{all: [{line: [slot]}, {line: [again]}]}`:                false, // no one line has both
		`{line_matches: 'slot \d'}`:                               true,
		`{recurs: '(slot \d)'}`:                                   true,
		`{recurs: '(again)'}`:                                     false,
		`{logged: true, repeats: 2}`:                              true,
		`{repeats: 3}`:                                            false,
		`{text: [eager], says: [at night]}`:                       true,
		`{says: [eager]}`:                                         false,
		`{text_matches: 'mode: (eager|lazy)'}`:                    true,
		`{product: [k3d]}`:                                        false,
		`{environment: {os: [Ubuntu], arch: [arm, arm64]}}`:       true,
		`{environment: {cni: [cilium]}}`:                          false,
		`{version: {product: k3s, from: v1.30, before: v1.30.5}}`: true,
		`{version: {product: k3s, before: v1.30.4}}`:              false,
		`{version: {product: k3d, before: v9.0}}`:                 false,
		`{any: [{text: [lazy]}, {text: [eager]}]}`:                true,
		`{none: [{text: [lazy]}, {text: [eager]}]}`:               false,
	} {
		e := playbook.Entry{
			ID: "jam", Title: "Jam", Products: []string{"k3s"}, Signatures: []string{"Widget Jammed"},
			Wording: playbook.Wording{Cause: "Dust.", Remedy: "Blow."},
		}
		if err := yaml.Unmarshal([]byte(when), &e.When); err != nil {
			t.Fatal(err)
		}
		book, err := playbook.Builtin().Extend([]playbook.Entry{e})
		if err != nil {
			t.Fatal(err)
		}
		if got := outcome(book, r, "jam") == "diagnoses"; got != want {
			t.Errorf("%s holds = %t, want %t", when, got, want)
		}
	}
}

func BenchmarkMatch(b *testing.B) {
	log := strings.Repeat(`time="2024-05-01T10:00:00Z" level=info msg="Applied manifest at /var/lib/manifests/a.yaml"`+"\n", 25)
	for _, product := range []string{"k3s", "acme"} {
		r := post(product, strings.Repeat("The ingress stops answering after a while. ", 15), log)
		b.Run(product, func(b *testing.B) {
			for b.Loop() {
				Match(playbook.Builtin(), r)
			}
		})
	}
}

func TestTheExamplesAreDiagnosed(t *testing.T) {
	for name, id := range map[string]string{
		"report.md":      "vxlan-module-missing",
		"k3d-report.md":  "k3d-conntrack-max",
		"rke2-report.md": "rke2-wrong-join-port",
	} {
		body, err := os.ReadFile(filepath.Join("..", "..", "examples", name))
		if err != nil {
			t.Fatal(err)
		}
		r := reader.Read(report.Post{Body: string(body)}, report.Template{})
		if got := outcome(playbook.Builtin(), r, id); got != "diagnoses" {
			t.Errorf("%s on %s: got %q", id, name, got)
		}
	}
}
