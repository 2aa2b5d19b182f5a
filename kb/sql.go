package kb

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// This file is all the plumbing that a query needs. Queries are constants,
// written once for both databases, with parameters $1, $2 and so on:
//
//	repo, err := one(ctx, s, scanRepo, `SELECT … WHERE id = $1`, id)
//	repos, err := all(ctx, s, scanRepo, `SELECT …`)
//	err := s.exec(ctx, `DELETE …`)
//	err := s.write(ctx, func(tx *txn) error { … tx.exec(ctx, …) … one(ctx, tx, …) … })
//
// A *Store only reads for one and all, so a RETURNING clause needs a *txn.

// A querier is a *Store or a *txn.
type querier interface {
	query(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// all returns every row of the query.
func all[T any](ctx context.Context, q querier, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := q.query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		value, err := scan(rows)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// one returns the only row of the query, or ErrNotFound.
func one[T any](ctx context.Context, q querier, scan func(*sql.Rows) (T, error), query string, args ...any) (value T, err error) {
	values, err := all(ctx, q, scan, query, args...)
	if err != nil {
		return value, err
	}
	if len(values) == 0 {
		return value, ErrNotFound
	}
	return values[0], nil
}

// scanValue scans a row of one column.
func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// wrap says what was being done, unless it went well.
func wrap(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

func (s *Store) query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if s.Postgres() { // pgx keeps statements prepared by itself
		return s.reader.QueryContext(ctx, query, args...)
	}
	cached, ok := s.statements.Load(query)
	if !ok {
		stmt, err := s.reader.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		if cached, ok = s.statements.LoadOrStore(query, stmt); ok {
			defer stmt.Close()
		}
	}
	return cached.(*sql.Stmt).QueryContext(ctx, args...)
}

// exec runs one statement that writes, as a transaction of its own.
func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	_, err := s.writer.ExecContext(ctx, query, args...)
	return err
}

// A txn is a transaction that writes.
type txn struct {
	*sql.Tx
	statements map[string]*sql.Stmt // nil on PostgreSQL; they close with the Tx
}

// write runs do in a transaction, which commits unless do fails.
func (s *Store) write(ctx context.Context, do func(*txn) error) error {
	begun, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer begun.Rollback()
	tx := &txn{Tx: begun}
	if !s.Postgres() {
		tx.statements = map[string]*sql.Stmt{}
	}
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func (tx *txn) query(ctx context.Context, query string, args ...any) (rows *sql.Rows, err error) {
	if tx.statements == nil {
		return tx.QueryContext(ctx, query, args...)
	}
	if tx.statements[query] == nil {
		if tx.statements[query], err = tx.PrepareContext(ctx, query); err != nil {
			return nil, err
		}
	}
	return tx.statements[query].QueryContext(ctx, args...)
}

func (tx *txn) exec(ctx context.Context, query string, args ...any) error {
	_, err := all(ctx, tx, scanValue[int], query, args...)
	return err
}

// An instant is a time in a BIGINT column: pass instant(t), and scan into
// (*instant)(&t). It comes back in UTC, to the microsecond.
type instant time.Time

func (i instant) Value() (driver.Value, error) { return micros(time.Time(i)), nil }

func (i *instant) Scan(src any) error {
	n, ok := src.(int64)
	if !ok && src != nil {
		return fmt.Errorf("a time is stored as %T", src)
	}
	*i = instant(fromMicros(n))
	return nil
}

func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

func fromMicros(n int64) time.Time {
	if n == 0 {
		return time.Time{}
	}
	return time.UnixMicro(n).UTC()
}

// A list is strings in a TEXT column, as JSON: pass list(s), and scan into
// (*list)(&s). An empty one comes back nil.
type list []string

func (l list) Value() (driver.Value, error) {
	if len(l) == 0 {
		return "", nil
	}
	text, err := json.Marshal([]string(l))
	return string(text), err
}

func (l *list) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return errors.New("a list is not stored as text")
	}
	if *l = nil; text == "" {
		return nil
	}
	return json.Unmarshal([]byte(text), (*[]string)(l))
}
