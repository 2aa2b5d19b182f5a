package kb

import (
	"context"
	"database/sql"
	"time"
)

// A Session is one browser's sign-in. Its cookie is not stored, so the database
// alone lets nobody act as the user.
type Session struct {
	Digest    string // of the cookie
	UserID    int64  // on GitHub
	Token     []byte // the user's GitHub token, sealed with the cookie
	ExpiresAt time.Time
}

// AddSession stores a session, and forgets those that have expired.
func (s *Store) AddSession(ctx context.Context, session Session) error {
	err := s.write(ctx, func(tx *txn) error {
		if err := tx.exec(ctx, `DELETE FROM sessions WHERE expires_at <= $1`, instant(time.Now())); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO sessions (digest, user_id, token, expires_at) VALUES ($1, $2, $3, $4)`,
			session.Digest, session.UserID, session.Token, instant(session.ExpiresAt))
	})
	return wrap(err, "storing a session")
}

// Session returns the session with the digest, or [ErrNotFound] once it has expired.
func (s *Store) Session(ctx context.Context, digest string) (Session, error) {
	session, err := one(ctx, s, func(rows *sql.Rows) (v Session, err error) {
		err = rows.Scan(&v.Digest, &v.UserID, &v.Token, (*instant)(&v.ExpiresAt))
		return v, err
	}, `SELECT digest, user_id, token, expires_at FROM sessions WHERE digest = $1 AND expires_at > $2`,
		digest, instant(time.Now()))
	return session, wrap(err, "reading a session")
}

// DeleteSession ends a session, if it is there.
func (s *Store) DeleteSession(ctx context.Context, digest string) error {
	return wrap(s.exec(ctx, `DELETE FROM sessions WHERE digest = $1`, digest), "ending a session")
}

// DeleteSessionsOf ends every session of a GitHub user.
func (s *Store) DeleteSessionsOf(ctx context.Context, userID int64) error {
	return wrap(s.exec(ctx, `DELETE FROM sessions WHERE user_id = $1`, userID), "ending a user's sessions")
}
