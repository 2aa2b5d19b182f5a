package githubtest

import (
	"cmp"
	"os"
	"time"

	"precedent/kb"
	"precedent/kb/archive"
)

// backlogAge is how old a thread of the backlog is, unless it says.
const backlogAge = 90 * 24 * time.Hour

// Backlog adds a thread from the past, with its comments, and sends no webhook.
// It fills in what is zero as [Repo.Post] does, but dates it months ago.
func (r *Repo) Backlog(data kb.Thread) *Thread {
	defer r.s.lock()()
	data.CreatedAt = cmp.Or(data.CreatedAt, time.Now().Add(-backlogAge+time.Duration(len(r.threads))*time.Minute))
	return r.insert(data)
}

// Load adds the threads and releases of an archive to the backlog, and returns
// the repository of its last line. One that it creates has only the archive's labels.
func (s *Server) Load(path string) (repo *Repo) {
	s.t.Helper()
	file, err := os.Open(path)
	if err != nil {
		s.t.Fatal(err)
	}
	defer file.Close()
	defer s.lock()()
	for record, err := range archive.NewReader(file, path).All() {
		if err != nil {
			s.t.Fatal(err)
		}
		if repo = s.repo(record.Repo); record.Thread != nil {
			repo.insert(*record.Thread)
		} else {
			repo.releases = append(repo.releases, *record.Release)
		}
	}
	return repo
}
