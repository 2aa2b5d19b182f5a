package credentials

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// KeyFile is the file in the data directory that holds the key, unless the
// operator gives one. It is apart from the database, so no copy of that has it.
const KeyFile = "secret.key"

// errNoSharedKey means that set-up must wait until the operator gives a key.
var errNoSharedKey = errors.New("with PostgreSQL, set-up needs a key to encrypt the App's credentials with: " +
	"set PRECEDENT_SECRET_KEY to a long random string, alike on every replica")

// Prepare makes sure that [Source.Save] has a key. Call it before asking GitHub
// for credentials, which it reveals only once.
func (s Source) Prepare() error {
	_, err := s.ensureKey()
	return err
}

func (s Source) keyPath() string { return filepath.Join(s.Dir, KeyFile) }

// key returns the operator's key, or else the file's, or else "".
func (s Source) key() (string, error) {
	if given := strings.TrimSpace(s.Key); given != "" {
		return given, nil
	}
	data, err := os.ReadFile(s.keyPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("reading the secret key: %w", err)
	}
	return strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff")), nil
}

func (s Source) ensureKey() (string, error) {
	if s.Store.Postgres() && strings.TrimSpace(s.Key) == "" {
		return "", errNoSharedKey // a file would be one replica's alone
	}
	key, err := s.key()
	if key != "" || err != nil {
		return key, err
	}
	key = rand.Text()
	if err := writeDurably(s.keyPath(), key+"\n"); err != nil {
		return "", fmt.Errorf("writing the secret key: %w", err)
	}
	return key, nil
}

// writeDurably returns once a private file is on disk, as what it encrypts will be.
func writeDurably(path, text string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}
