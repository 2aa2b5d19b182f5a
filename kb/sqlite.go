package kb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // registers the driver
)

const (
	// SQLiteFile is the database's name in the data directory.
	SQLiteFile = "precedent.db"

	sqliteReaders = 4

	// The busy timeout bounds the wait for another process's transaction.
	readerOptions = "_pragma=busy_timeout(15000)&_pragma=query_only(1)"
	// Transactions take the write lock as they begin, because one that asks
	// for it midway fails without waiting. A commit is on disk when it returns,
	// and deleted text is overwritten.
	writerOptions = "_pragma=busy_timeout(15000)&_txlock=immediate" +
		"&_pragma=journal_mode(wal)&_pragma=journal_size_limit(16777216)&_pragma=synchronous(full)" +
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=cache_size(-8192)"
)

// Exists reports whether [Open] would find a store, and not create one.
// A PostgreSQL database is taken to exist.
func (l Location) Exists() bool {
	_, err := os.Stat(filepath.Join(l.Dir, SQLiteFile))
	return l.Database != "" || !errors.Is(err, fs.ErrNotExist)
}

func connectSQLite(at Location) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(at.Dir, SQLiteFile))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	writer, err := sqlitePool(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	reader, err := sqlitePool(path, readerOptions, sqliteReaders)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	return &Store{writer: writer, reader: reader}, nil
}

// createPrivate creates an empty file that only the user can read. SQLite keeps
// that mode, and gives it to the file's log.
func createPrivate(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

func sqlitePool(path, options string, size int) (*sql.DB, error) {
	name := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: options}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db, nil
}

// scrub empties SQLite's write-ahead log, where deleted text would linger.
func (s *Store) scrub(ctx context.Context) error {
	if s.Postgres() {
		return nil
	}
	return s.exec(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
}

// Backup writes a consistent copy of the SQLite database to a new file, while
// others go on reading and writing. The copy is a database that [Open] accepts.
func (s *Store) Backup(ctx context.Context, path string) error {
	if s.Postgres() {
		return errors.New("a PostgreSQL database is backed up with pg_dump")
	}
	path, err := filepath.Abs(path)
	if err == nil {
		err = createPrivate(path)
	}
	if err != nil {
		return fmt.Errorf("backing up: %w", err)
	}
	if err := s.exec(ctx, `VACUUM INTO $1`, path); err != nil {
		return errors.Join(fmt.Errorf("backing up to %s: %w", path, err), os.Remove(path))
	}
	return nil
}
