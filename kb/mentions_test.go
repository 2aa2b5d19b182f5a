package kb_test

import (
	"fmt"
	"testing"

	"precedent/kb"
	"precedent/kb/kbtest"
)

func TestMentions(t *testing.T) {
	for text, want := range map[string]string{
		"#1":                                           "[a/b#1]",
		"Fixes #12, (#13) and #12.":                    "[a/b#12 a/b#13]",
		"see #4/#5":                                    "[a/b#4 a/b#5]",
		"GH-7 but not HIGH-8 or 2024-10":               "[a/b#7]",
		"upstream k3s-io/k3s.js#99":                    "[k3s-io/k3s.js#99]",
		"A/B#3 is #3":                                  "[A/B#3]",
		"https://github.com/o/n/issues/5#event":        "[o/n#5]",
		"[it](https://github.com/o/n/pull/6/files)":    "[o/n#6]",
		"redirect.github.com/o/n/discussions/7":        "[o/n#7]",
		"https://git.example.com:8443/o/n/issues/8":    "[o/n#8]",
		"https://gitlab.example.com/o/n/-/issues/8":    "[]",
		"https://example.com/docs/page#12":             "[]",
		"&#39; &#123; C#7 color=#123 #123abc #007 #0":  "[]",
		"#12345678901":                                 "[]",
		"#3  0x00007f in main":                         "[]",
		"```\nStep #4\n```\nthen #5 and ```x``` or #6": "[a/b#5 a/b#6]",
	} {
		same(t, text, fmt.Sprint(kb.Mentions(text, "a/b")), want)
	}
}

func TestMentioningFollowsEdits(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, s *kb.Store) {
		mentioning := func() (refs []kb.Ref) {
			for _, thread := range got(s.Mentioning(t.Context(), widget(1)))(t) {
				refs = append(refs, thread.Ref)
			}
			return refs
		}
		elsewhere := &kb.Thread{Ref: kb.Ref{Repo: "acme/other", Number: 9}, Title: "Like ACME/widget#1", CreatedAt: march(2)}
		putThreads(t, s, elsewhere, post(1, "This is #1"), post(2, "Same as #1"))
		same(t, "mentions", mentioning(), []kb.Ref{widget(2), elsewhere.Ref})

		putThreads(t, s, post(2, "Not the same after all"))
		succeed(t, s.DeleteThread(t.Context(), elsewhere.Ref))
		same(t, "mentions after an edit and a deletion", mentioning(), nil)
	})
}

func FuzzMentions(f *testing.F) {
	f.Add("See #12, acme/widget#3 and https://github.com/acme/other/pull/4#issuecomment-5.")
	f.Fuzz(func(t *testing.T, text string) {
		for _, ref := range kb.Mentions(text, "acme/widget") {
			if parsed, err := kb.ParseRef(ref.String()); err != nil || parsed != ref {
				t.Errorf("%q is mentioned: %v", ref, err)
			}
		}
	})
}
