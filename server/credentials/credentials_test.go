package credentials

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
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

func TestABackupOpensOnlyWithTheKeyFile(t *testing.T) {
	at, restoredAt := kbtest.SQLite(t), kb.Location{Dir: t.TempDir()}
	source := Source{Store: kbtest.OpenAt(t, at), Dir: at.Dir}
	if err := errors.Join(source.Save(t.Context(), whole), source.Store.Backup(t.Context(), filepath.Join(restoredAt.Dir, kb.SQLiteFile))); err != nil {
		t.Fatal(err)
	}
	restored := Source{Store: kbtest.OpenAt(t, restoredAt), Dir: restoredAt.Dir}
	if _, err := restored.Load(t.Context()); err == nil || !strings.Contains(err.Error(), restored.keyPath()) {
		t.Errorf("without the key: %v", err)
	}
	key, err := os.ReadFile(source.keyPath())
	if err != nil {
		t.Fatal(err)
	}
	if got, err := (Source{Store: restored.Store, Key: string(key)}).Load(t.Context()); err != nil || got != whole {
		t.Errorf("with the key given: %v, %v", got, err)
	}
	if err := os.WriteFile(restored.keyPath(), fmt.Appendf(nil, "\ufeff%s\r\n", bytes.TrimSpace(key)), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := restored.Load(t.Context()); err != nil || got != whole {
		t.Errorf("with the key file: %v, %v", got, err)
	}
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
