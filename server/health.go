package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// alive says only that the process answers. A restart would cure nothing else.
func alive(c echo.Context) error { return c.String(http.StatusOK, "ok\n") }

// ready says whether this replica should be sent requests.
func (s *Server) ready(c echo.Context) error {
	if s.leaving.Load() {
		return refuse(http.StatusServiceUnavailable, "Shutting down.")
	}
	if !s.caughtUp.Load() {
		return refuse(http.StatusServiceUnavailable, "The index is catching up.")
	}
	if _, err := s.Store.Seq(c.Request().Context()); err != nil {
		return refuse(http.StatusServiceUnavailable, "The database does not answer.")
	}
	return alive(c)
}

func newRequestMetric(registry prometheus.Registerer) *prometheus.HistogramVec {
	return promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "precedent_http_request_duration_seconds",
		Help:    "Time taken to answer a request.",
		Buckets: []float64{.001, .005, .025, .1, .5, 2, 10},
	}, []string{"route", "status"})
}

// measure times each request under its route, of which there are few.
func (s *Server) measure(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		s.requests.WithLabelValues(c.Path(), strconv.Itoa(c.Response().Status)).Observe(time.Since(start).Seconds())
		return nil
	}
}
