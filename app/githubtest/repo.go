package githubtest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"precedent/kb"
)

const defaultBranch = "main"

// A Repo is a repository. It starts public, with Discussions and GitHub's default labels.
type Repo struct {
	ID int64

	s            *Server
	name         string
	installation *Installation

	private, archived, deleted bool
	noIssues, noDiscussions    bool

	roles      map[string]string
	concealed  map[string]bool
	labels     []*label
	files      map[string]string
	releases   []kb.Release
	lastNumber int
	threads    map[int]*Thread
	moved      map[int]*Thread // by the number that each had here
	// Large listings are sorted once, until the next change.
	sortedThreads  []*Thread
	sortedComments []*Comment
}

// Repo returns the repository owner/name, creating it if there is none.
func (s *Server) Repo(name string) *Repo {
	defer s.lock()()
	return s.repo(name, "bug", "documentation", "duplicate", "enhancement", "good first issue", "help wanted", "invalid", "question", "wontfix")
}

func (s *Server) repo(name string, labels ...string) *Repo {
	if r := s.repos[strings.ToLower(name)]; r != nil && !r.deleted && strings.EqualFold(r.name, name) {
		return r
	}
	r := &Repo{
		ID: s.nextID(), s: s, name: name, roles: map[string]string{}, concealed: map[string]bool{},
		files: map[string]string{}, threads: map[int]*Thread{}, moved: map[int]*Thread{},
	}
	for _, name := range labels {
		r.ensureLabel(name)
	}
	s.repos[strings.ToLower(name)] = r
	return r
}

func (s *Server) allRepos() []*Repo {
	repos := slices.SortedFunc(maps.Values(s.repos), func(a, b *Repo) int { return cmp.Compare(a.ID, b.ID) })
	return slices.DeleteFunc(slices.Compact(repos), func(r *Repo) bool { return r.deleted })
}

func (s *Server) repoByID(id string) *Repo {
	for _, r := range s.repos {
		if strconv.FormatInt(r.ID, 10) == id {
			return r
		}
	}
	return nil
}

// Name returns owner/name as it now is.
func (r *Repo) Name() string {
	defer r.s.lock()()
	return r.name
}

func (r *Repo) owner() string {
	owner, _, _ := strings.Cut(r.name, "/")
	return owner
}

func (r *Repo) shortName() string { return r.name[len(r.owner())+1:] }

// Rename gives the repository another owner/name, and leaves a redirect. With
// another owner it is a transfer, of which only that owner's installation hears.
func (r *Repo) Rename(name string) {
	defer r.s.lock()()
	oldOwner, oldName := r.owner(), r.shortName()
	r.name, r.s.repos[strings.ToLower(name)] = name, r
	if r.owner() == oldOwner {
		r.emit("repository", "renamed", oldOwner, object{"changes": object{"repository": object{"name": object{"from": oldName}}}})
		return
	}
	r.installation = nil
	for _, in := range r.s.installations {
		if in.account == r.owner() {
			r.installation = in
		}
	}
	r.emit("repository", "transferred", oldOwner, object{"changes": object{"owner": object{"from": object{"user": r.s.account(oldOwner)}}}})
}

// MakePrivate hides the repository from all but its installation and those with a role.
func (r *Repo) MakePrivate() { r.set(&r.private, true, "privatized") }

// MakePublic undoes [Repo.MakePrivate].
func (r *Repo) MakePublic() { r.set(&r.private, false, "publicized") }

// Archive makes the repository read-only.
func (r *Repo) Archive() { r.set(&r.archived, true, "archived") }

// Delete deletes the repository.
func (r *Repo) Delete() { r.set(&r.deleted, true, "deleted") }

// DisableIssues makes the repository's issues answer 410.
func (r *Repo) DisableIssues() { r.set(&r.noIssues, true, "") }

// DisableDiscussions turns Discussions off.
func (r *Repo) DisableDiscussions() { r.set(&r.noDiscussions, true, "") }

func (r *Repo) set(flag *bool, to bool, action string) {
	defer r.s.lock()()
	if *flag = to; action != "" {
		r.emit("repository", action, r.owner(), object{})
	}
}

// emit sends an event to the repository's installation, if that may hear it.
func (r *Repo) emit(event, action, sender string, payload object) {
	in := r.installation
	if in == nil || !in.suspendedAt.IsZero() || !slices.Contains(r.s.app.events, event) || !in.permissions.allow(eventNeeds[event], "read") {
		return
	}
	r.s.emit(event, action, sender, payload.with(object{
		"repository": r.json(), "installation": object{"id": in.ID, "node_id": "I_" + in.account},
	}))
}

func (r *Repo) api() string { return r.s.URL + restRoot + "/repos/" + r.name }
func (r *Repo) web() string { return r.s.URL + "/" + r.name }

func (r *Repo) briefJSON() object {
	return object{"id": r.ID, "node_id": "R_" + strconv.FormatInt(r.ID, 10), "name": r.shortName(), "full_name": r.name, "private": r.private}
}

func (r *Repo) json() object {
	visibility := "public"
	if r.private {
		visibility = "private"
	}
	return r.briefJSON().with(object{
		"owner": r.s.account(r.owner()), "url": r.api(), "html_url": r.web(), "visibility": visibility, "default_branch": defaultBranch,
		"archived": r.archived, "has_issues": !r.noIssues, "has_discussions": !r.noDiscussions, "topics": []string{},
		"custom_properties": object{"teams": []string{"storage", "network"}}, // go-github expects strings
	}).
		fill(nil, "description homepage language license mirror_url").
		fill(false, "disabled fork has_downloads has_pages has_projects has_wiki").
		fill(0, "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count").
		fill(longAgo, "created_at pushed_at updated_at").
		links(r.api(), `archive assignees blobs branches clone collaborators comments commits compare contents contributors
			deployments downloads events forks git git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels languages
			merges milestones notifications pulls releases ssh stargazers statuses subscribers subscription svn tags teams trees`)
}

func (c *call) getRepo() reply {
	repo := c.repo.json().fill(0, "network_count subscribers_count")
	if c.caller.kind != asInstallation {
		repo["permissions"] = rightsJSON(c.repo.effectiveRole(c.caller.login))
	}
	return ok(repo)
}
