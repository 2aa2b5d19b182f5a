package archive

import (
	"context"
	"io"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"precedent/kb"
)

// A batch is one transaction. These limits keep it short enough that a server
// on the same database hardly waits, and long enough that commits cost little.
const (
	batchRecords = 500
	batchBytes   = 1 << 20
)

// Imported counts what an archive held, whether or not it was new.
type Imported struct {
	Repos    []kb.RepoID
	Threads  int
	Comments int
	Releases int
}

// Import stores the archive at the path. Doing so again is harmless. After a
// bad line, every line before it is stored and counted, and none after it.
// Unless it is nil, progress is told how many bytes of the file have been read.
func Import(ctx context.Context, store *kb.Store, path string, progress func(bytes int64)) (Imported, error) {
	file, err := os.Open(path)
	if err != nil {
		return Imported{}, err
	}
	defer file.Close()

	var (
		imported Imported
		batch    []Record
		size     int
		badLine  error
	)
	// One batch is stored while the next is read.
	writing, ctx := errgroup.WithContext(ctx)
	writing.SetLimit(1)
	flush := func() {
		full := batch
		batch, size = nil, 0
		writing.Go(func() error { return imported.store(ctx, store, full) })
	}
	for record, err := range NewReader(&meter{source: file, report: progress}, path).All() {
		if badLine = err; badLine != nil || ctx.Err() != nil {
			break
		}
		if batch, size = append(batch, record), size+record.size(); len(batch) == batchRecords || size >= batchBytes {
			flush()
		}
	}
	flush()
	if err := writing.Wait(); err != nil {
		return imported, err
	}
	return imported, badLine
}

// size is roughly the bytes of text in the record.
func (r Record) size() int {
	if r.Release != nil {
		return len(r.Release.Body)
	}
	size := len(r.Thread.Body)
	for _, c := range r.Thread.Comments {
		size += len(c.Body)
	}
	return size
}

func (im *Imported) store(ctx context.Context, store *kb.Store, batch []Record) error {
	var threads []*kb.Thread
	comments, releases := 0, map[string][]kb.Release{}
	for _, r := range batch {
		if r.Release != nil {
			releases[r.Repo] = append(releases[r.Repo], *r.Release)
		} else {
			threads, comments = append(threads, r.Thread), comments+len(r.Thread.Comments)
		}
	}
	if err := store.PutThreads(ctx, threads); err != nil {
		return err
	}
	im.Threads, im.Comments = im.Threads+len(threads), im.Comments+comments
	for _, t := range threads {
		im.note(t.RepoID)
	}
	for name, published := range releases {
		repo, err := store.EnsureRepo(ctx, name)
		if err != nil {
			return err
		}
		if err := store.PutReleases(ctx, repo.ID, published...); err != nil {
			return err
		}
		im.Releases += len(published)
		im.note(repo.ID)
	}
	return nil
}

func (im *Imported) note(repo kb.RepoID) {
	if !slices.Contains(im.Repos, repo) {
		im.Repos = append(im.Repos, repo)
	}
}

// A meter reports how much has been read through it.
type meter struct {
	source io.Reader
	report func(bytes int64)
	read   int64
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.source.Read(p)
	if m.read += int64(n); m.report != nil {
		m.report(m.read)
	}
	return n, err
}
