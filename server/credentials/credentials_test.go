package credentials

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"precedent/kb"
	"precedent/kb/kbtest"
)

var whole = App{ID: 7, PrivateKey: "hush-1", WebhookSecret: "hush-2", ClientID: "client", ClientSecret: "hush-3"}

func TestStoredCredentials(t *testing.T) {
	kbtest.Each(t, func(t *testing.T, store *kb.Store) {
		source := Source{Store: store, Key: "right"}
		if _, err := source.Load(t.Context()); !errors.Is(err, ErrNone) {
			t.Errorf("before set-up: %v", err)
		}
		if err := source.Save(t.Context(), whole); err != nil {
			t.Fatal(err)
		}
		if err := source.Save(t.Context(), App{ID: 8}); err == nil {
			t.Error("a second App replaced the first")
		}
		if got, err := source.Load(t.Context()); err != nil || got != whole {
			t.Errorf("loaded %v, %v", got, err)
		}
		if stored, err := store.Credentials(t.Context()); err != nil || bytes.Contains(stored, []byte("hush")) {
			t.Errorf("stored as %q, %v", stored, err)
		}
		source.Key = "wrong"
		if _, err := source.Load(t.Context()); err == nil || !strings.Contains(err.Error(), "PRECEDENT_SECRET_KEY") {
			t.Errorf("with another key: %v", err)
		}
	})
}

func TestGivenCredentialsMustBeWhole(t *testing.T) {
	for missing, given := range map[string]App{
		"PRECEDENT_PRIVATE_KEY and PRECEDENT_WEBHOOK_SECRET": {ID: 7},
		"PRECEDENT_APP_ID":        {PrivateKey: "hush", WebhookSecret: "hush"},
		"PRECEDENT_CLIENT_SECRET": {ID: 7, PrivateKey: "hush", WebhookSecret: "hush", ClientID: "client"},
		"PRECEDENT_CLIENT_ID":     {ID: 7, PrivateKey: "hush", WebhookSecret: "hush", ClientSecret: "hush"},
	} {
		if _, err := (Source{Given: given}).Load(t.Context()); err == nil || !strings.Contains(err.Error(), "set "+missing+" too") {
			t.Errorf("without %s: %v", missing, err)
		}
	}
}

func TestSecretsAreNotPrinted(t *testing.T) {
	var out strings.Builder
	fmt.Fprintf(&out, "%v %+v %#v %s", whole, &whole, whole, whole)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("loaded", "app", whole)
	if strings.Contains(out.String(), "hush") {
		t.Error(out.String())
	}
}
