package gh

import (
	"context"
	"net/url"
)

// A Manifest describes an App for GitHub to create. A browser posts its JSON,
// as the form field "manifest", to [Host.NewAppURL].
type Manifest struct {
	Name         string       `json:"name,omitempty"`
	URL          string       `json:"url"`
	Description  string       `json:"description,omitempty"`
	Hook         ManifestHook `json:"hook_attributes"`
	RedirectURL  string       `json:"redirect_url"`
	CallbackURLs []string     `json:"callback_urls,omitempty"`
	SetupURL     string       `json:"setup_url,omitempty"`
	Public       bool         `json:"public"`
	Events       []string     `json:"default_events"`
	Permissions  Permissions  `json:"default_permissions"`
}

// A ManifestHook says where the new App's webhooks go.
type ManifestHook struct {
	URL    string `json:"url"`
	Active bool   `json:"active"`
}

// NewAppURL returns the page that creates an App from a manifest, for an
// organisation or, when that is empty, for the signed-in person.
func (h *Host) NewAppURL(organisation, state string) string {
	page := "/settings/apps/new?state=" + url.QueryEscape(state)
	if organisation != "" {
		page = "/organizations/" + url.PathEscape(organisation) + page
	}
	return h.URL() + page
}

// Credentials are a new App's secrets, which GitHub reveals only once.
type Credentials struct {
	Registration

	PrivateKey    string `json:"pem"`
	WebhookSecret string `json:"webhook_secret"`
	ClientID      string `json:"client_id"`
	ClientSecret  string `json:"client_secret"`
}

// ConvertManifest exchanges the code that ends the manifest flow for the App.
func (h *Host) ConvertManifest(ctx context.Context, code string) (Credentials, error) {
	var c Credentials
	rest, _ := h.newREST(checked{})
	_, err := post(ctx, rest, "app-manifests/"+url.PathEscape(code)+"/conversions", nil, &c)
	return c, failed(err, "creating the App from its manifest")
}
