package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"precedent/kb"
)

// A Thread is an issue, a pull request or a discussion.
type Thread struct {
	server      *Server
	repo        *Repo
	data        kb.Thread // without comments, repository name and URL
	comments    []*Comment
	timeline    []object
	duplicateOf *Thread
	deleted     bool
}

// Open opens an issue.
func (r *Repo) Open(login, title, body string) *Thread {
	return r.Post(kb.Thread{Author: kb.Person{Login: login}, Title: title, Body: body})
}

// OpenPull opens a pull request against a branch.
func (r *Repo) OpenPull(login, base, title, body string) *Thread {
	return r.Post(kb.Thread{Kind: kb.Pull, Author: kb.Person{Login: login}, Base: base, Title: title, Body: body})
}

// Discuss starts a discussion. Only the category [Questions] takes answers.
func (r *Repo) Discuss(login, category, title, body string) *Thread {
	return r.Post(kb.Thread{Kind: kb.Discussion, Author: kb.Person{Login: login}, Category: category, Title: title, Body: body})
}

// Post opens any thread. What it leaves zero, such as its number, its IDs and its
// times, is filled in; so a CreatedAt in the past makes an old one.
func (r *Repo) Post(data kb.Thread) *Thread {
	defer r.s.lock()()
	data.CreatedAt = cmp.Or(data.CreatedAt, r.s.tick())
	data.Author = r.fillPerson(data.Author)
	t := r.insert(data)
	t.mention(data.Author.Login, data.Body)
	t.emit(t.either("opened", "created"), data.Author.Login, object{})
	return t
}

func (r *Repo) fillPerson(p kb.Person) kb.Person {
	if p.Association != "" || p.Bot {
		return p
	}
	return r.person(p.Login)
}

func (r *Repo) insert(data kb.Thread) *Thread {
	t := &Thread{server: r.s, data: data}
	d := &t.data
	d.Kind, d.Comments, d.Labels = cmp.Or(d.Kind, kb.Issue), nil, nil
	d.CreatedAt = d.CreatedAt.UTC().Truncate(time.Second)
	d.UpdatedAt = cmp.Or(d.UpdatedAt, d.MergedAt, d.ClosedAt, d.CreatedAt)
	id := r.s.nextID()
	d.GitHubID, d.NodeID = cmp.Or(d.GitHubID, id), "T_"+strconv.FormatInt(id, 10)
	r.s.nodes[d.NodeID] = t
	r.adopt(t, d.Ref.Number)
	for _, name := range data.Labels {
		d.Labels = append(d.Labels, r.ensureLabel(name).name)
	}
	for _, c := range data.Comments {
		c.CreatedAt = cmp.Or(c.CreatedAt, d.CreatedAt.Add(time.Duration(len(t.comments)+1)*time.Minute))
		if t.insert(c); data.UpdatedAt.IsZero() && c.CreatedAt.After(d.UpdatedAt) {
			d.UpdatedAt = c.CreatedAt
		}
	}
	return t
}

// adopt gives t the number, or the next free one for zero.
func (r *Repo) adopt(t *Thread, number int) {
	number = cmp.Or(number, r.lastNumber+1)
	t.repo, t.data.Ref.Number = r, number
	r.threads[number], r.lastNumber = t, max(r.lastNumber, number)
	r.changed()
}

func (r *Repo) changed() { r.sortedThreads, r.sortedComments = nil, nil }

// list returns the threads that keep accepts, least recently updated first.
func (r *Repo) list(keep func(*Thread) bool) []*Thread {
	if r.sortedThreads == nil {
		for _, t := range r.threads {
			r.sortedThreads = append(r.sortedThreads, t)
		}
		inOrder(r.sortedThreads, true)
	}
	return slices.DeleteFunc(slices.Clone(r.sortedThreads), func(t *Thread) bool { return t.deleted || !keep(t) })
}

// Thread returns the thread with the number, or nil.
func (r *Repo) Thread(number int) *Thread {
	defer r.s.lock()()
	return r.threads[number]
}

// Ref returns the thread's name as it now is.
func (t *Thread) Ref() kb.Ref { return t.State().Ref }

// State returns the thread as it now is, with its comments.
func (t *Thread) State() *kb.Thread {
	defer t.lock()()
	state := t.data
	state.Ref.Repo, state.URL, state.Labels = t.repo.name, t.web(), slices.Clone(t.data.Labels)
	for _, c := range t.comments {
		state.Comments = append(state.Comments, c.state())
	}
	return &state
}

// Edit replaces the title and the body, as the author.
func (t *Thread) Edit(title, body string) {
	defer t.lock()()
	changes := object{}
	if title != t.data.Title {
		changes["title"] = object{"from": t.data.Title}
	}
	if body != t.data.Body {
		changes["body"] = object{"from": t.data.Body}
	}
	t.data.Title, t.data.Body = title, body
	t.update("edited", t.data.Author.Login, object{"changes": changes})
}

