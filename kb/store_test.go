package kb_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"precedent/kb"
	"precedent/kb/kbtest"
)

func TestReplicasStartTogether(t *testing.T) {
	kbtest.EachLocation(t, func(t *testing.T, at kb.Location) {
		identities := make([]string, 4)
		var starting errgroup.Group
		for i := range identities {
			starting.Go(func() error {
				s, err := kb.Open(t.Context(), at)
				if err != nil {
					return err
				}
				identities[i] = s.Identity()
				return s.Close()
			})
		}
		succeed(t, starting.Wait())
		for _, identity := range identities {
			same(t, "identity", identity, identities[0])
		}
		if kbtest.Open(t).Identity() == identities[0] {
			t.Error("two databases have one identity")
		}
	})
}

func TestNewerDatabaseIsRefusedUntouched(t *testing.T) {
	kbtest.EachLocation(t, func(t *testing.T, at kb.Location) {
		s := got(kb.Open(t.Context(), at))(t)
		got(s.DB().ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))(t)
		succeed(t, s.Close())
		before := filesOf(t, at.Dir)
		if _, err := kb.Open(t.Context(), at); err == nil || !strings.Contains(err.Error(), "newer release") {
			t.Errorf("opening gave %v", err)
		}
		if !bytes.Equal(filesOf(t, at.Dir), before) {
			t.Error("the files changed")
		}
	})
}

// Every migration needs the dump of a database that held fullThread at its schema.
func TestEarlierSchemasOpen(t *testing.T) {
	for _, migration := range got(os.ReadDir("migrations"))(t) {
		version, _, _ := strings.Cut(migration.Name(), "_")
		dump := "testdata/schema-" + strings.TrimLeft(version, "0") + ".sql"
		at := kbtest.SQLite(t)
		db := got(sql.Open("sqlite", filepath.Join(at.Dir, kb.SQLiteFile)))(t)
		got(db.ExecContext(t.Context(), string(got(os.ReadFile(dump))(t))))(t)
		succeed(t, db.Close())

		s, want := kbtest.OpenAt(t, at), fullThread()
		want.ID, want.RepoID = 1, 1
		same(t, dump, got(s.ThreadByRef(t.Context(), want.Ref))(t), want)
		putThreads(t, s, post(8, "written after the upgrade"))
	}
}

// filesOf returns the contents of all of a directory's files.
func filesOf(t *testing.T, dir string) (data []byte) {
	t.Helper()
	for _, entry := range got(os.ReadDir(dir))(t) {
		data = append(data, got(os.ReadFile(filepath.Join(dir, entry.Name())))(t)...)
	}
	return data
}

func TestDeletedTextLeavesTheFiles(t *testing.T) {
	const marker = "never to be seen again "
	for name, remove := range map[string]func(*kb.Store, *kb.Thread) error{
		"thread":     func(s *kb.Store, thread *kb.Thread) error { return s.DeleteThread(t.Context(), thread.Ref) },
		"repository": func(s *kb.Store, thread *kb.Thread) error { return s.DeleteRepo(t.Context(), thread.RepoID) },
		"comment":    func(s *kb.Store, _ *kb.Thread) error { return s.PutThreads(t.Context(), []*kb.Thread{post(1, "")}) },
		"words": func(s *kb.Store, thread *kb.Thread) error {
			thread.Comments[0].Body = "Edited."
			return s.PutThreads(t.Context(), []*kb.Thread{thread})
		},
	} {
		at := kbtest.SQLite(t)
		s, thread := kbtest.OpenAt(t, at), post(1, "")
		thread.Comments = []kb.Comment{{Body: strings.Repeat(marker, 1000)}}
		putThreads(t, s, thread)
		same(t, "text in the files at first", bytes.Contains(filesOf(t, at.Dir), []byte(marker)), true)
		succeed(t, remove(s, thread))
		same(t, "text in the files after deleting its "+name, bytes.Contains(filesOf(t, at.Dir), []byte(marker)), false)
	}
}

func TestFilesArePrivate(t *testing.T) {
	at := kb.Location{Dir: filepath.Join(t.TempDir(), "odd ?#%41 name")}
	same(t, "exists before", at.Exists(), false)
	s := kbtest.OpenAt(t, at)
	same(t, "exists after", at.Exists(), true)
	putThreads(t, s, post(1, ""))
	succeed(t, s.Backup(t.Context(), filepath.Join(at.Dir, "copy.db")))

	same(t, "the directory's mode", got(os.Stat(at.Dir))(t).Mode().Perm(), 0o700)
	entries := got(os.ReadDir(at.Dir))(t)
	same(t, "files: the database, its log, the log's index and the copy", len(entries), 4)
	for _, entry := range entries {
		same(t, entry.Name(), got(entry.Info())(t).Mode().Perm(), 0o600)
	}
}

func TestBadURLKeepsItsPassword(t *testing.T) {
	for _, url := range []string{"mysql://ann:hunter2@127.0.0.1/db", "postgres://ann:hunter2@127.0.0.1:port/db", "password=hunter2"} {
		_, err := kb.Open(t.Context(), kb.Location{Dir: t.TempDir(), Database: url})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", url, err)
		}
	}
}
