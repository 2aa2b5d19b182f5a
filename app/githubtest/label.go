package githubtest

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxLabelLength = 50
	labelColour    = "ededed"
)

type label struct {
	repo *Repo
	id   int64
	name string
}

// CreateLabels adds labels to the repository.
func (r *Repo) CreateLabels(names ...string) {
	defer r.s.lock()()
	for _, name := range names {
		r.ensureLabel(name)
	}
}

// Labels returns the names of the repository's labels, any that were created by accident included.
func (r *Repo) Labels() []string {
	defer r.s.lock()()
	var names []string
	for _, l := range r.labels {
		names = append(names, l.name)
	}
	return names
}

func (r *Repo) label(name string) *label {
	if i := slices.IndexFunc(r.labels, func(l *label) bool { return strings.EqualFold(l.name, name) }); i >= 0 {
		return r.labels[i]
	}
	return nil
}

func (r *Repo) ensureLabel(name string) *label {
	l := r.label(name)
	if l == nil {
		l = &label{repo: r, id: r.s.nextID(), name: name}
		r.labels, r.s.nodes[l.nodeID()] = append(r.labels, l), l
	}
	return l
}

// Labels returns the thread's labels.
func (t *Thread) Labels() []string { return t.State().Labels }

// Label adds labels, creating any that the repository lacks.
func (t *Thread) Label(login string, names ...string) {
	defer t.lock()()
	for _, name := range names {
		t.addLabel(login, t.repo.ensureLabel(name))
	}
}

// Unlabel removes a label.
func (t *Thread) Unlabel(login, name string) {
	defer t.lock()()
	if !t.removeLabel(login, t.repo.label(name)) {
		t.server.t.Errorf("fake GitHub: #%d has no label %q", t.data.Ref.Number, name)
	}
}

func (t *Thread) addLabel(login string, l *label) {
	if !slices.Contains(t.data.Labels, l.name) {
		t.data.Labels = append(t.data.Labels, l.name)
		t.labelEvent("labeled", login, l)
	}
}

func (t *Thread) removeLabel(login string, l *label) bool {
	if l == nil || !slices.Contains(t.data.Labels, l.name) {
		return false
	}
	t.data.Labels = slices.DeleteFunc(t.data.Labels, func(name string) bool { return name == l.name })
	t.labelEvent("unlabeled", login, l)
	return true
}

func (t *Thread) labelEvent(action, login string, l *label) {
	t.update(action, login, object{"label": l.json()})
	t.timeline = append(t.timeline, object{
		"id": t.server.nextID(), "node_id": "E_" + action, "url": t.api() + "/events", "event": action,
		"actor": t.server.account(login), "created_at": stamp(t.data.UpdatedAt), "label": object{"name": l.name, "color": labelColour},
	}.fill(nil, "commit_id commit_url performed_via_github_app"))
}

func (l *label) nodeID() string { return "L_" + strconv.FormatInt(l.id, 10) }

func (l *label) json() object {
	return object{
		"id": l.id, "node_id": l.nodeID(), "name": l.name, "color": labelColour, "default": false,
		"url": l.repo.api() + "/labels/" + url.PathEscape(l.name),
	}.fill("", "description").fill(nil, "archived_at archived_by")
}

func (l *label) fields(*call) (object, error) {
	return object{"__typename": "Label", "id": l.nodeID(), "name": l.name}, nil
}

func (t *Thread) labelsJSON() []object {
	return each(t.data.Labels, func(name string) object { return t.repo.label(name).json() })
}

func (c *call) listLabels() reply { return ok(page(c, c.repo.labels, (*label).json)) }

// addLabels creates the labels that the repository lacks, as GitHub does without saying so.
func (c *call) addLabels() reply {
	var request struct{ Labels []string }
	if !c.decode(&request) && !c.decode(&request.Labels) || len(request.Labels) == 0 {
		return invalid("Labels must be a list of names")
	}
	if slices.ContainsFunc(request.Labels, func(name string) bool { return utf8.RuneCountInString(name) > maxLabelLength }) {
		return invalid("Name is too long (maximum is 50 characters)")
	}
	for _, name := range request.Labels {
		c.thread.addLabel(c.caller.login, c.repo.ensureLabel(name))
	}
	return ok(c.thread.labelsJSON())
}

func (c *call) removeLabel() reply {
	if !c.thread.removeLabel(c.caller.login, c.repo.label(c.params["name"])) {
		return refuse(http.StatusNotFound, "Label does not exist")
	}
	return ok(c.thread.labelsJSON())
}
