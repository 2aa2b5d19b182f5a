package kb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// CopyTo copies all of a SQLite store into a PostgreSQL store that is yet to be
// used. It is one transaction, in which also copies the tables that are not the
// store's. Each store keeps its identity.
func (s *Store) CopyTo(ctx context.Context, target *Store, also func(*sql.Tx) error) error {
	if s.Postgres() || !target.Postgres() {
		return errors.New("a store can be copied only from SQLite to PostgreSQL")
	}
	conn, err := target.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	err = s.write(ctx, func(source *txn) error { // for its lock, which keeps the source still
		return (&transfer{from: source, to: &txn{Tx: tx}, conn: conn}).run(ctx)
	})
	if err == nil {
		err = also(tx)
	}
	if err == nil {
		err = tx.Commit()
	}
	return wrap(err, "copying the database")
}

// A transfer is one call of CopyTo.
type transfer struct {
	from, to *txn
	conn     *sql.Conn // to's
}

func (t *transfer) run(ctx context.Context) error {
	// In the order of their creation, so each comes after those that it refers to.
	// A set-up link is all that merely starting a server stores.
	tables, err := all(ctx, t.from, scanValue[string], `SELECT name FROM sqlite_schema WHERE type = 'table'
		AND name NOT IN ('store', 'setup_tokens', 'goose_db_version') AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'river_*' ORDER BY rowid`)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := t.copyTable(ctx, table); err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	seq, err := one(ctx, t.from, scanValue[Seq], `SELECT seq FROM store`)
	if err != nil {
		return err
	}
	return t.to.exec(ctx, `UPDATE store SET seq = $1`, seq)
}

func (t *transfer) copyTable(ctx context.Context, table string) error {
	name := pgx.Identifier{table}
	used, err := one(ctx, t.to, scanValue[bool], `SELECT EXISTS (SELECT 1 FROM `+name.Sanitize()+`)`)
	if err != nil {
		return err
	}
	if used {
		return errors.New("PostgreSQL already has rows in it, and only an empty database can be moved into")
	}
	rows, err := t.from.query(ctx, `SELECT * FROM `+name.Sanitize()) //nolint:rowserrcheck // the copy's source does
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	var names []string
	for _, column := range columns {
		names = append(names, column.Name())
	}
	err = t.conn.Raw(func(conn any) error {
		_, err := conn.(*stdlib.Conn).Conn().CopyFrom(ctx, name, names, pgx.CopyFromFunc(func() ([]any, error) {
			if !rows.Next() {
				return nil, rows.Err()
			}
			return scanForPostgres(rows, columns)
		}))
		return err
	})
	if err != nil {
		return err
	}
	return t.continueIDs(ctx, table)
}

// scanForPostgres returns a row of SQLite's with the types that its columns declare.
func scanForPostgres(rows *sql.Rows, columns []*sql.ColumnType) ([]any, error) {
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		into[i] = &values[i]
	}
	if err := rows.Scan(into...); err != nil {
		return nil, err
	}
	for i, value := range values {
		switch v := value.(type) {
		case int64:
			if columns[i].DatabaseTypeName() == "BOOLEAN" {
				values[i] = v != 0
			}
		case []byte:
			if len(v) == 0 {
				values[i] = []byte{} // nil would be NULL
			}
		}
	}
	return values, nil
}

// continueIDs has a table's ids go on from the highest that was ever drawn.
func (t *transfer) continueIDs(ctx context.Context, table string) error {
	last, err := one(ctx, t.from, scanValue[int64], `SELECT seq FROM sqlite_sequence WHERE name = $1 AND seq > 0`, table)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	return t.to.exec(ctx, `SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`, table, last)
}
