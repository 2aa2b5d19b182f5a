package archive_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"precedent/kb"
	"precedent/kb/archive"
	"precedent/kb/kbtest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func issue(number int, fields string) string {
	return fmt.Sprintf(`{"number":%d,"title":"Ünïcode","html_url":"https://github.com/acme/widget/issues/%[1]d","created_at":"2024-03-01T00:00:00Z"%s}`, number, fields)
}

func read(text string) (records []archive.Record, _ error) {
	for record, err := range archive.NewReader(strings.NewReader(text), "a.jsonl").All() {
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

func zipped(t *testing.T, text string) string {
	t.Helper()
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := w.Write([]byte(text))
	check(t, err)
	check(t, w.Close())
	return b.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	first, second := issue(1, ""), issue(2, "")
	clean := first + "\n" + second + "\n"
	want, err := read(clean)
	if err != nil || len(want) != 2 {
		t.Fatal(want, err)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	for name, text := range map[string]string{
		"BOM, CRLF and no final newline": "\uFEFF" + first + "\r\n" + second,
		"blank lines":                    "\n" + first + "\n \t\n" + second + "\n\n",
		"UTF-16":                         wide,
		"gzipped files joined":           zipped(t, "\uFEFF"+first+"\n") + zipped(t, "\uFEFF"+second+"\n"),
	} {
		have, err := read(text)
		if diff := cmp.Diff(want, have); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	good := issue(1, "") + "\n\n"
	whole := zipped(t, good+issue(2, ""))
	for text, want := range map[string]string{
		good + `{"number":2,`:            "a.jsonl:3: bad JSON at byte 12",
		good + `[]`:                      "a.jsonl:3: not a JSON object",
		good + `{"number":2,"title":""}`: "a.jsonl:3: html_url is missing",
		good + issue(2, `,"html_url":"javascript://x/a/b/c"`): `a.jsonl:3: html_url "javascript://x/a/b/c" is not like`,
		good + issue(-2, ""):                            "a.jsonl:3: number is missing or not positive",
		good + issue(2, `,"title":null`):                "a.jsonl:3: title is missing",
		good + issue(2, `,"comment_data":[{"body":7}]`): "a.jsonl:3: comment_data.body cannot be a JSON number",
		good + issue(2, `,"closed_at":"1/2/24"`):        `a.jsonl:3: "1/2/24" is not a time`,
		good + strings.Repeat(" ", 32<<20):              "a.jsonl:3: the line is longer than the limit of 32 MiB",
		whole[:len(whole)-12]:                           "the compressed file is cut short",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestStateOutranksClosedAt(t *testing.T) {
	for fields, want := range map[string]string{
		`,"state":"closed","closed_at":"2024-03-05T00:00:00Z"`:                     "2024-03-05",
		`,"state":"closed","closed_at":null,"updated_at":"2024-03-04T00:00:00Z"`:   "2024-03-04",
		`,"state":"CLOSED","comment_data":[{"created_at":"2024-03-03T00:00:00Z"}]`: "2024-03-03",
		`,"state":"closed"`: "2024-03-01",
		`,"state":"open","closed_at":"2024-03-05T00:00:00Z"`: "0001-01-01",
		``: "0001-01-01",
	} {
		records, err := read(issue(1, fields))
		check(t, err)
		if have := records[0].Thread.ClosedAt.Format(time.DateOnly); have != want {
			t.Errorf("%s: closed on %s, want %s", fields, have, want)
		}
	}
}

func TestABotIsKnownByItsTypeOrItsName(t *testing.T) {
	for user, want := range map[string]bool{`{"login":"stale","type":"Bot"}`: true, `{"login":"stale[bot]"}`: true, `{"login":"abbot"}`: false} {
		records, err := read(issue(1, `,"user":`+user))
		check(t, err)
		if have := records[0].Thread.Author.Bot; have != want {
			t.Errorf("%s: Bot is %t", user, have)
		}
	}
}

func importText(t *testing.T, store *kb.Store, text string) (archive.Imported, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.jsonl")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return archive.Import(t.Context(), store, path, nil)
}

func TestImportStopsAtABadLine(t *testing.T) {
	var text strings.Builder
	for number := 1; number <= 1200; number++ {
		if number == 1101 {
			text.WriteString("oops\n")
		}
		text.WriteString(issue(number, "") + "\n")
	}
	store := kbtest.Open(t)
	imported, err := importText(t, store, text.String())
	if err == nil || !strings.Contains(err.Error(), "a.jsonl:1101:") {
		t.Fatalf("got %v", err)
	}
	stats, err := store.RepoStats(t.Context(), imported.Repos[0])
	if check(t, err); imported.Threads != 1100 || stats.Posts != 1100 {
		t.Errorf("%d threads were counted and %d stored, want 1100", imported.Threads, stats.Posts)
	}
}

// The fixture sets every field, in the spelling and the order of an export.
func TestExportIsWhatWasImported(t *testing.T) {
	want, err := os.ReadFile("testdata/everything.jsonl")
	check(t, err)
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		var seqs []kb.Seq
		for range 2 {
			imported, err := importText(t, store, string(want))
			if check(t, err); imported.Threads != 3 || imported.Comments != 2 || imported.Releases != 1 {
				t.Errorf("imported %+v", imported)
			}
			seq, err := store.Seq(t.Context())
			check(t, err)
			seqs = append(seqs, seq)
		}
		if seqs[0] != seqs[1] {
			t.Errorf("importing again moved the counter: %v", seqs)
		}
		repo, err := store.RepoByName(t.Context(), "acme/widget")
		check(t, err)
		var have strings.Builder
		check(t, archive.NewWriter(&have).WriteRepo(t.Context(), store, repo))
		if diff := cmp.Diff(string(want), have.String()); diff != "" {
			t.Error(diff)
		}
	})
}
