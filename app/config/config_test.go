package config_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"precedent/app/config"
	"precedent/kb"
)

func load(file string) (*config.Config, error) {
	text, err := config.Read(strings.NewReader(file))
	if err != nil {
		return nil, err
	}
	return config.Parse(text)
}

func example(t testing.TB) string {
	t.Helper()
	file, err := os.ReadFile("../../examples/precedent.yml")
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func TestAFileWithNoSettingsGivesTheDefaults(t *testing.T) {
	for _, file := range []string{"", "\n\n", "# nothing yet\n", "---\n", "labels:\n", "{}"} {
		if c, err := load(file); err != nil || !reflect.DeepEqual(c, &config.Config{Mode: config.Comment}) {
			t.Errorf("%q gives %+v, %v", file, c, err)
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := example(t)
	want, err := load(clean)
	if err != nil || want.Mode != config.Review || len(want.Playbook) != 1 {
		t.Fatalf("the example gives %+v, %v", want, err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, file := range map[string]string{
		"BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": utf16,
		"no final newline": strings.TrimSpace(clean), "document markers": "---\n" + clean + "---\n",
	} {
		if have, err := load(file); err != nil || !reflect.DeepEqual(have, want) {
			t.Errorf("%s gives %+v, %v", name, have, err)
		}
	}
}

// The built-in entries are full of patterns about tokens and passwords.
func TestMaskingLeavesOrdinaryFilesAlone(t *testing.T) {
	files, err := filepath.Glob("../../kb/playbook/entries/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, name := range append(files, "../../kb/product/products.yaml", "../../examples/precedent.yml") {
		file, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		text, err := config.Read(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(text) {
			if !bytes.Contains(file, []byte(line)) {
				t.Errorf("%s now has %s", name, line)
			}
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for _, test := range []struct {
		file string
		line int
		says string
	}{
		{"mode: off\nlables: {}", 2, `unknown key "lables"`},
		{"\nmode: shadw", 2, `"shadw" is not one of`},
		{"mode: off\nmode: comment", 2, "already defined"},
		{"mode: [off]", 1, "a single value"},
		{"labels:\n  deny: bug", 2, "expected a list"},
		{"labels:\n\tdeny: [bug]", 2, "not tabs"},
		{"labels:\n  deny:\n  - bug\n  - 'a['", 4, "not a valid glob"},
		{"labels:\n  on_ask: ['']", 2, "empty"},
		{"ignore:\n  titles:\n  - ok\n  - '(a'", 4, "missing closing )"},
		{"ignore:\n  titles: ['a|']", 2, "every report"},
		{"sources:\n- a/b\n- https://github.com/a/b", 3, "owner/name"},
		{"sources: [a/..]", 1, "owner/name"},
		{"sources: [" + strings.Repeat("a/b,", 11) + "]", 1, "at most 10"},
		{"noise:\n- long enough\n- e", 3, "too much"},
		{"products:\n- name: fine\n- name: Loud", 3, "lower-case"},
		{"mode: off\nplaybook:\n- id: x\n  products: [k3s]", 3, "signature"},
		{"playbook:\n- id: x\n  when:\n    line_matches: '[a'", 4, "missing closing ]"},
		{"mode: off\n---\nmode: comment", 2, "second document"},
		{"---\n---\nmode: off", 2, "second document"},
		{"mode: a: b", 1, "not allowed"},
		{"mode:\u00a0off\nnoise: []", 2, "line 1 has a non-breaking space"},
		{"- mode", 1, "keys and values"},
		{strings.Repeat("#", config.MaxSize+1), 0, "larger than 256 KiB"},
	} {
		_, err := load(test.file)
		mistake, ok := errors.AsType[*config.Error](err)
		if !ok || mistake.Line != test.line || !strings.Contains(mistake.Message, test.says) {
			t.Errorf("%.60q: got %v, want line %d: …%s…", test.file, err, test.line, test.says)
		}
	}
}

func TestIgnoreRules(t *testing.T) {
	c, err := load(example(t))
	if err != nil {
		t.Fatal(err)
	}
	for want, thread := range map[string]kb.Thread{
		"author": {Author: kb.Person{Login: "Release-Robot"}},
		"label":  {Labels: []string{"bug", "Internal"}},
		"title":  {Title: "[qa] check the upgrade"},
		"":       {Title: "It fails in [QA]", Labels: []string{"internal-api"}},
	} {
		if have := c.Ignore.Match(&thread); have != want {
			t.Errorf("%+v is ignored for %q, want %q", thread, have, want)
		}
	}
}

func TestStaleExempt(t *testing.T) {
	for file, want := range map[string][]string{
		"exemptLabels: [pinned, security]\nissues:\n  exemptLabels: [confirmed]": {"confirmed", "pinned", "security"},
		`
on: {schedule: [{cron: "0 0 * * *"}]}
jobs:
  odd: {steps: 7}
  tidy:
    steps:
      - run: echo
      - {uses: other/action@v1, with: {exempt-issue-labels: no}}
      - uses: actions/stale@v9
        with:
          days-before-stale: 30
          exempt-issue-labels: >-
            kind/bug, help wanted,
            kind/bug,`: {"help wanted", "kind/bug"},
		"{{ not yaml": nil,
	} {
		if have := config.StaleExempt([]byte(file)); !slices.Equal(have, want) {
			t.Errorf("%q exempts %q, want %q", file, have, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(example(f))
	f.Add("a: &a [*a]\nignore: {titles: [~]}")
	f.Fuzz(func(t *testing.T, file string) {
		config.StaleExempt([]byte(file))
		c, err := load(file)
		if _, ok := errors.AsType[*config.Error](err); err != nil && !ok {
			t.Errorf("%v is not a config.Error", err)
		}
		if err == nil {
			c.Ignore.Match(&kb.Thread{Title: "a title"})
		}
	})
}
