package githubtest

import (
	"net/http"
	"net/url"
	"strconv"
)

type attachment struct {
	repo     *Repo
	content  []byte
	redirect string
}

// Attach uploads a file and returns the address to put in a post. That of a
// private repository answers 404.
func (r *Repo) Attach(name string, content []byte) string {
	return r.attach(name, attachment{repo: r, content: content})
}

// AttachRedirect returns the address of an attachment that redirects to target.
func (r *Repo) AttachRedirect(name, target string) string {
	return r.attach(name, attachment{repo: r, redirect: target})
}

func (r *Repo) attach(name string, a attachment) string {
	defer r.s.lock()()
	id := strconv.FormatInt(r.s.nextID(), 10)
	if a.redirect == "" {
		a.redirect = "/storage/files/" + id + "?signature=" + sha(id)
	}
	r.s.attachments[id] = a
	return r.s.URL + "/user-attachments/files/" + id + "/" + url.PathEscape(name)
}

// attachment returns the one that the path names, or answers that there is none.
func (s *Server) attachment(w http.ResponseWriter, r *http.Request) (attachment, bool) {
	if r.Header.Get("Authorization") != "" {
		s.t.Errorf("credentials were sent with the download of %s", r.URL.Path)
	}
	a, found := s.attachments[r.PathValue("id")]
	if !found || a.repo.private {
		http.NotFound(w, r)
		return a, false
	}
	return a, true
}

func (s *Server) redirectAttachment(w http.ResponseWriter, r *http.Request) {
	if a, found := s.attachment(w, r); found {
		http.Redirect(w, r, a.redirect, http.StatusFound)
	}
}

func (s *Server) serveAttachment(w http.ResponseWriter, r *http.Request) {
	if a, found := s.attachment(w, r); found {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = w.Write(a.content) // the client may stop reading
	}
}