// Close closes the thread as completed, not_planned or duplicate.
func (t *Thread) Close(login, reason string) {
	defer t.lock()()
	t.close(login, reason)
}

// CloseAsDuplicate closes an issue as a duplicate, which only GraphQL says of what.
func (t *Thread) CloseAsDuplicate(login string, of *Thread) {
	defer t.lock()()
	t.duplicateOf = of
	t.close(login, "duplicate")
}

// Merge merges a pull request, which GitHub announces as closing it.
func (t *Thread) Merge(login string) {
	defer t.lock()()
	t.data.MergedAt = t.server.tick()
	t.close(login, "")
}

func (t *Thread) close(login, reason string) {
	t.data.ClosedAt, t.data.StateReason = t.server.tick(), reason
	t.update("closed", login, object{})
}

// Reopen reopens the thread.
func (t *Thread) Reopen(login string) {
	defer t.lock()()
	t.data.ClosedAt, t.data.StateReason, t.duplicateOf = time.Time{}, "reopened", nil
	t.update("reopened", login, object{})
}

// Lock makes the thread refuse the App's comments.
func (t *Thread) Lock(login string) {
	defer t.lock()()
	t.data.Locked = true
	t.update("locked", login, object{})
}

// Unlock undoes [Thread.Lock].
func (t *Thread) Unlock(login string) {
	defer t.lock()()
	t.data.Locked = false
	t.update("unlocked", login, object{})
}

// Delete deletes an issue or a discussion. No listing tells of it.
func (t *Thread) Delete(login string) {
	defer t.lock()()
	t.deleted = true
	t.update("deleted", login, object{})
}

// Transfer moves an issue with its comments, and those of its labels that the
// target has. The target hears that it was opened.
func (t *Thread) Transfer(login string, to *Repo) {
	defer t.lock()()
	from, old := t.repo, t.json()
	from.moved[t.data.Ref.Number] = t
	delete(from.threads, t.data.Ref.Number)
	from.changed()
	to.adopt(t, 0)
	t.data.GitHubID, t.data.UpdatedAt = to.s.nextID(), to.s.tick()
	t.data.Labels = slices.DeleteFunc(t.data.Labels, func(name string) bool { return to.label(name) == nil })
	from.emit("issues", "transferred", login, object{"issue": old, "changes": object{"new_issue": t.json(), "new_repository": to.json()}})
	t.emit("opened", login, object{"changes": object{"old_issue": old, "old_repository": from.json()}})
}

// Convert closes and locks an issue, and makes a discussion of it.
func (t *Thread) Convert(login, category string) *Thread {
	defer t.lock()()
	data := kb.Thread{
		Kind: kb.Discussion, Category: category, Title: t.data.Title, Body: t.data.Body, Author: t.data.Author,
		Labels: t.data.Labels, CreatedAt: t.data.CreatedAt, UpdatedAt: t.server.tick(),
	}
	for _, c := range t.comments {
		data.Comments = append(data.Comments, kb.Comment{Author: c.data.Author, Body: c.data.Body, CreatedAt: c.data.CreatedAt})
	}
	d := t.repo.insert(data)
	t.repo.emit("discussion", "created", login, object{"discussion": d.discussionJSON().with(object{"state": "converting"})})
	t.data.Locked = true
	t.close(login, "completed")
	return d
}

func (t *Thread) lock() func() { return t.server.lock() }

// touch records that the thread has changed.
func (t *Thread) touch() {
	t.data.UpdatedAt = t.server.tick()
	t.repo.changed()
}

func (t *Thread) update(action, login string, payload object) {
	t.touch()
	t.emit(action, login, payload)
}

func (t *Thread) emit(action, login string, payload object) {
	switch t.data.Kind {
	case kb.Issue:
		t.repo.emit("issues", action, login, payload.with(object{"issue": t.json()}))
	case kb.Pull:
		t.repo.emit("pull_request", action, login, payload.with(object{"number": t.data.Ref.Number, "pull_request": t.fullPullJSON()}))
	case kb.Discussion:
		t.repo.emit("discussion", action, login, payload.with(object{"discussion": t.discussionJSON()}))
	}
}

func (t *Thread) isPull() bool       { return t.data.Kind == kb.Pull }
func (t *Thread) isDiscussion() bool { return t.data.Kind == kb.Discussion }

// either chooses between GitHub's words for issues and for discussions.
func (t *Thread) either(issue, discussion string) string {
	if t.isDiscussion() {
		return discussion
	}
	return issue
}

func (t *Thread) dates() (created, updated time.Time, id int64) {
	return t.data.CreatedAt, t.data.UpdatedAt, int64(t.data.Ref.Number)
}

func (t *Thread) web() string {
	section := t.either("issues", "discussions")
	if t.isPull() {
		section = "pull"
	}
	return fmt.Sprintf("%s/%s/%d", t.repo.web(), section, t.data.Ref.Number)
}
