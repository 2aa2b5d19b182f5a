package kb

import "context"

// SyncState returns what was last given to [Store.PutSyncState], or [ErrNotFound].
func (s *Store) SyncState(ctx context.Context, repo RepoID) ([]byte, error) {
	state, err := one(ctx, s, scanValue[[]byte], `SELECT state FROM sync_states WHERE repo_id = $1`, repo)
	return state, wrap(err, "the sync state of repository %d", repo)
}

// PutSyncState records, as JSON, how far the fetching of a repository has come.
func (s *Store) PutSyncState(ctx context.Context, repo RepoID, state []byte) error {
	err := s.exec(ctx, `INSERT INTO sync_states (repo_id, state) VALUES ($1, $2)
		ON CONFLICT (repo_id) DO UPDATE SET state = excluded.state`, repo, string(state))
	return wrap(err, "storing the sync state of repository %d", repo)
}
