package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

// An Installation is the App on one account.
type Installation struct {
	ID int64

	s           *Server
	account     string
	permissions Permissions
	suspendedAt time.Time
	removed     bool
}

// Install installs the App on repositories, which must have one owner.
func (s *Server) Install(first *Repo, more ...*Repo) *Installation {
	defer s.lock()()
	in := &Installation{ID: s.nextID(), s: s, account: first.owner(), permissions: s.app.permissions}
	s.installations = append(s.installations, in)
	for _, r := range append(more, first) {
		r.installation = in
	}
	in.announce("created")
	return in
}

// Suspend keeps the installation listed, but refuses its tokens and stops its events.
func (in *Installation) Suspend() {
	defer in.s.lock()()
	in.suspendedAt = in.s.tick()
	in.announce("suspend")
}

// Unsuspend undoes [Installation.Suspend].
func (in *Installation) Unsuspend() {
	defer in.s.lock()()
	in.suspendedAt = time.Time{}
	in.announce("unsuspend")
}

// Uninstall removes the App from the account.
func (in *Installation) Uninstall() {
	defer in.s.lock()()
	in.announce("deleted")
	for _, r := range in.repos() {
		r.installation = nil
	}
	in.removed = true
	in.s.installations = slices.DeleteFunc(in.s.installations, func(other *Installation) bool { return other == in })
}

// Accept sets one of the installation's permissions; the empty level takes it
// away. A token keeps the permissions that it was minted with, but loses its
// validity when one is taken away.
func (in *Installation) Accept(permission, level string) {
	defer in.s.lock()()
	before := in.permissions[permission]
	if in.permissions = in.permissions.changed(permission, level); !in.permissions.allow(permission, before) && before != "" {
		for token, c := range in.s.tokens {
			if c.installation == in {
				in.s.expire(token)
			}
		}
	}
	in.announce("new_permissions_accepted")
}

// Add lets the App at one more repository.
func (in *Installation) Add(r *Repo) {
	defer in.s.lock()()
	r.installation = in
	in.announceRepo("added", r)
}

// Remove takes a repository away from the App.
func (in *Installation) Remove(r *Repo) {
	defer in.s.lock()()
	r.installation = nil
	in.announceRepo("removed", r)
}

func (in *Installation) repos() []*Repo {
	return slices.DeleteFunc(in.s.allRepos(), func(r *Repo) bool { return r.installation != in })
}

func (in *Installation) announce(action string) {
	in.s.emit("installation", action, in.account, object{"installation": in.json(), "repositories": each(in.repos(), (*Repo).briefJSON)})
}

func (in *Installation) announceRepo(action string, r *Repo) {
	payload := object{"installation": in.json(), "repository_selection": "selected", "requester": nil}
	payload.fill([]object{}, "repositories_added repositories_removed")["repositories_"+action] = []object{r.briefJSON()}
	in.s.emit("installation_repositories", action, in.account, payload)
}

func (in *Installation) json() object {
	s := in.s
	o := object{
		"id": in.ID, "app_id": s.app.ID, "app_slug": s.app.Slug, "account": s.account(in.account),
		"target_id": idOf(in.account), "target_type": "Organization", "repository_selection": "selected",
		"html_url":    fmt.Sprintf("%s/organizations/%s/settings/installations/%d", s.URL, in.account, in.ID),
		"permissions": in.permissions, "events": s.app.events, "created_at": longAgo, "updated_at": longAgo,
		"single_file_name": nil, "suspended_at": stamp(in.suspendedAt), "suspended_by": nil,
	}
	if !in.suspendedAt.IsZero() {
		o["suspended_by"] = s.account(in.account)
	}
	return o.links(fmt.Sprintf("%s%s/app/installations/%d", s.URL, restRoot, in.ID), "access_tokens repositories")
}

// installation returns the one that the path names, or nil.
func (c *call) installation() *Installation {
	for _, in := range c.installations {
		if in.ID == c.number("installation_id") {
			return in
		}
	}
	return nil
}

func (c *call) listInstallations() reply { return ok(page(c, c.installations, (*Installation).json)) }

func (c *call) getInstallation() reply {
	if in := c.installation(); in != nil {
		return ok(in.json())
	}
	return notFound()
}

func (c *call) mintToken() reply {
	in := c.installation()
	if in == nil {
		return notFound()
	}
	if !in.suspendedAt.IsZero() {
		return refuse(http.StatusForbidden, suspended)
	}
	token := c.issueToken("ghs_", credential{kind: asInstallation, login: c.app.Login(), installation: in, permissions: in.permissions}, time.Hour)
	return reply{http.StatusCreated, object{"token": token, "expires_at": stamp(c.tokens[token].expires), "permissions": in.permissions}}
}

func (c *call) listInstalledRepos() reply {
	repos := c.caller.installation.repos()
	return ok(object{"total_count": len(repos), "repositories": page(c, repos, (*Repo).json)})
}
