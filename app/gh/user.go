package gh

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/go-github/v60/github"
)

// A User is a person's account.
type User struct {
	ID    int64
	Login string
}

// User returns the holder of the client's token.
func (c *Client) User(ctx context.Context) (User, error) {
	u, _, err := c.rest.Users.Get(ctx, "")
	return User{u.GetID(), u.GetLogin()}, failed(err, "fetching the signed-in user")
}

// UserRepos lists the repositories that a signed-in user can see through the
// App, each with the user's role.
func (c *Client) UserRepos(ctx context.Context) ([]Repo, error) {
	type page struct{ Installations []installationReply }
	var installations []installationReply
	err := eachPage(ctx, c.rest, "user/installations", func(p page) { installations = append(installations, p.Installations...) })
	if err != nil {
		return nil, failed(err, "listing the user's installations")
	}
	var repos []Repo
	for _, in := range installations {
		err := eachPage(ctx, c.rest, fmt.Sprintf("user/installations/%d/repositories", in.ID), func(p github.ListRepositories) {
			for _, r := range p.Repositories {
				repo := convertRepo(r)
				repo.Role, repo.Installation = max(RoleRead, highestRole(r.Permissions)), in.ID
				repos = append(repos, repo)
			}
		})
		// One account's policy must not shut the user out of the others.
		if unlessAbsent(err) != nil && !errors.Is(err, ErrSuspended) && !errors.Is(err, ErrForbidden) {
			return nil, failed(err, "listing the user's repositories of %s", in.Account.GetLogin())
		}
	}
	return repos, nil
}
