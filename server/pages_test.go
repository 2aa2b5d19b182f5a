package server

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"precedent/app/config"
	"precedent/app/githubtest"
	"precedent/indexer/search"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// find returns what the pattern's group matches in the page.
func (r reply) find(pattern string) string {
	r.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.text)
	if match == nil {
		r.t.Fatalf("%s has no %s\n%s", r.Request.URL, pattern, r.text)
	}
	return html.UnescapeString(match[1])
}

func TestEmptyPagesSayWhatToDo(t *testing.T) {
	v := newSite(t, kbtest.Open(t), githubtest.New(t)).start().stranger()
	v.get("/").expect(http.StatusOK, "precedent import")
	v.get("/?q=zebra").expect(http.StatusOK, "Nothing matches")
	v.get("/repositories").expect(http.StatusOK, "precedent sync")
	v.get("/activity").expect(http.StatusOK, "set-up link")
	v.get("/recurring?show=rising").expect(http.StatusOK, "None so far")
	v.post("/try", nil).expect(http.StatusBadRequest, "title or body")
}

func TestSearchFollowsTheStoreAndKeepsItsQueryInLinks(t *testing.T) {
	s := localSite(t)
	var threads []*kb.Thread
	for n := 1; n <= search.PageSize+1; n++ {
		threads = append(threads, &kb.Thread{
			Ref: kb.Ref{Repo: "example/dock", Number: n}, Kind: kb.Issue, Title: fmt.Sprintf("Crane %d stalls", n),
			Labels: []string{"c++ & more"}, CreatedAt: time.Unix(int64(n), 0),
		})
	}
	check(t, s.Store.PutThreads(t.Context(), threads))
	v := s.stranger()
	kbtest.Until(t, "the index has followed", func() bool { return strings.Contains(v.get("/?q=crane").text, "21 threads") })

	page := v.follow(v.post("/", url.Values{"q": {"crane\r\n"}}).expect(http.StatusSeeOther)).expect(http.StatusOK, "<mark>Crane</mark>")
	page = v.get(page.find(`href="([^"]*)" >oldest`))
	page = v.get(page.find(`href="([^"]*)" title="label:`)).expect(http.StatusOK, "21 threads")
	v.get(page.find(`rel="next" href="([^"]*)"`)).expect(http.StatusOK, "example/dock#21").lacks("example/dock#1<", `rel="next"`)
}

func TestAWholeLogIsSearchedAndStillHasShortLinks(t *testing.T) {
	v := localSite(t).stranger()
	log := strings.Repeat("time=\"2026-02-03T04:05:00Z\" level=info msg=\"scanning volumes\"\r\n", 2000) + leaseReport
	link := v.post("/", url.Values{"q": {log}}).expect(http.StatusOK, "example/ferry#3").find(`href="([^"]*)" >newest`)
	if len(link) > maxAddress {
		t.Errorf("a link has %d bytes", len(link))
	}
	v.get(link).expect(http.StatusOK, "example/ferry#3")
}

func TestAPastedSecretIsNotRepeated(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	v := localSite(t).stranger()
	if address := v.post("/", url.Values{"q": {"bad credentials " + token}}).Header.Get("Location"); strings.Contains(address, token) {
		t.Errorf("the address is %s", address)
	}
	v.post("/try", url.Values{"body": {"error: bad credentials " + token}}).expect(http.StatusOK).lacks(token)
	v.send(http.MethodPost, "/api/v1/diagnose", `{"body": "error: bad credentials `+token+`"}`).expect(http.StatusOK).lacks(token)
}

func TestAHiddenCaseIsNoLongerSuggested(t *testing.T) {
	const ferry, suggestion = "/cases/example/ferry/3", `"ref":"example/ferry#3"`
	s := localSite(t)
	v := s.stranger()
	diagnose := func() reply {
		check(t, s.Index.Update(t.Context(), nil))
		return v.send(http.MethodPost, "/api/v1/diagnose", fmt.Sprintf(`{"body": %q}`, leaseReport))
	}
	v.post(ferry+"/resolution", url.Values{"resolution": {"Delete the lease."}})
	v.follow(v.post(ferry+"/visibility", url.Values{"hidden": {"true"}})).expect(http.StatusOK, "This case is hidden", "Delete the lease.")
	diagnose().lacks(suggestion)

	v.post(ferry+"/visibility", url.Values{"hidden": {"false"}})
	diagnose().expect(http.StatusOK, suggestion, "Delete the lease.")
	v.follow(v.post(ferry+"/resolution", nil)).expect(http.StatusOK, "ferry unlock").lacks("Delete the lease.")
}

