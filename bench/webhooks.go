package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/google/go-github/v60/github"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"

	"precedent/app/githubtest"
)

// timeWebhooks sends the same deliveries to the App and to a bare handler.
func (b *bench) timeWebhooks(ctx context.Context) error {
	for _, senders := range []int{1, 8, mostSenders} {
		if err := b.raceWebhooks(ctx, senders); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) raceWebhooks(ctx context.Context, senders int) error {
	h := newHub()
	defer h.close()
	repo := h.repoWith(b.issues[0].Ref.Repo, b.issues[:min(b.small, len(b.issues))])
	reports := sample(b.issues, b.repeats)
	flood := flood{secret: h.App().WebhookSecret, deliveries: b.deliveries, senders: senders}

	s, err := b.install(ctx, h, fmt.Sprint("hooked", senders), repo)
	if err != nil {
		return err
	}
	defer s.close()
	flood.hooks = h.Hold(func() {
		for _, t := range reports {
			repo.Open("reporter", t.Title, t.Body)
		}
	})
	// The bare handler goes first, while the App has no jobs to take the processor with.
	theirs, err := flood.atBareHandler(ctx, b.path(fmt.Sprint("bare", senders, ".db")))
	if err != nil {
		return err
	}
	ours, err := flood.at(ctx, s.url)
	if err != nil {
		return err
	}
	b.hold(fmt.Sprintf("webhooks a second / bare handler, %d at once", senders), ours/theirs, atLeast(0.5, 1), "%.0f / %.0f", ours, theirs)
	return s.close()
}

// A flood is many deliveries of some webhooks.
type flood struct {
	hooks               []githubtest.Webhook
	secret              string
	deliveries, senders int
}

// at sends the flood to a server, and returns how many were acknowledged a second.
func (f flood) at(ctx context.Context, server string) (float64, error) {
	client, began := newClient(), time.Now()
	defer client.CloseIdleConnections()
	senders, ctx := errgroup.WithContext(ctx)
	senders.SetLimit(f.senders)
	for i := range f.deliveries {
		senders.Go(func() error {
			hook := f.hooks[i%len(f.hooks)]
			req, err := http.NewRequestWithContext(ctx, http.MethodPost, server+"/webhook", bytes.NewReader(hook.Payload))
			if err != nil {
				return err
			}
			req.Header.Set("Content-Type", "application/json")
			req.Header.Set(github.EventTypeHeader, hook.Event)
			req.Header.Set(github.DeliveryIDHeader, rand.Text())
			req.Header.Set(github.SHA256SignatureHeader, githubtest.Sign(f.secret, hook.Payload))
			return send(client, req)
		})
	}
	err := senders.Wait()
	return float64(f.deliveries) / time.Since(began).Seconds(), err
}

// atBareHandler sends the flood to the least that could take it: a handler that
// checks the signature and commits one row to SQLite, as durably as the store does.
func (f flood) atBareHandler(ctx context.Context, database string) (float64, error) {
	db, err := sql.Open("sqlite", "file:"+database+"?_pragma=journal_mode(wal)&_pragma=synchronous(full)")
	if err != nil {
		return 0, err
	}
	defer db.Close()
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(ctx, `CREATE TABLE deliveries (id TEXT PRIMARY KEY, event TEXT)`); err != nil {
		return 0, err
	}
	e := echo.New()
	e.POST("/webhook", func(c echo.Context) error {
		r := c.Request()
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return err
		}
		if err := github.ValidateSignature(r.Header.Get(github.SHA256SignatureHeader), body, []byte(f.secret)); err != nil {
			return err
		}
		if _, err := db.ExecContext(r.Context(), `INSERT INTO deliveries VALUES ($1, $2)`, github.DeliveryID(r), github.WebHookType(r)); err != nil {
			return err
		}
		return c.NoContent(http.StatusAccepted)
	})
	server := httptest.NewServer(e)
	defer server.Close()
	return f.at(ctx, server.URL)
}
