// Package server is Precedent over HTTP: the webhook, the maintainers' pages,
// sign-in, set-up and the JSON API.
//
// routes.go lists every address, and access.go decides who may use them. Each
// page has a file here and a template in package view. Nothing that a second
// replica would need is kept only in memory.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"

	"precedent/app"
	"precedent/app/gh"
	"precedent/indexer"
	"precedent/kb"
	"precedent/matcher"
	"precedent/server/auth"
	"precedent/server/credentials"
)

// Options are a server's parts and settings.
type Options struct {
	Store   *kb.Store
	Index   *indexer.Index
	Matcher *matcher.Matcher
	Log     *slog.Logger
	Metrics prometheus.Registerer

	GitHub      *gh.Host
	Credentials credentials.Source
	Tuning      app.Tuning

	PublicURL      *url.URL      // nil: whatever address each request names
	ClientIPHeader string        // a header in which a proxy names the client
	RateLimit      int           // requests a second for each client; 0 is no limit
	Recheck        time.Duration // how long GitHub's word on a visitor's rights is believed
	ShutdownDelay  time.Duration // how long to keep answering after ceasing to be ready
}

// A Server serves one replica.
type Server struct {
	Options

	rights      *auth.Rights
	requests    *prometheus.HistogramVec
	largeBodies *semaphore.Weighted
	loopback    bool // it has no address beyond this machine

	connecting sync.Mutex
	connection atomic.Pointer[connection] // nil until there is an App
	caughtUp   atomic.Bool
	leaving    atomic.Bool
}

// New returns a server that is yet to serve.
func New(options Options) *Server {
	return &Server{
		Options:     options,
		rights:      auth.NewRights(options.GitHub, options.Store, options.Recheck),
		requests:    newRequestMetric(options.Metrics),
		largeBodies: semaphore.NewWeighted(largeDeliveries),
	}
}

const (
	// maxHeaders leaves room for an address that holds a pasted log.
	maxHeaders    = 256 << 10
	headerTimeout = 10 * time.Second
	bodyTimeout   = 30 * time.Second
	replyTimeout  = 2 * time.Minute
	// drainTimeout is given first to requests and then to jobs.
	drainTimeout = 10 * time.Second
)

// Serve answers on the listener until ctx ends, and then lets the requests and
// jobs under way finish. It may be called once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	s.loopback = servesOnlyLoopback(listener.Addr(), s.PublicURL)
	if err := s.announce(ctx, listener.Addr()); err != nil {
		return errors.Join(err, listener.Close())
	}
	web := &http.Server{
		Handler:           s.routes(),
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    maxHeaders,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		WriteTimeout:      replyTimeout,
		IdleTimeout:       replyTimeout,
	}
	working, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	var worker sync.WaitGroup
	worker.Go(func() { s.work(working) })
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()

	var err error
	select {
	case err = <-failed:
		err = fmt.Errorf("serving: %w", err)
	case <-ctx.Done():
		s.drain(working, web)
	}
	stopWork()
	worker.Wait()
	return err
}

// announce checks the credentials, and logs where to find the server and, if it
// has no App, how to set one up.
func (s *Server) announce(ctx context.Context, address net.Addr) error {
	conn, err := s.connect(ctx)
	if err != nil && !errors.Is(err, credentials.ErrNone) {
		return err
	}
	origin := "http://" + address.String()
	s.Log.Info("listening", "url", origin)
	if err == nil {
		if conn.credentials.ClientID == "" {
			s.Log.Warn("the pages and the API are closed until PRECEDENT_CLIENT_ID and PRECEDENT_CLIENT_SECRET are set")
		}
		return nil
	}
	if err := s.Credentials.Prepare(); err != nil {
		s.Log.Warn("no GitHub App is configured, and none can be created", "error", err)
		return nil
	}
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		origin = fmt.Sprintf("http://localhost:%d", tcp.Port)
	}
	if s.PublicURL != nil {
		origin = s.PublicURL.String()
	}
	token, err := s.newSetupToken(ctx, linkLife)
	if err != nil {
		return err
	}
	s.Log.Info("no GitHub App is configured; to create one, open " + origin + "/setup?token=" + token)
	return nil
}

// drain gives a load balancer time to notice, then waits for open requests.
func (s *Server) drain(ctx context.Context, web *http.Server) {
	s.Log.Info("shutting down")
	s.leaving.Store(true)
	time.Sleep(s.ShutdownDelay)
	ctx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	if err := web.Shutdown(ctx); err != nil {
		s.Log.Warn("cutting off unfinished requests", "error", errors.Join(err, web.Close()))
	}
}
