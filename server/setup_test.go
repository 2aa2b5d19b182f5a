package server

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

func TestSetupStartsTheAppOnEveryReplica(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		github := githubtest.New(t)
		first, second := newSite(t, store, github), newSite(t, store, github)
		if second.Credentials.Dir = first.Credentials.Dir; store.Postgres() {
			first.Credentials.Key, second.Credentials.Key = "shared", "shared"
		}
		first.start()
		v := second.start().stranger()
		v.get("/setup?token=guess").expect(http.StatusForbidden)
		v.get(setupCallback + "?state=guess&code=x").expect(http.StatusForbidden)

		page := v.get(first.setupLink()).expect(http.StatusOK)
		manifest := regexp.MustCompile(`name="manifest" value="(.*)"`).FindStringSubmatch(page.text)[1]
		form := url.Values{"manifest": {html.UnescapeString(manifest)}, "organisation": {" @example"}}
		onward := v.post(first.setupLink(), form).expect(http.StatusTemporaryRedirect).Header.Get("Location")
		if !strings.HasPrefix(onward, github.URL+"/organizations/example/settings/apps/new?state=") {
			t.Errorf("the form goes on to %s", onward)
		}
		back := v.post(onward, form)
		created := v.follow(back).expect(http.StatusOK, "/installations/new")

		v.follow(back).expect(http.StatusForbidden, "closed")
		for _, s := range []*site{first, second} {
			s.stranger().get(s.setupLink()).expect(http.StatusForbidden, "closed")
			s.stranger().get("/").expect(http.StatusSeeOther) // local mode has ended
		}

		// The replica that took no part does the work.
		second.stop()
		github.SendWebhooksTo(first.url + "/webhook")
		repo := github.Load(exampleTracker)
		github.Install(repo)
		first.awaitSync(repo)

		app := github.App()
		seen := created.text + first.log.String() + second.log.String()
		for _, secret := range []string{app.WebhookSecret, app.ClientSecret, string(app.PrivateKey[40:80])} {
			if strings.Contains(seen, secret) {
				t.Errorf("a page or a log holds %q", secret)
			}
		}
	})
}

func TestAReplicaWithoutTheKeyTakesNoPartInSetup(t *testing.T) {
	store, github := kbtest.OpenAt(t, kbtest.Postgres(t)), githubtest.New(t)
	keyed, keyless := newSite(t, store, github), newSite(t, store, github).start()
	if log := keyless.log.String(); keyless.setupLink() != "" || !strings.Contains(log, "PRECEDENT_SECRET_KEY") {
		t.Errorf("its log is:\n%s", log)
	}
	keyed.Credentials.Key = "shared"
	keyless.stranger().get(keyed.start().setupLink()).expect(http.StatusServiceUnavailable, "PRECEDENT_SECRET_KEY")
}
