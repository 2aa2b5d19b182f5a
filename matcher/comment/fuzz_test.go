package comment

import (
	"slices"
	"strings"
	"testing"

	"precedent/indexer/report"
	"precedent/kb"
)

func FuzzQuotation(f *testing.F) {
	for some := range slices.Chunk(tricks, 12) {
		f.Add(strings.Join(some, " "), some[0], len(some[0])%2 == 0)
	}
	f.Fuzz(func(t *testing.T, passage, title string, trusted bool) {
		c := earlier(kb.Confirmed, "ann", trusted, strings.ToValidUTF8(passage, ""))
		c.Case.Thread.Title = strings.ToValidUTF8(title, "")
		comment := Diagnosis(c, Context{Report: new(report.Report), Home: "acme/fork"})
		for _, link := range view(t, comment).links {
			if !strings.HasPrefix(link, "https://redirect.github.com/acme/k3s/issues/41") {
				t.Errorf("%s is linked in\n%s", link, comment)
			}
		}
	})
}
