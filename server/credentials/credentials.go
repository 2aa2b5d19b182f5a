// Package credentials finds the GitHub App's secrets: those that the operator
// gave, or else those that set-up stored.
package credentials

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"precedent/kb"
	"precedent/server/secret"
)

// ErrNone means that no App has been configured.
var ErrNone = errors.New("no GitHub App is configured")

// An App is a GitHub App's credentials. Printed or logged, it shows only its ID.
type App struct {
	ID            int64  `json:"id"`
	PrivateKey    string `json:"private_key"` // PEM
	WebhookSecret string `json:"webhook_secret"`
	ClientID      string `json:"client_id"` // empty when sign-in is not configured
	ClientSecret  string `json:"client_secret"`
}

// Format implements [fmt.Formatter].
func (a App) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, a.LogValue().String()) }

// LogValue implements [slog.LogValuer].
func (a App) LogValue() slog.Value { return slog.StringValue(fmt.Sprintf("App %d", a.ID)) }

// complete names what is missing from credentials that were given in part.
func (a App) complete() error {
	var missing []string
	need := func(lacking bool, name string) {
		if lacking {
			missing = append(missing, name)
		}
	}
	need(a.ID == 0, "PRECEDENT_APP_ID")
	need(a.PrivateKey == "", "PRECEDENT_PRIVATE_KEY")
	need(a.WebhookSecret == "", "PRECEDENT_WEBHOOK_SECRET")
	need(a.ClientID == "" && a.ClientSecret != "", "PRECEDENT_CLIENT_ID")
	need(a.ClientSecret == "" && a.ClientID != "", "PRECEDENT_CLIENT_SECRET")
	if missing != nil {
		return fmt.Errorf("the App's credentials are incomplete: set %s too", strings.Join(missing, " and "))
	}
	return nil
}

// A Source is where credentials come from.
type Source struct {
	Given App // by the operator; unless zero, the store is not consulted
	Store *kb.Store
	Key   string // encrypts what is stored; if empty, the one in Dir does
	Dir   string // the data directory, which holds the [KeyFile]
}

// Load returns the App's credentials, or [ErrNone].
func (s Source) Load(ctx context.Context) (App, error) {
	if s.Given != (App{}) {
		return s.Given, s.Given.complete()
	}
	sealed, err := s.Store.Credentials(ctx)
	if errors.Is(err, kb.ErrNotFound) {
		return App{}, ErrNone
	}
	if err != nil {
		return App{}, err
	}
	key, err := s.key()
	if err != nil {
		return App{}, err
	}
	data, err := secret.Open(key, sealed)
	if err != nil {
		return App{}, fmt.Errorf("the App's stored credentials open only with the key that set-up used: "+
			"give it as PRECEDENT_SECRET_KEY, or unset that and put it in %s", s.keyPath())
	}
	var app App
	if json.Unmarshal(data, &app) != nil { // its error may quote the data
		return App{}, errors.New("the stored credentials are damaged")
	}
	return app, nil
}

// Save stores the credentials of a new App. It fails if there is one already.
func (s Source) Save(ctx context.Context, app App) error {
	key, err := s.ensureKey()
	if err != nil {
		return err
	}
	data, err := json.Marshal(app)
	if err == nil {
		data, err = secret.Seal(key, data)
	}
	if err != nil {
		return fmt.Errorf("sealing the App's credentials: %w", err)
	}
	return s.Store.AddCredentials(ctx, data)
}
