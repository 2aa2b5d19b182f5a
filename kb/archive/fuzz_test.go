package archive_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"precedent/kb"
	"precedent/kb/archive"
)

func FuzzReader(f *testing.F) {
	everything, err := os.ReadFile("testdata/everything.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	for line := range bytes.Lines(everything) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		for record, err := range archive.NewReader(bytes.NewReader(file), "file").All() {
			switch {
			case err != nil && !strings.HasPrefix(err.Error(), "file:"):
				t.Errorf("%v does not name the file", err)
			case record.Thread != nil:
				if ref, err := kb.ParseRef(record.Thread.Ref.String()); err != nil || ref != record.Thread.Ref {
					t.Errorf("a thread is named %q: %v", record.Thread.Ref, err)
				}
			}
		}
	})
}