func TestCorrectingADuplicateShowsOnItsPage(t *testing.T) {
	v := localSite(t).stranger()
	action := v.get("/cases/example/ferry/5").find(`action="([^"]*/resolution)"`)
	v.post(action, url.Values{"resolution": {"Delete the lease."}}).expect(http.StatusSeeOther)
	v.get("/cases/example/ferry/5").expect(http.StatusOK, "Delete the lease.")
}

func TestACaseCopiesAsAValidPlaybookEntry(t *testing.T) {
	v := localSite(t).stranger()
	entry := v.get("/cases/example/ferry/3").find(`(?s)<pre id="entry">(.*?)</pre>`)
	signature := must(config.Parse(entry))(t).Playbook[0].Signatures[0]
	if !strings.Contains(leaseReport, signature) {
		t.Errorf("the signature %q would miss the next report", signature)
	}
	v.get("/cases/example/ferry/2").lacks("playbook entry")
}

func TestAReviewOfWhatHasSinceChangedIsRefused(t *testing.T) {
	p := newProject(t)
	issue, decision := p.pending("una")
	mira, path := p.signIn("mira"), fmt.Sprint("/activity/", decision.ID)
	form := url.Values{"revision": {mira.get(path).find(`name="revision" value="(\d+)"`)}}
	mira.post(path+"/reject", form).expect(http.StatusSeeOther)
	mira.post(path+"/approve", form).expect(http.StatusConflict)
	mira.get(path).expect(http.StatusOK, "rejected").lacks("Approve")
	if len(issue.AppComments()) != 0 {
		t.Error("a rejected comment was posted")
	}
}

func TestRepositoriesShowWhatIsWrong(t *testing.T) {
	p := newProject(t)
	mira := p.signIn("mira")
	issue, _ := p.failedJob()
	p.signIn("rory").get("/repositories").expect(http.StatusOK, "Failed jobs").lacks("Retry")
	mira.post(mira.get("/repositories").find(`action="(/jobs/\d+/retry)"`), nil).expect(http.StatusSeeOther)
	p.awaitDecision(issue)

	p.repo.Push(".github/precedent.yml", "\nmode: loud\n")
	kbtest.Until(t, "the error shows", func() bool { return strings.Contains(mira.get("/repositories").text, "is broken") })
	mira.get("/repositories").expect(http.StatusOK, "line 2", "review mode", "mode: review")
}

func TestTryFetchesAnIssueThatIsNotStored(t *testing.T) {
	p := newProject(t)
	token := "ghp_" + strings.Repeat("a1B2", 9)
	elsewhere := p.github.Repo("third/party").Open("una", "Backups exit at once", leaseReport+"\n```\nerror: bad credentials "+token+"\n```")
	var unheard *githubtest.Thread
	p.github.Hold(func() { unheard = p.repo.Open("una", "Backups exit at once", leaseReport) })
	mira, otto := p.signIn("mira"), p.signIn("otto")
	try := func(v *visitor, issue *githubtest.Thread) reply {
		return v.get("/try?issue=" + url.QueryEscape(issue.Ref().String()))
	}

	try(mira, unheard).expect(http.StatusOK, "example/ferry#3")
	try(otto, unheard).expect(http.StatusNotFound)
	try(mira, elsewhere).expect(http.StatusOK, "example/ferry#3").lacks(token)
	try(otto, elsewhere).expect(http.StatusOK).lacks("example/ferry")
	if _, err := p.Store.RepoByName(t.Context(), "third/party"); err == nil {
		t.Error("the trial stored what it fetched")
	}
}
