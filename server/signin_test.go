package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/server/auth"
	"precedent/server/secret"
)

func TestASignInSpansReplicas(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		github := githubtest.New(t)
		second := newSite(t, store, github).withApp()
		first := newSite(t, store, github).withApp()
		second.start()
		first.PublicURL = must(url.Parse(second.url))(t)
		first.start()
		github.SetCallbackURL(second.url + signInCallback)

		github.SignInAs("mira")
		v := first.stranger() // cookies ignore ports, so it visits both as one site
		start := v.get("/signin/github?next=/recurring")
		if !strings.Contains(start.Header.Get("Location"), "code_challenge_method=S256") {
			t.Errorf("no PKCE in %s", start.Header.Get("Location"))
		}
		v.follow(v.follow(v.follow(start))).expect(http.StatusOK, "Recurring problems", "mira")

		cookie := v.client.Jar.Cookies(first.PublicURL)[0]
		session := must(store.Session(t.Context(), secret.Digest(cookie.Value)))(t)
		if _, err := secret.Open(session.Digest, session.Token); err == nil || strings.Contains(string(session.Token), "ghu_") {
			t.Error("the database alone reveals the user's token")
		}
		first.stranger().with("Cookie", cookie.Name+"="+session.Digest).get("/").expect(http.StatusSeeOther)

		v.post(second.url+"/signout", nil).expect(http.StatusSeeOther)
		first.stranger().with("Cookie", cookie.String()).get("/").expect(http.StatusSeeOther)
	})
}

func TestASignInIsFinishedOnlyWhereItBegan(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp().start()
	v, other := s.stranger(), s.stranger()
	v.follow(v.follow(v.get("/signin/github"))).expect(http.StatusForbidden, "declined")

	s.github.SignInAs("mira")
	back := v.follow(v.get("/signin/github"))
	other.follow(back).expect(http.StatusBadRequest, "another browser")

	// With a good state of its own, it still lacks the code's verifier.
	state := must(other.get("/signin/github").Location())(t).Query().Get("state")
	code := must(back.Location())(t).Query().Get("code")
	other.get(signInCallback+"?state="+state+"&code="+code).expect(http.StatusBadRequest, "bad_verification_code")
	other.get("/").expect(http.StatusSeeOther)
}

func TestCookiesAreSecureOverHTTPS(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp()
	s.PublicURL = &url.URL{Scheme: "https", Host: "precedent.example"}
	c := s.start().stranger().get("/signin/github").Cookies()[0]
	if !strings.HasPrefix(c.Name, "__Host-") || !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %s", c)
	}
}

func TestASignInReturnsOnlyToThisSite(t *testing.T) {
	for _, address := range []string{"", "https://elsewhere.example", "//elsewhere.example", `/\elsewhere.example`, "/\t/elsewhere.example", "javascript:1"} {
		if got := localPath(address); got != "/" {
			t.Errorf("%q leads to %q", address, got)
		}
	}
}

func TestAPublicRepositoryCanBeSearchedWhereItMayBeCited(t *testing.T) {
	p := newProject(t)
	sibling := p.github.Repo("other/manual")
	sibling.Backlog(kb.Thread{Title: "Tide tables"})
	p.other.Add(sibling)
	p.awaitSync(sibling)

	otto := p.signIn("otto")
	otto.get("/cases/other/manual/1").expect(http.StatusOK, "Tide tables").lacks("Hide this case")
	otto.get("/repositories").expect(http.StatusOK, "search only")
	p.signIn("mira").get("/cases/other/manual/1").expect(http.StatusNotFound)

	decision := p.awaitDecision(p.github.Repo("other/app").Open("una", "When is high water?", ""))
	decision.Comment, decision.Citations = "See Tide tables.", []kb.Citation{{Source: sibling.ID, Number: 1}}
	check(t, p.Store.PutDecision(t.Context(), decision))
	quoting := fmt.Sprint("/activity/", decision.ID)
	otto.get(quoting).expect(http.StatusOK, "Tide tables")

	p.github.Hold(sibling.MakePrivate) // the App never hears of it
	otto.get("/cases/other/manual/1").expect(http.StatusNotFound)
	otto.get(quoting).expect(http.StatusOK).lacks("Tide tables")
}

func TestAnotherAppsTokenGivesNoRights(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t))
	repo := s.github.Repo("example/ferry")
	repo.MakePrivate()
	repo.Grant("mira", "admin")
	listed := s.github.Install(repo).ID
	for installation, want := range map[int64]int{listed: 1, listed + 1: 0} {
		must(s.Store.PutRepo(t.Context(), kb.Repo{Name: repo.Name(), GitHubID: repo.ID, Installation: installation}))(t)
		if got := must(s.rights.Viewer(t.Context(), s.github.UserToken("mira")))(t).Read.Repos; len(got) != want {
			t.Errorf("stored under installation %d and listed under %d, it sees %v", installation, listed, got)
		}
	}
}

func TestOneAccountsPolicyHidesOnlyItsRepositories(t *testing.T) {
	p := newProject(t)
	p.github.Repo("other/app").Grant("mira", "read")
	p.github.FailAlways(githubtest.Forbidden, fmt.Sprint("/user/installations/", p.other.ID, "/"))
	p.signIn("mira").get("/repositories").expect(http.StatusOK, "example/ferry").lacks("other/app")
}

func TestANewInstallationShowsAtOnce(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp()
	s.rights = auth.NewRights(s.GitHub, s.Store, time.Hour)
	mira := s.start().signIn("mira")
	mira.get("/repositories").expect(http.StatusOK, "No repositories yet")
	repo := s.github.Repo("example/ferry")
	repo.Grant("mira", "admin")
	s.github.Install(repo)
	s.awaitSync(repo)
	mira.get("/repositories").expect(http.StatusOK, "example/ferry", "comment mode")
}

func TestRightsFollowGitHub(t *testing.T) {
	const ferry = "/cases/example/ferry/3"
	p := newProject(t)
	mira, token := p.signIn("mira"), p.github.UserToken("mira")
	mira.get(ferry).expect(http.StatusOK, "Hide this case")

	patient := auth.NewRights(p.GitHub, p.Store, time.Hour)
	must(patient.Viewer(t.Context(), token))(t)
	p.repo.Grant("mira", "read")
	if viewer := must(patient.Viewer(t.Context(), token))(t); len(viewer.Triage.Repos) != 1 {
		t.Error("GitHub was asked again before the time")
	}
	mira.get(ferry).expect(http.StatusOK).lacks("Hide this case")

	p.github.FailOnce(githubtest.ServerError, "/user/installations")
	mira.get(ferry).expect(http.StatusBadGateway).lacks("evicted")

	p.repo.Grant("mira", "")
	mira.get(ferry).expect(http.StatusNotFound)

	p.github.Revoke("mira")
	var sessions int
	check(t, p.Store.DB().QueryRowContext(t.Context(), `SELECT count(*) FROM sessions`).Scan(&sessions))
	if sessions != 0 {
		t.Error("a session outlived its authorisation")
	}

	rory := p.signIn("rory")
	p.github.ExpireTokens()
	rory.get(ferry).expect(http.StatusSeeOther)
}
