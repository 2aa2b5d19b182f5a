package kb

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"
	"time"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// forSQLite respells the two types that SQLite lacks, so that a migration is
// written once. AUTOINCREMENT keeps a deleted row's id from being used again.
var forSQLite = strings.NewReplacer(
	"BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT",
	"BYTEA", "BLOB",
)

// SQLite has no lock that spans a run of migrations. Of two processes that
// start together one fails, and finds the work done when it looks again.
const (
	migrationAttempts = 5
	migrationPause    = 100 * time.Millisecond
)

func (s *Store) migrate(ctx context.Context) error {
	provider, err := s.migrator()
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		current, target, err := provider.GetVersions(ctx)
		if err == nil && current > target {
			return fmt.Errorf("it has schema %d and this release knows only %d: use a newer release of Precedent", current, target)
		}
		if err == nil {
			_, err = provider.Up(ctx)
		}
		if err == nil || s.Postgres() || attempt == migrationAttempts {
			return err
		}
		time.Sleep(time.Duration(attempt) * migrationPause)
	}
}

func (s *Store) migrator() (*goose.Provider, error) {
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{goose.WithAllowOutofOrder(true)}
	if s.Postgres() {
		dialect, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(schemaLock{}))
	}
	entries, err := fs.ReadDir(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for _, entry := range entries {
		text, err := migrations.ReadFile("migrations/" + entry.Name())
		if err != nil {
			return nil, err
		}
		if !s.Postgres() {
			text = []byte(forSQLite.Replace(string(text)))
		}
		files[entry.Name()] = &fstest.MapFile{Data: text}
	}
	return goose.NewProvider(dialect, s.writer, files, options...)
}

// schemaLock has replicas migrate one at a time. Unlike goose's own lock it
// waits without polling, and leaves other schemas of the database alone.
type schemaLock struct{}

func (schemaLock) SessionLock(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, `SELECT pg_advisory_lock(hashtext('precedent ' || current_schema()))`)
	return err
}

func (schemaLock) SessionUnlock(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, `SELECT pg_advisory_unlock(hashtext('precedent ' || current_schema()))`)
	return err
}
