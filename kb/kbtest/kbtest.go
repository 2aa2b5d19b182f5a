// Package kbtest gives tests empty stores, on both databases, and ways to watch them.
//
// PRECEDENT_TEST_POSTGRES is the URL of a PostgreSQL database in which tests may
// create schemas. Without it that half is skipped, or fails when CI is true.
package kbtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"precedent/kb"
)

// Open returns an empty SQLite store that lasts as long as the test.
func Open(tb testing.TB) *kb.Store {
	tb.Helper()
	return OpenAt(tb, SQLite(tb))
}

// OpenAt opens the store for as long as the test lasts.
func OpenAt(tb testing.TB, at kb.Location) *kb.Store {
	tb.Helper()
	store, err := kb.Open(tb.Context(), at)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := store.Close(); err != nil {
			tb.Error(err)
		}
	})
	return store
}

// Each runs the test on an empty store of each database.
func Each(t *testing.T, test func(*testing.T, *kb.Store)) {
	t.Helper()
	EachLocation(t, func(t *testing.T, at kb.Location) {
		t.Helper()
		test(t, OpenAt(t, at))
	})
}

// EachLocation runs the test with an unused location in each database.
func EachLocation(t *testing.T, test func(*testing.T, kb.Location)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns an empty data directory.
func SQLite(tb testing.TB) kb.Location {
	tb.Helper()
	return kb.Location{Dir: tb.TempDir()}
}

// Postgres returns an empty data directory and an empty PostgreSQL schema.
func Postgres(tb testing.TB) kb.Location {
	tb.Helper()
	server := os.Getenv("PRECEDENT_TEST_POSTGRES")
	if server == "" && os.Getenv("CI") == "true" {
		tb.Fatal("PRECEDENT_TEST_POSTGRES must be set when CI is true")
	}
	if server == "" {
		tb.Skip("PRECEDENT_TEST_POSTGRES is not set")
	}
	database, err := url.Parse(server)
	if err != nil {
		tb.Fatal(err)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	run(tb, server, "CREATE SCHEMA "+schema)
	tb.Cleanup(func() { run(tb, server, "DROP SCHEMA "+schema+" CASCADE") })

	query := database.Query()
	query.Set("search_path", schema)
	database.RawQuery = query.Encode()
	return kb.Location{Dir: tb.TempDir(), Database: database.String()}
}

func run(tb testing.TB, server, statement string) {
	tb.Helper()
	ctx := context.WithoutCancel(tb.Context()) // which has ended by the time of a clean-up
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		tb.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, statement); err != nil {
		tb.Fatal(err)
	}
}
