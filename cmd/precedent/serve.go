package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"precedent/app"
	"precedent/matcher"
	"precedent/server"
)

type serveCmd struct {
	credentialFlags

	Listen        string        `default:"127.0.0.1:8080" placeholder:"ADDRESS" help:"Where to listen; ${default} unless set."`
	MetricsListen string        `placeholder:"ADDRESS" help:"Where to serve Prometheus metrics, at /metrics; nowhere unless set."`
	RateLimit     uint16        `default:"20" placeholder:"N" help:"Requests a second for each client of the pages and the API; ${default} unless set, 0 for no limit."`
	ShutdownDelay time.Duration `placeholder:"DURATION" help:"How long to keep answering after a signal, while a load balancer notices."`
	Tuning        app.Tuning    `hidden:""`
}

// recheck bounds how long someone keeps what GitHub has taken from them.
const recheck = 2 * time.Minute

func (c *serveCmd) Run(e *env) error {
	options, err := c.options(e)
	if err != nil {
		return err
	}
	if options.Metrics, err = c.serveMetrics(e); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	return server.New(options).Serve(e.ctx, listener)
}

func (c *serveCmd) options(e *env) (o server.Options, err error) {
	o = server.Options{Log: e.log, Tuning: c.Tuning, RateLimit: int(c.RateLimit), Recheck: recheck, ShutdownDelay: c.ShutdownDelay}
	if os.Getenv("FLY_APP_NAME") != "" { // anywhere else, clients could set the header themselves
		o.ClientIPHeader = "Fly-Client-IP"
	}
	if o.PublicURL, err = c.origin(); err != nil {
		return o, err
	}
	if o.GitHub, err = c.host(); err != nil {
		return o, err
	}
	if o.Credentials, err = c.source(e); err != nil {
		return o, err
	}
	if o.Index, err = e.index(); err != nil {
		return o, err
	}
	o.Store = o.Credentials.Store
	o.Matcher = matcher.New(o.Store, o.Index)
	return o, nil
}

// serveMetrics returns a registry, which it serves if it is asked to.
func (c *serveCmd) serveMetrics(e *env) (*prometheus.Registry, error) {
	registry := prometheus.NewRegistry()
	if c.MetricsListen == "" {
		return registry, nil
	}
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	listener, err := net.Listen("tcp", c.MetricsListen)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --metrics-listen", err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	metrics := &http.Server{Handler: routes, ReadTimeout: time.Minute}
	go func() {
		if err := metrics.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			e.log.Error("serving metrics failed", "error", err)
		}
	}()
	e.onClose(metrics.Close)
	e.log.Info("serving metrics", "metrics", "http://"+listener.Addr().String()+"/metrics")
	return registry, nil
}
