package githubtest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"maps"
	"slices"
	"strconv"
	"sync"
)

// An App is the registered App's identity and secrets.
type App struct {
	ID            int64
	Slug          string
	PrivateKey    []byte // PEM
	WebhookSecret string
	ClientID      string
	ClientSecret  string
}

// Login returns the author of the App's comments.
func (a App) Login() string { return a.Slug + botSuffix }

type registration struct {
	App

	hookURL     string
	callbacks   []string
	permissions Permissions
	events      []string
}

// appKey is shared by all servers, as making one takes a while.
var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err) // only for a bad size
	}
	return key
})

// eventNeeds are the events that an App can subscribe to, with the permission that each needs.
var eventNeeds = map[string]string{
	"issues": "issues", "issue_comment": "issues", "discussion": "discussions", "discussion_comment": "discussions",
	"pull_request": "pull_requests", "release": "contents", "push": "contents", "repository": "metadata", "label": "metadata",
}

func newRegistration() registration {
	return registration{
		App: App{
			ID: 4242, Slug: "precedent", ClientID: "Iv23" + rand.Text(), ClientSecret: rand.Text(), WebhookSecret: rand.Text(),
			PrivateKey: pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())}),
		},
		permissions: Permissions{"issues": "write", "discussions": "write", "pull_requests": "read", "contents": "read", "metadata": "read"},
		events:      slices.Sorted(maps.Keys(eventNeeds)),
	}
}

// App returns the App, which the manifest flow replaces.
func (s *Server) App() App {
	defer s.lock()()
	return s.app.App
}

// Env returns the environment that has the program act as the App.
func (s *Server) Env() []string {
	app := s.App()
	return []string{
		"PRECEDENT_GITHUB_URL=" + s.URL,
		"PRECEDENT_APP_ID=" + strconv.FormatInt(app.ID, 10),
		"PRECEDENT_PRIVATE_KEY=" + string(app.PrivateKey),
		"PRECEDENT_WEBHOOK_SECRET=" + app.WebhookSecret,
		"PRECEDENT_CLIENT_ID=" + app.ClientID,
		"PRECEDENT_CLIENT_SECRET=" + app.ClientSecret,
	}
}

// AskFor changes a permission that the App asks for; the empty level drops it.
// Existing installations keep what they accepted.
func (s *Server) AskFor(permission, level string) {
	defer s.lock()()
	s.app.permissions = s.app.permissions.changed(permission, level)
}

func (p Permissions) changed(permission, level string) Permissions {
	p = maps.Clone(p)
	if p[permission] = level; level == "" {
		delete(p, permission)
	}
	return p
}

// Subscribe replaces the events that the App is sent, which at first are all.
func (s *Server) Subscribe(events ...string) {
	defer s.lock()()
	s.app.events = append([]string{}, events...)
}

func (s *Server) appJSON() object {
	return object{
		"id": s.app.ID, "slug": s.app.Slug, "name": s.app.Slug, "node_id": "A_" + s.app.Slug, "client_id": s.app.ClientID,
		"owner": s.account("operator"), "description": nil, "external_url": s.URL, "html_url": s.URL + "/github-apps/" + s.app.Slug,
		"permissions": s.app.permissions, "events": s.app.events, "created_at": longAgo, "updated_at": longAgo,
	}
}

func (c *call) getApp() reply { return ok(c.appJSON()) }

func (c *call) getHookConfig() reply {
	config := object{"content_type": "json", "insecure_ssl": "0", "secret": "********"}
	if c.app.hookURL != "" {
		config["url"] = c.app.hookURL
	}
	return ok(config)
}
