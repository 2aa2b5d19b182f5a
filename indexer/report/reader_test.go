package report

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"precedent/indexer/report/logline"
)

var filledTemplate = `<!-- Thank you! Please fill in
each section. -->
**Environmental Info:**
K3s Version: <!-- k3s -v -->
k3s version v1.30.4+k3s1 (0a1b2c3d)
go version go1.22.5

Node(s) CPU architecture, OS, and Version:
Linux n1 6.1.0-9-amd64 #1 SMP Debian x86_64 GNU/Linux

**Describe the bug:** The agent quits when I add a [second disk](https://example.com/disk). ![shot](https://example.com/a.png)

### Steps to reproduce

_No response_

data-dir: /mnt/second
$ systemctl restart k3s-agent

**Expected behavior:**
` + fenced("Client:", " Context: default", "Server:", " Server Version: 27.1.2", " Storage Driver: overlay2", " Plugins:", "  Volume: local", " Cgroup Version: 2") +
	fenced(`level=fatal msg="cannot link /mnt/second/bin: invalid cross-device link"`)

func TestProseIsOnlyTheReportersWords(t *testing.T) {
	r := read("acme/k3s", "Agent quits", filledTemplate)
	if want := "The agent quits when I add a second disk."; r.Prose != want {
		t.Errorf("prose = %q, want %q", r.Prose, want)
	}
	want := "data-dir: /mnt/second\n$ systemctl restart k3s-agent\n" + `level=fatal msg="cannot link /mnt/second/bin: invalid cross-device link"`
	if r.Code != want {
		t.Errorf("code = %q, want %q", r.Code, want)
	}
}

func TestASentenceAfterAVersionIsProse(t *testing.T) {
	r := read("acme/k3s", "", "K3s Version: v1.30.4+k3s1\n\nIt reboots.")
	if r.Prose != "It reboots." || r.Facts != "v1.30.4+k3s1" {
		t.Errorf("prose = %q, facts = %q", r.Prose, r.Facts)
	}
}

func TestASavedFileReadsAsTheCleanOne(t *testing.T) {
	want := read("acme/k3s", "Agent quits", filledTemplate)
	for name, body := range map[string]string{
		"byte-order mark":  "\ufeff" + filledTemplate,
		"CRLF":             strings.ReplaceAll(filledTemplate, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(filledTemplate, "\n", "\r"),
		"colours":          strings.ReplaceAll(filledTemplate, "fatal", "\x1b[31mfatal\x1b[0m"),
		"copied colours":   strings.ReplaceAll(filledTemplate, "fatal", "[31mfatal[0m"),
		"no final newline": strings.TrimSpace(filledTemplate),
		"blank lines":      "\n\n" + filledTemplate + "\n\n",
	} {
		if diff := cmp.Diff(want, read("acme/k3s", "Agent quits", body)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// longLog returns a log of about the given size in which every tenth line is an error.
func longLog(size int) string {
	var log strings.Builder
	for i := 0; log.Len() < size; i++ {
		fmt.Fprintf(&log, `May 01 10:00:00 n1 k3s[812]: time="2024-05-01T10:00:00Z" level=info msg="Handled request %d for 10.0.0.1:6443"`+"\n", i)
		if i%10 == 0 {
			fmt.Fprintf(&log, `May 01 10:00:00 n1 k3s[812]: E0501 10:00:00.123456 812 sync.go:1] "Sync failed" err="no volume for pod \"web-%d\"" pod="a/b"`+"\n", i)
		}
	}
	return log.String()
}

func TestAnOverlongLogIsReadAtBothEnds(t *testing.T) {
	r := read("", "", "k3s version v1.30.4+k3s1\n"+longLog(2*MaxBody)+"panic: the last word")
	if !r.Truncated || len(r.Code) > MaxBody || r.Running("k3s") == "" || r.Errors[0].Text != "panic: the last word" {
		t.Errorf("truncated %t, %d bytes of code, versions %v, errors %v", r.Truncated, len(r.Code), r.Versions, r.Errors)
	}
}

func TestTooManyLinesAreReadAtBothEnds(t *testing.T) {
	r := read("", "", "error: the first word\n"+strings.Repeat("a\n", 2*MaxLines)+"error: the last word\n")
	if lines := strings.Count(r.Prose+r.Code, "\n"); !r.Truncated || lines > MaxLines || len(r.Errors) != 2 {
		t.Errorf("truncated %t, %d lines, errors %v", r.Truncated, lines, r.Errors)
	}
}

func TestErrorsAreLimited(t *testing.T) {
	var log strings.Builder
	for c := 'a'; c <= 'z'; c++ {
		fmt.Fprintf(&log, "error: cannot load part%c %s: cause%c\n", c, strings.Repeat("é ", logline.MaxLine/4), c)
	}
	errs := testReader.Errors(log.String())
	if len(errs) != MaxErrors || len(errs[0].Text) > MaxErrorText+len(" … ") || !strings.HasSuffix(errs[0].Text, "causea") {
		t.Errorf("%d errors, the first of %d bytes", len(errs), len(errs[0].Text))
	}
}

// awkward are the pieces that, repeated, could make a parser's time grow faster than its input.
var awkward = []string{
	"> ", "- ", "1. ", "- a\n  ", "\n", " ", "\t", "`", "` ", "```\n", "<", "<!--", "<a ", "<summary>", "&", "[", "[a] ", "](http", "**", "{code", "{{", `"`, `\`, `\"`,
	"“", ": ", ". A", "a", "1.", "1.2 ", "v1.30.4+k3s1 ", "ubuntu ", "ram ", "/", "\x1b[", `time="2 `, `msg="`, `{"msg":"`, "error ", "Warning A 1s ", "E0501 10:00:00 ", "a\n", "é",
	"- - - - - - - - - - - - a\n\n\n\n", "at a.b(c:1)\n",
}

func FuzzRead(f *testing.F) {
	f.Add("Agent quits", filledTemplate)
	f.Add("[a] b: `c`", longLog(500))
	for _, piece := range awkward {
		f.Add(piece, strings.Repeat(piece, 40))
	}
	f.Fuzz(func(t *testing.T, title, body string) {
		r := read("acme/k3s", title, body)
		for _, text := range append(texts(r.Errors), r.Title, r.Prose, r.Code) {
			if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00") {
				t.Errorf("%q is not clean text", text)
			}
		}
		for _, e := range r.Errors {
			if e.Signature == "" || e.Count == 0 {
				t.Errorf("incomplete error %+v", e)
			}
		}
	})
}

func benchmarkRead(b *testing.B, body string) {
	b.Helper()
	b.SetBytes(int64(len(body)))
	b.ReportAllocs()
	for b.Loop() {
		read("acme/k3s", "Agent quits", body)
	}
}

func BenchmarkReport(b *testing.B) { benchmarkRead(b, filledTemplate) }

func BenchmarkLog(b *testing.B) { benchmarkRead(b, longLog(MaxBody/2)) }

func BenchmarkAwkward(b *testing.B) {
	for _, piece := range awkward {
		b.Run(fmt.Sprintf("%q", piece), func(b *testing.B) { benchmarkRead(b, strings.Repeat(piece, MaxBody/len(piece))) })
	}
}
