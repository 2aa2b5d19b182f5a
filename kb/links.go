package kb

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
)

// Mentioning returns the other threads whose title, body or comments mention
// ref, oldest first. They may be in any repository, private ones included.
func (s *Store) Mentioning(ctx context.Context, ref Ref) ([]*Thread, error) {
	threads, err := all(ctx, s, scanThread,
		selectThreads+` WHERE id IN (SELECT thread_id FROM links WHERE number = $1 AND folded_name = $2)`,
		ref.Number, fold(ref.Repo))
	// Sorting in SQL would copy every text once more.
	slices.SortFunc(threads, func(a, b *Thread) int {
		return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	return threads, wrap(err, "finding mentions of %s", ref)
}

// link records what t mentions.
func (e *edit) link(ctx context.Context, t *Thread) error {
	refs := append(Mentions(t.Title, t.Ref.Repo), Mentions(t.Body, t.Ref.Repo)...)
	for _, c := range t.Comments {
		refs = append(refs, Mentions(c.Body, t.Ref.Repo)...)
	}
	for _, ref := range refs {
		if ref.Is(t.Ref) {
			continue
		}
		err := e.exec(ctx, `INSERT INTO links (number, folded_name, thread_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			ref.Number, fold(ref.Repo), t.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

// touchMentioned touches the posts of its own repository that a thread mentions, itself
// or by way of two pull requests: a revert may name only a backport, and that only the fix.
func (e *edit) touchMentioned(ctx context.Context, repo RepoID, id ThreadID) error {
	const hops, most = 3, 200 // pull requests to go by; a batch of backports names a few dozen
	var posts []ThreadID
	pulls, done := []ThreadID{id}, 0
	for range hops {
		for end := min(len(pulls), most); done < end; done++ {
			found, err := e.mentioned(ctx, repo, pulls[done])
			if err != nil {
				return err
			}
			for _, m := range found {
				if m.kind != Pull {
					posts = append(posts, m.id)
				} else if !slices.Contains(pulls, m.id) {
					pulls = append(pulls, m.id)
				}
			}
		}
	}
	slices.Sort(posts)
	return e.touch(ctx, repo, slices.Compact(posts)...)
}

type mention struct {
	id   ThreadID
	kind Kind
}

// mentioned returns the stored threads of its own repository that a thread mentions. It looks
// each up by itself: PostgreSQL plans a join during an import as if the tables were still empty.
func (e *edit) mentioned(ctx context.Context, repo RepoID, id ThreadID) ([]mention, error) {
	const target = ` FROM threads WHERE repo_id = $1 AND number = links.number)`
	found, err := all(ctx, e, func(rows *sql.Rows) (m mention, err error) {
		err = rows.Scan(&m.id, (*string)(&m.kind))
		return m, err
	}, `SELECT COALESCE((SELECT id`+target+`, 0), COALESCE((SELECT kind`+target+`, '')
		FROM links WHERE thread_id = $2 AND folded_name = (SELECT folded_name FROM repos WHERE id = $1)`, repo, id)
	return slices.DeleteFunc(found, func(m mention) bool { return m.id == 0 }), err
}

// redirectLinks makes links follow a repository to its new name.
func (e *edit) redirectLinks(ctx context.Context, from, to string) error {
	if fold(from) == fold(to) {
		return nil
	}
	err := e.exec(ctx, `INSERT INTO links (number, folded_name, thread_id)
		SELECT number, CAST($1 AS TEXT), thread_id FROM links WHERE folded_name = $2 ON CONFLICT DO NOTHING`, fold(to), fold(from))
	if err != nil {
		return err
	}
	return e.exec(ctx, `DELETE FROM links WHERE folded_name = $1`, fold(from))
}
