package gh

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"precedent/kb"
)

// reposPerQuery makes a query cost one point of the rate limit.
const reposPerQuery = 100

const readableFragment = `
fragment readable on Repository { databaseId visibility issues(first: 1) { nodes { number } } }`

// Readable returns GitHub's ids for those of the repositories whose issues the
// client may read. A token can be limited to a repository's metadata, so one that
// is not public counts only if GitHub does show an issue of it.
func (c *Client) Readable(ctx context.Context, repos []kb.Repo) ([]int64, error) {
	type answer struct {
		DatabaseID int64
		Visibility string
		Issues     connection[struct{ Number int }]
	}
	var ids []int64
	for batch := range slices.Chunk(repos, reposPerQuery) {
		// Each repository that is kept from the client is an error, beside the others' answers.
		byAlias, err := query[map[string]answer](ctx, c, readableQuery(batch), variables{})
		if err != nil && (!Permanent(err) || errors.Is(err, ErrUnauthorized)) {
			return nil, failed(err, "asking which repositories can be read")
		}
		for _, repo := range byAlias {
			if repo.Visibility == "PUBLIC" || len(repo.Issues.Nodes) > 0 {
				ids = append(ids, repo.DatabaseID)
			}
		}
	}
	return ids, nil
}

func readableQuery(repos []kb.Repo) operation {
	var fields strings.Builder
	for i, repo := range repos {
		owner, name := split(repo.Name)
		fmt.Fprintf(&fields, " r%d: repository(owner: %q, name: %q) { ...readable }", i, owner, name)
	}
	return operation{"issues: read", "query Readable {" + fields.String() + " }" + readableFragment}
}
