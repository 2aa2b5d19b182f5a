package app

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"time"

	"go.yaml.in/yaml/v3"

	"precedent/app/queue"
)

// Tuning is the App's timings and caps. A zero field has its default, which suits
// GitHub; tests shorten them.
type Tuning struct {
	JobTimeout time.Duration `yaml:"job_timeout"` // a killed process's jobs are rescued after twice this
	Retry      time.Duration `yaml:"retry"`       // the first wait after a failure
	Poll       time.Duration `yaml:"poll"`        // how often to look for jobs
	Settle     time.Duration `yaml:"settle"`      // how long a comment whose reply was lost may take to appear
	WriteGap   time.Duration `yaml:"write_gap"`   // the least time between two of an installation's writes
	SyncWait   time.Duration `yaml:"sync_wait"`   // the longest that a report waits for a first sync
	Sweep      time.Duration `yaml:"sweep"`       // how often to sweep for changes
	Redeliver  time.Duration `yaml:"redeliver"`   // how often to ask for failed deliveries
	RepoCap    int           `yaml:"repo_cap"`    // comments in a repository in an hour
	AuthorCap  int           `yaml:"author_cap"`  // comments on one person's reports there in a day
}

func (t Tuning) withDefaults() Tuning {
	t.JobTimeout = cmp.Or(t.JobTimeout, 30*time.Second)
	t.Retry = cmp.Or(t.Retry, 500*time.Millisecond)
	t.Poll = cmp.Or(t.Poll, 250*time.Millisecond)
	// A request ends with its job, and GitHub gives one up after ten seconds.
	t.Settle = cmp.Or(t.Settle, 2*t.JobTimeout)
	t.WriteGap = cmp.Or(t.WriteGap, time.Second) // which also keeps under GitHub's 80 a minute
	t.SyncWait = cmp.Or(t.SyncWait, 10*time.Minute)
	t.Sweep = cmp.Or(t.Sweep, time.Hour)
	t.Redeliver = cmp.Or(t.Redeliver, 5*time.Minute)
	t.RepoCap = cmp.Or(t.RepoCap, 30)
	t.AuthorCap = cmp.Or(t.AuthorCap, 5)
	return t
}

func (t Tuning) timing() queue.Timing {
	return queue.Timing{Timeout: t.JobTimeout, Retry: t.Retry, Poll: t.Poll}
}

// UnmarshalText reads a list such as "poll: 20ms, repo_cap: 1000".
func (t *Tuning) UnmarshalText(text []byte) error {
	type fields Tuning // without this method
	decoder := yaml.NewDecoder(bytes.NewReader(fmt.Appendf(nil, "{%s}", text)))
	decoder.KnownFields(true)
	if err := decoder.Decode((*fields)(t)); err != nil {
		return fmt.Errorf(`it must look like "poll: 20ms, repo_cap: 1000": %w`, err)
	}
	if min(t.JobTimeout, t.Retry, t.Poll, t.Settle, t.WriteGap, t.SyncWait, t.Sweep, t.Redeliver) < 0 || min(t.RepoCap, t.AuthorCap) < 0 {
		return errors.New("no value may be negative")
	}
	return nil
}
