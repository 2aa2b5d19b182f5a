package remark_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"precedent/indexer/cases/remark"
)

func TestCues(t *testing.T) {
	tests := []struct {
		text       string
		has, lacks remark.Cue
	}{
		{"That fixed it!", remark.Success, remark.Failure},
		{"That hasn’t fixed it.", remark.Failure, remark.Success},
		{"I hope that fixed it.", 0, remark.Success},
		{"Has that fixed it?", remark.Question, remark.Success},
		{"That fixed it, but why?", remark.Success, 0},
		{"It worked fine on v1.2.", 0, remark.Success},
		{"Fixed by #12", remark.Fix, 0},
		{"This will be fixed in v1.3.", remark.Release, remark.Fix},
		{"This isn't going to get fixed for 1.3.", 0, remark.Release | remark.Fix},
		{"Fixes #12", remark.Closes, 0},
		{"This does not fix #12", 0, remark.Closes},
		{"It points at the closing brace.", 0, remark.Closing},
		{"Pin the image.", remark.Remedy, 0},
		{"Quarantine the node.", remark.Remedy, 0},
		{"Quarantined the node.", remark.Action, remark.Remedy},
		{"Unlike the agent, it stays up.", 0, remark.Remedy},
		{"```\nthat fixed it\n```", 0, remark.Success},
		{"<!--\nFixes #12\n-->", 0, remark.Closes},
		{"12:00:01 the problem is that nothing works", 0, remark.Cause},
		{"/var/lib is full because of logs", remark.Reason, 0},
	}
	for _, test := range tests {
		if got := remark.Read(test.text).Cues; got&test.has != test.has || got.Has(test.lacks) {
			t.Errorf("%q: got cues %b, want %b without %b", test.text, got, test.has, test.lacks)
		}
	}
}

func TestUnfencedCodeIsOneBlock(t *testing.T) {
	for name, code := range map[string]string{
		"a program":  "package main\n\nimport \"fmt\"\n\ntype Spool struct{}\n\nvar limit = 3",
		"a patch":    "diff -u a/spool.c b/spool.c\n@@ -1,2 +1,3 @@\n+\tlock the spool first\n-\tscan it",
		"a debugger": "(gdb) where\nSegmentation fault\n(gdb) quit",
		"a table":    "real\t0m9s\nuser\t0m8s",
	} {
		var forms []remark.Form
		for _, p := range remark.Read("Here is what I have:\n\n" + code + "\n\nIt stops there.").Parts {
			forms = append(forms, p.Form)
		}
		if !slices.Equal(forms, []remark.Form{remark.Sentence, remark.Block, remark.Sentence}) {
			t.Errorf("%s: got the forms %v", name, forms)
		}
	}
}

func TestProseThatLooksLikeOutput(t *testing.T) {
	for text, want := range map[string]string{
		"It turns out that even on the smallest of our spools the new scan is\nfaster:":   "It turns out that even on the smallest of our spools the new scan is\nfaster:",
		"~~Delete it.~~ Move the spool~~ to /tmp~~.":                                      "Move the spool.",
		"The lock is taken after the scan,\tand by then a second worker has the message.": "The lock is taken after the scan,\tand by then a second worker has the message.",
		"changeset:   12:0a1b2c3d\nsummary:     spool/scan: take the lock first":          "spool/scan: take the lock first",
	} {
		if parts := remark.Read(text).Parts; len(parts) != 1 || parts[0].Form != remark.Sentence || parts[0].Text != want {
			t.Errorf("%q: got %+v", text, parts)
		}
	}
}

func TestCuesHaveTheirOwnNames(t *testing.T) {
	got := slices.Collect((remark.Cause | remark.MeToo | remark.Ruling | remark.Robot).Names())
	if want := []string{"cause", "me-too", "ruling", "robot"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRelayedComment(t *testing.T) {
	r := remark.Read("<a id=\"c2\"></a>Comment 2 by **ada**:\n\n<pre>See <a href=\"x\">issue #7</a>, as a &lt; b.</pre>\n\n_Labels changed: added **x**._\n\n_Status changed to **Fixed**._")
	if r.Speaker != "ada" || len(r.Parts) != 1 || r.Parts[0].Text != "See issue #7, as a < b." || !r.Cues.Has(remark.Ruling) {
		t.Errorf("got %+v", r)
	}
}

func TestVersions(t *testing.T) {
	for text, want := range map[string][]string{
		"Since v1.0.0 it hung; fixed in v1.2.3+acme1 and v1.3.1, not before.": {"v1.2.3+acme1", "v1.3.1"},
		"Fixed in relay 1.2.3.":     {"1.2.3"},
		"Fixed in containerd 1.7.2": nil,
		"v1.2.3 contains the fix.":  {"v1.2.3"},
	} {
		if got := remark.Read(text).Parts[0].Versions(remark.Release, "acme/relay"); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"Hi.\n\n```sh\nrun it\n```\n> q\n/close\n- a\n- b", "Comment 1:\n<pre>a</pre>", "``", "~~~", ": a", "n't 's `", "/close\n# "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "\r") || len(text) > 10000 {
			return
		}
		clean := remark.Read(text)
		if saved := remark.Read(strings.ReplaceAll(text, "\n", "\r\n")); !slices.Equal(clean.Parts, saved.Parts) {
			t.Errorf("line ends changed the parts: %+v, %+v", clean.Parts, saved.Parts)
		}
		for _, p := range clean.Parts {
			if !utf8.ValidString(p.Text) || !strings.HasSuffix(p.Text, p.From(p.Cues)) {
				t.Errorf("bad part %+v", p)
			}
		}
	})
}
