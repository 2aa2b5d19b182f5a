package githubtest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

const maxAppName = 34

type manifest struct {
	Name        string `json:"name"`
	URL         string `json:"url"`
	Description string `json:"description"`
	Hook        struct {
		URL    string `json:"url"`
		Active *bool  `json:"active"`
	} `json:"hook_attributes"`
	RedirectURL    string      `json:"redirect_url"`
	CallbackURLs   []string    `json:"callback_urls"`
	SetupURL       string      `json:"setup_url"`
	SetupOnUpdate  bool        `json:"setup_on_update"`
	Public         bool        `json:"public"`
	OAuthOnInstall bool        `json:"request_oauth_on_install"`
	Events         []string    `json:"default_events"`
	Permissions    Permissions `json:"default_permissions"`
}

// A pendingApp awaits the conversion of its code.
type pendingApp struct {
	manifest

	code string
}

func parseManifest(text string) (m manifest, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&m); err != nil {
		return m, err
	}
	if m.URL == "" || m.RedirectURL == "" || m.Permissions == nil {
		return m, errors.New("url, redirect_url and default_permissions are needed")
	}
	if len(m.Name) > maxAppName {
		return m, errors.New("the name is too long")
	}
	m.Permissions = m.Permissions.changed("metadata", "read")
	for _, event := range m.Events {
		if !m.Permissions.allow(eventNeeds[event], "read") {
			return m, fmt.Errorf("default events are not supported by permissions: %s", event)
		}
	}
	return m, nil
}

// newApp acts as though the person confirmed at once.
func (s *Server) newApp(w http.ResponseWriter, r *http.Request) {
	m, err := parseManifest(r.PostFormValue("manifest"))
	if err != nil {
		http.Error(w, "Invalid GitHub App configuration: "+err.Error(), http.StatusUnprocessableEntity)
		return
	}
	s.oauth.manifest = &pendingApp{m, rand.Text()}
	sendBack(w, r, m.RedirectURL, "code", s.oauth.manifest.code)
}

// convertManifest replaces the App with the one that the manifest describes.
func (c *call) convertManifest() reply {
	m := c.oauth.manifest
	if m == nil || m.code != c.params["code"] {
		return notFound()
	}
	app := newRegistration()
	app.ID, app.Slug = c.app.ID+1, strings.ToLower(strings.ReplaceAll(cmp.Or(m.Name, app.Slug), " ", "-"))
	app.callbacks, app.permissions, app.events = m.CallbackURLs, m.Permissions, append([]string{}, m.Events...)
	if m.Hook.Active == nil || *m.Hook.Active {
		app.hookURL = m.Hook.URL
	}
	c.app, c.oauth.manifest = app, nil
	return reply{http.StatusCreated, c.appJSON().with(object{
		"pem": string(app.PrivateKey), "webhook_secret": app.WebhookSecret, "client_secret": app.ClientSecret,
	})}
}

func installPage(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, "<!doctype html><title>Install</title><h1>Install the App</h1>")
}
