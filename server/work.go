package server

import (
	"context"
	"errors"
	"time"

	"precedent/app"
	"precedent/server/credentials"
)

// A connection is the GitHub App that the server acts as.
type connection struct {
	credentials credentials.App
	app         *app.App
}

// connect returns the App, or [credentials.ErrNone]. Until there is one it looks
// each time, since set-up may just have ended on another replica.
func (s *Server) connect(ctx context.Context) (*connection, error) {
	if conn := s.connection.Load(); conn != nil {
		return conn, nil
	}
	found, err := s.Credentials.Load(ctx)
	if err != nil {
		return nil, err
	}
	s.connecting.Lock()
	defer s.connecting.Unlock()
	if conn := s.connection.Load(); conn != nil {
		return conn, nil
	}
	github, err := s.GitHub.App(found.ID, []byte(found.PrivateKey))
	if err != nil {
		return nil, err
	}
	conn := &connection{credentials: found}
	conn.app, err = app.New(ctx, app.Options{
		Store: s.Store, Index: s.Index, Matcher: s.Matcher, GitHub: github, Log: s.Log, Metrics: s.Metrics, Tuning: s.Tuning,
	})
	if err != nil {
		return nil, err
	}
	s.connection.Store(conn)
	return conn, nil
}

// pollInterval is how soon this replica notices what other processes store.
const pollInterval = time.Second

// work keeps the index up with the store, and runs the App's jobs, until ctx
// ends. Jobs wait for the index, since they would find nothing in it.
func (s *Server) work(ctx context.Context) {
	var running *app.App
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		err := s.Index.Update(ctx, nil)
		if err == nil && !s.caughtUp.Swap(true) {
			s.Log.Info("ready: the index has caught up")
		}
		if err == nil && running == nil {
			running, err = s.startJobs(ctx)
		}
		if err != nil && ctx.Err() == nil {
			s.Log.Error("background work failed, and will be tried again", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
	if running == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if err := running.Stop(ctx); err != nil {
		s.Log.Warn("unfinished jobs are left for the next start", "error", err)
	}
}

// startJobs starts the App, if there is one.
func (s *Server) startJobs(ctx context.Context) (*app.App, error) {
	conn, err := s.connect(ctx)
	if errors.Is(err, credentials.ErrNone) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	// Jobs end through Stop, which lets them finish.
	if err := conn.app.Start(context.WithoutCancel(ctx)); err != nil {
		return nil, err
	}
	return conn.app, nil
}
