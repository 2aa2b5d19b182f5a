package server

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"precedent/kb"
	"precedent/kb/kbtest"
)

// markup breaks out of every context that it could be put in unescaped. All that
// it would add to a page is named "evil".
const (
	markup   = `'"></textarea></title></pre><evil><b evil=1>`
	markdown = markup + "\n\n<script src=//evil.example></script> <img src=x evil> <form action=//evil.example>\n\n" +
		"![a](https://evil.example/a.png) [b](javascript:evil) [c](data:text/html,evil) <style>evil{}</style>\n\n" +
		"[d](https://a.example \"x\\\" evil=\\\"\")\n\n```\" evil=\"\nfatal: cannot open the ledger " + markup + " for writing\n```\n"
)

func TestHostileTextStaysText(t *testing.T) {
	p := newProject(t)
	p.repo.Push(".github/precedent.yml", "# "+markup+"\nmode: review\n")
	mira := p.signIn("mira")
	kbtest.Until(t, "the settings show", func() bool { return strings.Contains(mira.get("/repositories").text, "&lt;evil") })
	p.repo.Push(".github/precedent.yml", "mode: |\n  "+markup)
	kbtest.Until(t, "their error shows", func() bool { return strings.Contains(mira.get("/repositories").text, "is broken") })
	decision := p.awaitDecision(p.repo.Open("una", markup, markdown))
	decision.Comment, decision.Reason, decision.Note, decision.Labels = markdown, markup, markup, []string{markup}
	decision.Status, decision.CommentURL, decision.Maintainer = kb.StatusPending, "javascript:evil", markup
	check(t, p.Store.PutDecision(t.Context(), decision))

	// An archive can hold what GitHub would never send. The threads are old, since
	// the App would look for recent ones on GitHub, and drop them.
	longAgo := decision.CreatedAt.AddDate(0, -1, 0)
	for number := 100; number < 103; number++ {
		author := kb.Person{Login: markup, Association: "OWNER"}
		check(t, p.Store.PutThreads(t.Context(), []*kb.Thread{{
			Ref: kb.Ref{Repo: "example/ferry", Number: number}, Kind: kb.Issue, URL: "javascript:evil", Title: markup, Body: markdown,
			Author: kb.Person{Login: fmt.Sprint(markup, number)}, Labels: []string{markup}, Milestone: markup, CreatedAt: longAgo,
			Comments:   []kb.Comment{{GitHubID: 1, Author: author, Body: markdown, URL: "javascript:evil", CreatedAt: longAgo}},
			Correction: kb.Correction{Resolution: markdown, URL: "javascript:evil", By: markup, At: longAgo},
		}}))
	}
	check(t, p.Index.Update(t.Context(), nil))

	pages := []reply{
		mira.post("/try", url.Values{"title": {markup}, "body": {markdown}, "repo": {"example/ferry"}}),
		mira.post("/try", url.Values{"title": {markup}, "repo": {markup}}),
	}
	for _, path := range []string{
		"/", "/?q=ledger", "/?q=" + url.QueryEscape(markdown), "/?sort=" + url.QueryEscape(markup) + "&q=" + url.QueryEscape(markup),
		"/cases/example/ferry/100", "/try?issue=" + url.QueryEscape(markup), "/recurring", "/repositories",
		"/activity", fmt.Sprint("/activity/", decision.ID),
	} {
		pages = append(pages, mira.get(path))
	}
	for _, page := range pages {
		if page.StatusCode >= http.StatusInternalServerError || !strings.Contains(page.text, "&lt;evil") {
			t.Errorf("%.60s (%s) does not show the text:\n%s", page.Request.URL.RequestURI(), page.Status, page.text)
		}
		if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", page.Request.URL.Path, policy)
		}
		for node := range must(html.Parse(strings.NewReader(page.text)))(t).Descendants() {
			if node.Type == html.ElementNode && (node.Data == "evil" || node.Data == "style" || slices.ContainsFunc(node.Attr, active)) {
				t.Errorf("%s has <%s %v>", page.Request.URL.Path, node.Data, node.Attr)
			}
		}
	}
}

// active reports whether an attribute was injected, or would run or load something foreign.
func active(a html.Attribute) bool {
	switch a.Key {
	case "evil", "style":
		return true
	case "src":
		return !strings.HasPrefix(a.Val, "/static/")
	case "action":
		return localPath(a.Val) != a.Val
	case "href":
		return strings.HasPrefix(a.Val, "javascript:") || strings.HasPrefix(a.Val, "data:")
	}
	return false
}
