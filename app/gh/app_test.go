package gh_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"golang.org/x/oauth2"

	"precedent/app/gh"
	"precedent/app/githubtest"
)

func TestPrivateKeyAsPeopleKeepIt(t *testing.T) {
	w := newWorld(t)
	key := string(w.App().PrivateKey)
	for _, form := range []string{"\ufeff" + strings.ReplaceAll(key, "\n", "\r\n"), `"` + strings.ReplaceAll(key, "\n", `\n`) + `"`} {
		app := got(w.host.App(w.App().ID, []byte(form)))(t)
		same(t, got(app.Registration(t.Context()))(t).Slug, w.App().Slug)
	}
	if _, err := w.host.App(1, []byte(key[:200])); err == nil || strings.Contains(err.Error(), key[40:60]) {
		t.Errorf("half a key gave the error %v", err)
	}
	impostor := got(w.host.App(w.App().ID+1, []byte(key)))(t)
	failsWith(t, errOf(impostor.Registration(t.Context())), gh.ErrUnauthorized)
}

func TestInstallationLife(t *testing.T) {
	w := newWorld(t)
	ctx, id := t.Context(), w.installation.ID
	use := func() error { return errOf(w.app.Client(id).Repo(ctx, repoName)) }
	succeed(t, use())
	in := got(w.app.Installation(ctx, id))(t)
	same(t, []bool{in.Permissions.Allow("discussions", "read"), in.Permissions.Allow("contents", "write")}, []bool{true, false})

	w.installation.Suspend()
	failsWith(t, use(), gh.ErrSuspended)
	w.app.Forget(id)
	failsWith(t, use(), gh.ErrSuspended)
	in.Suspended = true
	same(t, got(w.app.Installations(ctx))(t), []gh.Installation{in})

	w.installation.Unsuspend()
	succeed(t, use())
	w.installation.Uninstall()
	failsWith(t, use(), gh.ErrUninstalled)
	failsWith(t, errOf(w.app.Installation(ctx, id)), gh.ErrUninstalled)
}

func TestFailedDeliveriesAreRedelivered(t *testing.T) {
	w := newWorld(t)
	ctx, since := t.Context(), time.Now().Add(-time.Hour)
	w.Outage(func() {
		w.repo.Open("ann", "Lost", "").Comment("ann", "Lost too.")
		succeed(t, w.app.Redeliver(ctx, got(w.app.FailedDeliveries(ctx, since))(t)[1].ID))
	})
	for range 120 {
		w.repo.Open("bob", "Delivered", "")
	}
	w.FailOnce(githubtest.ServerError, "/deliveries", "cursor")
	lost := got(w.app.FailedDeliveries(ctx, since))(t)
	if len(lost) != 2 || lost[0].Event != "issues" || lost[1].Attempts != 2 {
		t.Fatalf("lost %+v, want an issue, then a comment tried twice", lost)
	}
	same(t, got(w.app.FailedDeliveries(ctx, time.Now().Add(time.Hour)))(t), nil)

	succeed(t, w.app.Redeliver(ctx, lost[0].ID))
	same(t, got(w.app.FailedDeliveries(ctx, since))(t), lost[1:])
}

// returned gives the code with which GitHub sends the browser back.
func returned(t *testing.T, method, address string, form url.Values) string {
	t.Helper()
	req := got(http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode())))(t)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	resp, err := http.DefaultTransport.RoundTrip(req)
	succeed(t, err)
	defer resp.Body.Close()
	query := got(resp.Location())(t).Query()
	same(t, query.Get("state"), "a&b")
	return query.Get("code")
}

func TestManifestFlow(t *testing.T) {
	w := newWorld(t)
	ctx, site := t.Context(), elsewhere(t)
	manifest := got(json.Marshal(gh.Manifest{
		Name: "Acme Precedent", URL: site, RedirectURL: site + "/setup", Hook: gh.ManifestHook{URL: site + "/webhook", Active: true},
		Events: []string{"issues"}, Permissions: gh.Permissions{"issues": "write"},
	}))(t)
	code := returned(t, http.MethodPost, w.host.NewAppURL("acme", "a&b"), url.Values{"manifest": {string(manifest)}})

	created := got(w.host.ConvertManifest(ctx, code))(t)
	same(t, []string{created.Slug, created.WebhookSecret, created.ClientSecret}, []string{"acme-precedent", w.App().WebhookSecret, w.App().ClientSecret})
	app := got(w.host.App(created.ID, []byte(created.PrivateKey)))(t)
	same(t, got(app.Hook(ctx))(t), gh.Hook{URL: site + "/webhook", Signed: true})

	_, err := w.host.ConvertManifest(ctx, code)
	failsWith(t, err, gh.ErrNotFound)
	w.FailOnce(githubtest.LostReply)
	if _, err := w.host.ConvertManifest(ctx, code); err == nil || strings.Contains(err.Error(), code) {
		t.Errorf("got the error %v, want one without the code", err)
	}
}

func TestSignedInUser(t *testing.T) {
	w := newWorld(t)
	ctx := t.Context()
	w.repo.Grant("ann", "triage")
	w.installation.Add(w.Repo("acme/unrelated"))
	paused := w.Repo("ann/paused")
	w.Install(paused).Suspend()

	config := oauth2.Config{ClientID: w.App().ClientID, ClientSecret: w.App().ClientSecret, Endpoint: w.host.OAuth(), RedirectURL: elsewhere(t)}
	w.SetCallbackURL(config.RedirectURL)
	w.SignInAs("ann")
	verifier := oauth2.GenerateVerifier()
	signIn := func(verifiedBy string) (*oauth2.Token, error) {
		code := returned(t, http.MethodGet, config.AuthCodeURL("a&b", oauth2.S256ChallengeOption(verifier)), nil)
		return config.Exchange(ctx, code, oauth2.VerifierOption(verifiedBy))
	}
	_ = failsAs[*oauth2.RetrieveError](t, errOf(signIn("another")))
	client := w.host.Client(got(signIn(verifier))(t).AccessToken)

	same(t, got(client.User(ctx))(t).Login, "ann")
	repos := got(client.UserRepos(ctx))(t)
	if len(repos) != 1 || repos[0].Name != repoName || repos[0].Role != gh.RoleTriage || repos[0].Installation != w.installation.ID {
		t.Errorf("ann sees %+v, want only %s, to triage", repos, repoName)
	}
	w.Revoke("ann")
	failsWith(t, errOf(client.User(ctx)), gh.ErrUnauthorized)
}
