package githubtest

import (
	"cmp"
	"slices"
	"strings"

	"precedent/kb"
)

// roles are in rising order.
var roles = []string{"read", "triage", "write", "maintain", "admin"}

// Grant gives someone a role: read, triage, write, maintain or admin. The empty
// role takes it away.
func (r *Repo) Grant(login, role string) {
	defer r.s.lock()()
	if role != "" && !slices.Contains(roles, role) {
		r.s.t.Errorf("fake GitHub: %q is not a role", role)
	}
	r.roles[login] = role
}

// Conceal makes someone a private member of the organisation, whose posts show
// no association whatever their role.
func (r *Repo) Conceal(login string) {
	defer r.s.lock()()
	r.concealed[login] = true
}

// role returns the role that someone was given, if any.
func (r *Repo) role(login string) string {
	if strings.EqualFold(login, r.owner()) {
		return "admin"
	}
	return r.roles[login]
}

// effectiveRole counts anyone as a reader of a public repository.
func (r *Repo) effectiveRole(login string) string {
	if r.private {
		return r.role(login)
	}
	return cmp.Or(r.role(login), "read")
}

func (r *Repo) person(login string) kb.Person {
	p := kb.Person{Login: login, Bot: strings.HasSuffix(login, botSuffix), Association: "NONE"}
	switch {
	case strings.EqualFold(login, r.owner()):
		p.Association = "OWNER"
	case r.role(login) != "" && !r.concealed[login]:
		p.Association = "MEMBER"
	}
	return p
}

func (s *Server) personJSON(p kb.Person) any {
	if p.Bot {
		return s.userJSON(p.Login, true)
	}
	return s.account(p.Login)
}

func rightsJSON(role string) object {
	rights := object{}
	for i, name := range []string{"pull", "triage", "push", "maintain", "admin"} {
		rights[name] = slices.Index(roles, role) >= i
	}
	return rights
}

func (c *call) getRole() reply {
	login := c.params["username"]
	role := c.repo.effectiveRole(login)
	// The old field knows only three roles.
	legacy := map[string]string{"": "none", "triage": "read", "maintain": "write"}
	return ok(object{
		"permission": cmp.Or(legacy[role], role), "role_name": role,
		"user": c.userJSON(login, false).with(object{"role_name": role, "permissions": rightsJSON(role)}),
	})
}
