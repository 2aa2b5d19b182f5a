package kb

import (
	"context"
	"database/sql"
	"iter"
	"math"
)

// threadColumns are those that a copy of a thread sets, in the order of
// [Thread.columns]. Its comments follow them.
const threadColumns = `kind, github_id, node_id, url, title, author, author_bot, author_association,
	labels, own_labels, milestone, category, base, locked, created_at, updated_at, closed_at, merged_at,
	state_reason, hidden, corrected_by, corrected_at, correction_url, correction, body`

const (
	selectHeads   = `SELECT id, repo_id, (SELECT name FROM repos WHERE repos.id = repo_id), number, ` + threadColumns
	selectThreads = selectHeads + `, comments FROM threads`
	selectPosts   = selectHeads + `, NULL FROM threads`

	whereRef = ` WHERE repo_id = (SELECT id FROM repos WHERE folded_name = $1) AND number = $2`
)

// columns returns pointers to what is stored of t, to scan into or to write from.
func (t *Thread) columns() []any {
	c := &t.Correction
	return []any{
		(*string)(&t.Kind), &t.GitHubID, &t.NodeID, &t.URL, &t.Title, &t.Author.Login, &t.Author.Bot, &t.Author.Association,
		(*list)(&t.Labels), (*list)(&t.OwnLabels), &t.Milestone, &t.Category, &t.Base, &t.Locked,
		(*instant)(&t.CreatedAt), (*instant)(&t.UpdatedAt), (*instant)(&t.ClosedAt), (*instant)(&t.MergedAt),
		&t.StateReason, &c.Hidden, &c.By, (*instant)(&c.At), &c.URL, &c.Resolution, &t.Body, (*packedComments)(&t.Comments),
	}
}

func scanThread(rows *sql.Rows) (*Thread, error) {
	t := new(Thread)
	return t, rows.Scan(append([]any{(*int64)(&t.ID), (*int64)(&t.RepoID), &t.Ref.Repo, &t.Ref.Number}, t.columns()...)...)
}

// Thread returns the thread with its comments.
func (s *Store) Thread(ctx context.Context, id ThreadID) (*Thread, error) {
	t, err := one(ctx, s, scanThread, selectThreads+` WHERE id = $1`, id)
	return t, wrap(err, "thread %d", id)
}

// ThreadByRef returns the thread with its comments.
func (s *Store) ThreadByRef(ctx context.Context, ref Ref) (*Thread, error) {
	t, err := threadByRef(ctx, s, ref)
	return t, wrap(err, "thread %s", ref)
}

func threadByRef(ctx context.Context, q querier, ref Ref) (*Thread, error) {
	return one(ctx, q, scanThread, selectThreads+whereRef, fold(ref.Repo), ref.Number)
}

const (
	threadsPerPage = 200
	nextPage       = ` repo_id = $1 AND (created_at, number) > ($2, $3) ORDER BY created_at, number LIMIT $4`
)

// Threads yields the repository's threads with their comments, oldest first.
// No query is open while the loop's body runs, so it may use the store.
func (s *Store) Threads(ctx context.Context, repo RepoID) iter.Seq2[*Thread, error] {
	return s.pages(ctx, selectThreads+` WHERE`+nextPage, repo)
}

// Posts is like [Store.Threads], without pull requests and without comments.
func (s *Store) Posts(ctx context.Context, repo RepoID) iter.Seq2[*Thread, error] {
	return s.pages(ctx, selectPosts+` WHERE kind <> 'pull' AND`+nextPage, repo)
}

func (s *Store) pages(ctx context.Context, query string, repo RepoID) iter.Seq2[*Thread, error] {
	return func(yield func(*Thread, error) bool) {
		created, number := int64(math.MinInt64), 0
		for {
			page, err := all(ctx, s, scanThread, query, repo, created, number, threadsPerPage)
			if err != nil {
				yield(nil, wrap(err, "listing the threads of repository %d", repo))
				return
			}
			for _, t := range page {
				created, number = micros(t.CreatedAt), t.Ref.Number
				if !yield(t, nil) {
					return
				}
			}
			if len(page) < threadsPerPage {
				return
			}
		}
	}
}

// CorrectedFromComments returns the repository's threads whose resolution a
// maintainer took from a comment.
func (s *Store) CorrectedFromComments(ctx context.Context, repo RepoID) ([]*Thread, error) {
	threads, err := all(ctx, s, scanThread, selectThreads+` WHERE repo_id = $1 AND correction_url <> '' ORDER BY number`, repo)
	return threads, wrap(err, "listing the corrected threads of repository %d", repo)
}
