package app

import (
	"context"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"precedent/kb"
)

// metrics counts decisions as they are made, and reads the rest when scraped.
type metrics struct {
	app                           *App
	decisions                     *prometheus.CounterVec
	queueAge, rateLimit, indexLag *prometheus.Desc
}

func newMetrics(a *App) *metrics {
	return &metrics{
		app: a,
		decisions: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "precedent_decisions_total", Help: "Decisions that reached a status.",
		}, []string{"action", "status"}),
		queueAge:  prometheus.NewDesc("precedent_queue_age_seconds", "How long the oldest job has been ready to run.", []string{"lane"}, nil),
		rateLimit: prometheus.NewDesc("precedent_github_requests_remaining", "What is left of the REST rate limit.", []string{"installation"}, nil),
		indexLag:  prometheus.NewDesc("precedent_index_lag_changes", "Changes in the store that this replica has yet to index.", nil, nil),
	}
}

func (m *metrics) decided(d *kb.Decision) {
	m.decisions.WithLabelValues(d.Action, string(d.Status)).Inc()
}

// Describe implements [prometheus.Collector].
func (m *metrics) Describe(out chan<- *prometheus.Desc) {
	m.decisions.Describe(out)
	out <- m.queueAge
	out <- m.rateLimit
	out <- m.indexLag
}

const scrapeTimeout = 5 * time.Second

// Collect implements [prometheus.Collector]. A gauge that cannot be read is left
// out, so that an outage of the database does not hide the others.
func (m *metrics) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	m.decisions.Collect(out)
	for installation, remaining := range m.app.github.Remaining() {
		gauge(m.rateLimit, float64(remaining), strconv.FormatInt(installation, 10))
	}
	if ages, err := m.app.queue.Ages(ctx); err == nil {
		for lane, age := range ages {
			gauge(m.queueAge, age.Seconds(), lane)
		}
	}
	if lag, err := m.app.index.Lag(ctx); err == nil {
		gauge(m.indexLag, float64(lag))
	}
}
