package server

import (
	"os"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb/kbtest"
)

// docs/deploy.md has a newcomer try this first.
func TestTheExampleReportIsAnsweredInAnEmptyRepository(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp().start()
	repo := s.github.Repo("mira/sandbox")
	repo.Grant("mira", "admin")
	s.github.Install(repo)

	issue := repo.Open("mira", "Trying it out", string(must(os.ReadFile("../examples/report.md"))(t)))
	kbtest.Until(t, "a comment is posted", func() bool { return len(issue.AppComments()) > 0 })
	if comment := issue.AppComments()[0].Body(); !strings.Contains(comment, "vxlan") {
		t.Errorf("the comment does not name the known problem:\n%s", comment)
	}
}
