// Package auth learns from GitHub who a visitor is and what they may see and do.
package auth

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"precedent/app/gh"
	"precedent/kb"
	"precedent/server/secret"
)

// ErrStranger means that the visitor has shown no valid session or token.
var ErrStranger = errors.New("not signed in")

// A Viewer is a visitor and their rights. Each scope lies within the one before.
type Viewer struct {
	Login  string
	Read   kb.Scope // the cases that they may see
	Member kb.Scope // installed repositories, whose activity and settings they may see
	Triage kb.Scope // what they may change

	GitHub *gh.Client // acts as them; nil on a local server
}

// Owner returns the viewer of a local server, whose data is their own.
func Owner() Viewer {
	all := kb.Scope{All: true}
	return Viewer{Read: all, Member: all, Triage: all}
}

// Rights turns GitHub tokens into viewers. It is safe for concurrent use.
type Rights struct {
	host    *gh.Host
	store   *kb.Store
	recheck time.Duration

	mu    sync.Mutex
	known map[string]grant // by the token's digest
}

// A grant is what GitHub said of one token.
type grant struct {
	login string
	roles map[int64]gh.Role // by GitHub's ID; RoleNone for what is visible but not joined
	repos []kb.Repo         // that the store had then
	at    time.Time
}

// NewRights returns Rights to the store's repositories. What the host says of a
// token is believed for the recheck period, or until those repositories change.
func NewRights(host *gh.Host, store *kb.Store, recheck time.Duration) *Rights {
	return &Rights{host: host, store: store, recheck: recheck, known: map[string]grant{}}
}

// Viewer returns the holder of a GitHub token, or [ErrStranger].
func (r *Rights) Viewer(ctx context.Context, token string) (Viewer, error) {
	repos, err := r.store.Repos(ctx)
	if err != nil {
		return Viewer{}, err
	}
	granted, err := r.grant(ctx, token, repos)
	if errors.Is(err, gh.ErrUnauthorized) {
		return Viewer{}, ErrStranger
	}
	if err != nil {
		return Viewer{}, &GitHubError{err}
	}
	viewer := Viewer{Login: granted.login, GitHub: r.host.Client(token)}
	for _, repo := range repos {
		role, visible := granted.roles[repo.GitHubID]
		if visible {
			viewer.Read.Repos = append(viewer.Read.Repos, repo.ID)
		}
		if role >= gh.RoleRead {
			viewer.Member.Repos = append(viewer.Member.Repos, repo.ID)
		}
		if role >= gh.RoleTriage {
			viewer.Triage.Repos = append(viewer.Triage.Repos, repo.ID)
		}
	}
	return viewer, nil
}

// A GitHubError means that GitHub could not be asked about a visitor. What it
// said earlier is not used in its place.
type GitHubError struct{ Err error }

func (e *GitHubError) Error() string { return e.Err.Error() }
func (e *GitHubError) Unwrap() error { return e.Err }

func (r *Rights) grant(ctx context.Context, token string, repos []kb.Repo) (grant, error) {
	digest := secret.Digest(token)
	r.mu.Lock()
	granted := r.known[digest]
	r.mu.Unlock()
	// Whoever has just installed the App should not wait to see their repositories.
	if time.Since(granted.at) < r.recheck && slices.Equal(granted.repos, repos) {
		return granted, nil
	}
	granted, err := r.ask(ctx, token, repos)
	if err != nil {
		return grant{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.known, func(_ string, g grant) bool { return time.Since(g.at) >= r.recheck })
	r.known[digest] = granted
	return granted, nil
}
