package server

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb/kbtest"
)

// A probe is a request to a route, and the statuses that it should get from a
// stranger, a member of another installation, a reader and a maintainer.
type probe struct {
	route, path, body string
	want              [4]int
}

func toAll(status int) [4]int { return [4]int{status, status, status, status} }

func (p *project) probes() []probe {
	_, approved := p.pending("una")
	_, rejected := p.pending("ursula")
	_, job := p.failedJob()
	const ferry = "/cases/example/ferry/3"
	page, private, change := [4]int{303, 200, 200, 200}, [4]int{303, 404, 200, 200}, [4]int{303, 404, 403, 303}
	decision := func(id int64) string { return "/activity/" + strconv.FormatInt(id, 10) }
	return []probe{
		{"POST /webhook", "", "{}", toAll(401)},
		{"GET /healthz", "", "", toAll(200)},
		{"HEAD /healthz", "", "", toAll(200)},
		{"GET /readyz", "", "", toAll(200)},
		{"HEAD /readyz", "", "", toAll(200)},
		{"GET /static/:name", "/static/base.css", "", toAll(200)},
		{"GET /setup", "", "", toAll(403)},
		{"POST /setup", "", "", toAll(403)},
		{"GET /setup/callback", "", "", toAll(403)},
		{"GET /signin", "", "", toAll(200)},
		{"GET /signin/callback", "/signin/callback?code=x", "", toAll(400)},
		{"GET /signin/github", "", "", toAll(302)},
		{"GET /", "", "", page},
		{"POST /", "", "q=" + strings.Repeat("lease+", maxAddress/5), page},
		{"GET /cases/:owner/:name/:number", ferry, "", private},
		{"POST /cases/:owner/:name/:number/resolution", ferry + "/resolution", "resolution=Unlock+it.", change},
		{"POST /cases/:owner/:name/:number/visibility", ferry + "/visibility", "hidden=false", change},
		{"GET /try", "/try?issue=example/ferry%2311", "", private},
		{"POST /try", "", url.Values{"body": {leaseReport}}.Encode(), page},
		{"GET /activity", "", "", page},
		{"GET /activity/:id", decision(approved.ID), "", private},
		{"POST /activity/:id/approve", decision(approved.ID) + "/approve", fmt.Sprint("revision=", approved.Revision), change},
		{"POST /activity/:id/reject", decision(rejected.ID) + "/reject", fmt.Sprint("revision=", rejected.Revision), change},
		{"GET /recurring", "", "", page},
		{"GET /repositories", "", "", page},
		{"POST /jobs/:id/retry", "/jobs/" + job + "/retry", "", [4]int{303, 404, 404, 303}},
		{"GET /api/v1/openapi.yaml", "", "", [4]int{401, 200, 200, 200}},
		{"GET /api/v1/search", "", "", [4]int{401, 200, 200, 200}},
		{"GET /api/v1/cases/:owner/:name/:number", "/api/v1" + ferry, "", [4]int{401, 404, 200, 200}},
		{"POST /api/v1/diagnose", "", `{"issue": "example/ferry#11"}`, [4]int{401, 404, 200, 200}},
		{"POST /signout", "", "", toAll(303)},
	}
}

func (v *visitor) probe(p probe) reply {
	v.t.Helper()
	method, path, _ := strings.Cut(p.route, " ")
	return v.with("Content-Type", "application/x-www-form-urlencoded").send(method, cmp.Or(p.path, path), p.body)
}

func TestEveryRouteForEveryVisitor(t *testing.T) {
	p := newProject(t)
	probes := p.probes()
	walked := map[string]bool{}
	for _, probe := range probes {
		walked[probe.route] = true
	}
	for _, route := range p.routes().Routes() {
		if !walked[route.Method+" "+route.Path] {
			t.Errorf("%s %s has no probe", route.Method, route.Path)
		}
	}

	const stranger, outsider = 0, 1
	for i, login := range []string{"", "otto", "rory", "mira"} {
		visitors := []*visitor{p.bearer("ghu_unknown")}
		if i != stranger {
			visitors = []*visitor{p.signIn(login), p.bearer(p.github.UserToken(login)), p.bearer(p.github.PersonalToken(login))}
		}
		for _, probe := range probes {
			for n, v := range visitors {
				if n > 0 && !strings.Contains(probe.route, " /api/") {
					continue
				}
				r := v.probe(probe).expect(probe.want[i])
				toSignIn := strings.HasPrefix(r.Header.Get("Location"), "/signin?")
				if r.StatusCode == http.StatusSeeOther && probe.route != "POST /signout" && toSignIn != (i == stranger) {
					t.Errorf("%s sent %q to %s", probe.route, login, r.Header.Get("Location"))
				}
				if i <= outsider {
					r.lacks("evicted", "Backups exit", "area/scheduler", "mode: review", "/cases/example")
				}
			}
		}
	}
}

func TestChangesFromAnotherSiteAreRefused(t *testing.T) {
	p := newProject(t)
	mira := p.signIn("mira")
	for _, probe := range p.probes() {
		if strings.HasPrefix(probe.route, "POST") && probe.route != "POST /webhook" {
			mira.with("Sec-Fetch-Site", "same-site").probe(probe).expect(http.StatusForbidden, "another site")
			mira.with("Origin", "https://elsewhere.example").probe(probe).expect(http.StatusForbidden, "another site")
		}
	}
}

func TestUntilSignInIsConfiguredLittleAnswers(t *testing.T) {
	open := map[string]bool{"/webhook": true, "/healthz": true, "/readyz": true, "/static/:name": true}
	for name, configure := range map[string]func(*site){
		"a public address and no App": func(s *site) { s.PublicURL = &url.URL{Scheme: "https", Host: "precedent.example"} },
		"an App with no OAuth client": func(s *site) { s.withApp().Credentials.Given.ClientID, s.Credentials.Given.ClientSecret = "", "" },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, kbtest.Open(t), githubtest.New(t))
			configure(s)
			v := s.start().bearer(s.github.UserToken("mira"))
			for _, route := range s.routes().Routes() {
				if !open[route.Path] {
					v.send(route.Method, route.Path, "").expect(http.StatusForbidden)
				}
			}
		})
	}
}
