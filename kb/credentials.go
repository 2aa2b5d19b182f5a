package kb

import (
	"context"
	"time"
)

// AddCredentials stores the App's credentials and voids every set-up token. It
// fails if there are credentials already.
func (s *Store) AddCredentials(ctx context.Context, data []byte) error {
	err := s.write(ctx, func(tx *txn) error {
		if err := tx.exec(ctx, `INSERT INTO credentials (id, data) VALUES (1, $1)`, data); err != nil {
			return err
		}
		return tx.exec(ctx, `DELETE FROM setup_tokens`)
	})
	return wrap(err, "storing the App's credentials")
}

// Credentials returns what [Store.AddCredentials] stored, or [ErrNotFound].
func (s *Store) Credentials(ctx context.Context) ([]byte, error) {
	data, err := one(ctx, s, scanValue[[]byte], `SELECT data FROM credentials`)
	return data, wrap(err, "reading the App's credentials")
}

// AddSetupToken stores the digest of a token that allows set-up until it
// expires, and forgets those that have.
func (s *Store) AddSetupToken(ctx context.Context, digest string, expires time.Time) error {
	err := s.write(ctx, func(tx *txn) error {
		if err := tx.exec(ctx, `DELETE FROM setup_tokens WHERE expires_at <= $1`, instant(time.Now())); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO setup_tokens (digest, expires_at) VALUES ($1, $2)`, digest, instant(expires))
	})
	return wrap(err, "storing a set-up token")
}

// HasSetupToken reports whether the token with the digest still allows set-up.
func (s *Store) HasSetupToken(ctx context.Context, digest string) (bool, error) {
	n, err := one(ctx, s, scanValue[int], `SELECT COUNT(*) FROM setup_tokens WHERE digest = $1 AND expires_at > $2`,
		digest, instant(time.Now()))
	return n > 0, wrap(err, "reading a set-up token")
}
