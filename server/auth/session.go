package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"precedent/kb"
	"precedent/server/secret"
)

// SessionLife is as long as GitHub's user tokens last. Signing in again takes
// one click, so the refresh token, which is good for months, is never kept.
const SessionLife = 8 * time.Hour

// StartSession keeps a user's GitHub token, and returns the cookie that unlocks it.
func (r *Rights) StartSession(ctx context.Context, token string) (cookie string, err error) {
	user, err := r.host.Client(token).User(ctx)
	if err != nil {
		return "", &GitHubError{err}
	}
	cookie = rand.Text()
	sealed, err := secret.Seal(cookie, []byte(token))
	if err != nil {
		return "", fmt.Errorf("sealing a user's token: %w", err)
	}
	return cookie, r.store.AddSession(ctx, kb.Session{
		Digest: secret.Digest(cookie), UserID: user.ID, Token: sealed, ExpiresAt: time.Now().Add(SessionLife),
	})
}

// SessionViewer returns the holder of a session's cookie, or [ErrStranger].
func (r *Rights) SessionViewer(ctx context.Context, cookie string) (Viewer, error) {
	session, err := r.store.Session(ctx, secret.Digest(cookie))
	if errors.Is(err, kb.ErrNotFound) {
		return Viewer{}, ErrStranger
	}
	if err != nil {
		return Viewer{}, err
	}
	token, err := secret.Open(cookie, session.Token)
	if err != nil {
		return Viewer{}, ErrStranger
	}
	return r.Viewer(ctx, string(token))
}

// EndSession makes a cookie worthless, on every replica.
func (r *Rights) EndSession(ctx context.Context, cookie string) error {
	return r.store.DeleteSession(ctx, secret.Digest(cookie))
}
