package gh

import (
	"context"
	"fmt"
	"net/url"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

// A Repo is a repository as GitHub now describes it.
type Repo struct {
	ID             int64
	Name           string // owner/name
	Public         bool   // neither private nor internal
	Archived       bool
	HasIssues      bool
	HasDiscussions bool

	// Set only by [Client.UserRepos].
	Role         Role  // the user's
	Installation int64 // through which they see it
}

// Stored returns the repository in the form that [kb.Store] keeps.
func (r Repo) Stored(installation int64) kb.Repo {
	return kb.Repo{Name: r.Name, GitHubID: r.ID, Installation: installation, Public: r.Public}
}

func convertRepo(r *github.Repository) Repo {
	return Repo{
		ID:             r.GetID(),
		Name:           r.GetFullName(),
		Public:         r != nil && r.Private != nil && !*r.Private && r.GetVisibility() != "internal",
		Archived:       r.GetArchived(),
		HasIssues:      r.GetHasIssues(),
		HasDiscussions: r.GetHasDiscussions(),
	}
}

// Repo fetches a repository by its name, or by a name that it once had.
func (c *Client) Repo(ctx context.Context, name string) (Repo, error) {
	r, _, err := get[*github.Repository](ctx, c.rest, repoPath(name))
	return convertRepo(r), failed(err, "fetching %s", name)
}

// RepoByID fetches a repository by GitHub's ID, which outlives its name.
func (c *Client) RepoByID(ctx context.Context, id int64) (Repo, error) {
	r, _, err := get[*github.Repository](ctx, c.rest, fmt.Sprintf("repositories/%d", id))
	return convertRepo(r), failed(err, "fetching repository %d", id)
}

// InstalledRepos lists the repositories of the client's installation.
func (c *Client) InstalledRepos(ctx context.Context) ([]Repo, error) {
	var repos []Repo
	err := eachPage(ctx, c.rest, "installation/repositories", func(page github.ListRepositories) {
		repos = append(repos, mapped(page.Repositories, convertRepo)...)
	})
	return repos, failed(err, "listing the installation's repositories")
}

// File returns a file of the default branch. It fails with [ErrNotFound] when
// there is none, and with [ErrRejected] when it is over a megabyte.
func (c *Client) File(ctx context.Context, repo, path string) ([]byte, error) {
	owner, name := split(repo)
	file, _, _, err := c.rest.Repositories.GetContents(ctx, owner, name, path, nil)
	var text string
	switch {
	case err != nil:
	case file == nil:
		err = ErrNotFound
	case file.GetEncoding() == "none":
		err = fmt.Errorf("%w (the file is larger than 1 MB)", ErrRejected)
	default:
		text, err = file.GetContent()
	}
	return []byte(text), failed(err, "fetching %s of %s", path, repo)
}

// Dir returns the paths of the files in a directory of the default branch. It
// fails with [ErrNotFound] when there is no such directory.
func (c *Client) Dir(ctx context.Context, repo, path string) ([]string, error) {
	owner, name := split(repo)
	file, entries, _, err := c.rest.Repositories.GetContents(ctx, owner, name, path, nil)
	if file != nil {
		err = ErrNotFound
	}
	var paths []string
	for _, e := range entries {
		if e.GetType() == "file" {
			paths = append(paths, e.GetPath())
		}
	}
	return paths, failed(err, "listing %s of %s", path, repo)
}

// A Role is what someone may do in a repository. Each includes those before it.
type Role int

// GitHub's roles. Anyone may read a public repository.
const (
	RoleNone Role = iota
	RoleRead
	RoleTriage
	RoleWrite
	RoleMaintain
	RoleAdmin
)

// roleNames are GitHub's two vocabularies for roles.
var roleNames = map[string]Role{
	"read": RoleRead, "pull": RoleRead, "triage": RoleTriage, "write": RoleWrite, "push": RoleWrite,
	"maintain": RoleMaintain, "admin": RoleAdmin,
}

func highestRole(granted map[string]bool) Role {
	role := RoleNone
	for name, ok := range granted {
		if ok {
			role = max(role, roleNames[name])
		}
	}
	return role
}

// Role returns someone's role in a repository. A custom role counts as the one
// that it is based on.
func (c *Client) Role(ctx context.Context, repo, login string) (Role, error) {
	// "permission" alone shows triage as read, and go-github lacks "role_name".
	r, _, err := get[struct {
		Permission string       `json:"permission"`
		RoleName   string       `json:"role_name"`
		User       *github.User `json:"user"`
	}](ctx, c.rest, repoPath(repo)+"/collaborators/"+url.PathEscape(login)+"/permission")
	role := max(roleNames[r.Permission], roleNames[r.RoleName], highestRole(r.User.GetPermissions()))
	return role, failed(unlessAbsent(err), "fetching the role of %s in %s", login, repo)
}
