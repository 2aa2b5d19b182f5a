package kb

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// ErrNotFound is returned, wrapped, for what the store does not hold.
var ErrNotFound = errors.New("not found")

// A Location says where a store is.
type Location struct {
	Dir      string // the data directory, which holds the SQLite file
	Database string // a postgres:// URL, to use PostgreSQL instead
}

// A Store is the knowledge base in SQL. It is safe for concurrent use, also by
// several processes.
type Store struct {
	writer     *sql.DB
	reader     *sql.DB  // the writer itself on PostgreSQL
	statements sync.Map // query → *sql.Stmt of the reader
	identity   string
}

// Open opens the store, creating or migrating it as needed.
func Open(ctx context.Context, at Location) (*Store, error) {
	s, err := connect(at)
	if err != nil {
		return nil, fmt.Errorf("opening the database: %w", err)
	}
	if err = s.migrate(ctx); err == nil {
		err = s.identify(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database: %w", err), s.Close())
	}
	return s, nil
}

func connect(at Location) (*Store, error) {
	switch scheme, _, _ := strings.Cut(at.Database, "://"); scheme {
	case "":
		return connectSQLite(at)
	case "postgres", "postgresql":
		return connectPostgres(at.Database)
	default:
		return nil, errors.New("its URL must begin with postgres://")
	}
}

// postgresConnections lets several replicas share a server's default of 100.
const postgresConnections = 12

func connectPostgres(url string) (*Store, error) {
	config, err := pgx.ParseConfig(url) // its errors leave the password out
	if err != nil {
		return nil, err
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return &Store{writer: db, reader: db}, nil
}

// identify reads the store's identity, having drawn one if the store is new.
func (s *Store) identify(ctx context.Context) (err error) {
	s.identity, err = one(ctx, s, scanValue[string], `SELECT identity FROM store`)
	if !errors.Is(err, ErrNotFound) {
		return err
	}
	err = s.exec(ctx, `INSERT INTO store (id, identity, seq) VALUES (1, $1, 0) ON CONFLICT DO NOTHING`, rand.Text())
	if err != nil {
		return err
	}
	return s.identify(ctx)
}

// Close closes the store.
func (s *Store) Close() error {
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// DB returns the database for writing, for the job queue. On SQLite it has a
// single connection, so a transaction on it must not call a method that writes.
func (s *Store) DB() *sql.DB { return s.writer }

// Postgres reports whether the store is in PostgreSQL, and not in SQLite.
func (s *Store) Postgres() bool { return s.reader == s.writer }

// Identity is drawn at random when a database is created. It tells an index
// whether it was built from this one.
func (s *Store) Identity() string { return s.identity }
