package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	barDelay     = 300 * time.Millisecond // quicker work shows nothing
	lineInterval = 5 * time.Second
)

// A progress shows how far some long work is: as a bar on a terminal, and
// elsewhere as a line now and then.
type progress struct {
	env   *env
	what  string
	began time.Time
	shown time.Time // when the work began, or the last line was written
	bar   *progressbar.ProgressBar
}

// progress begins to show the work. Call set as it goes on, and done at its end.
func (e *env) progress(what string) *progress {
	return &progress{env: e, what: what, began: time.Now(), shown: time.Now()}
}

func (p *progress) set(done, total int) {
	if total <= 0 {
		return
	}
	percent := min(100*done/total, 100)
	switch waited := time.Since(p.shown); {
	case p.bar != nil:
		_ = p.bar.Set(percent) // the work matters more than its display
	case waited >= barDelay && isTerminal(p.env.stderr):
		p.bar = progressbar.NewOptions(100,
			progressbar.OptionSetWriter(p.env.stderr), progressbar.OptionSetDescription(p.what),
			progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	case waited >= lineInterval:
		p.env.say("%s: %d%%", p.what, percent)
		p.shown = time.Now()
	}
}

// count is set for work whose total is not known.
func (p *progress) count(done int) {
	switch waited := time.Since(p.shown); {
	case p.bar != nil:
		_ = p.bar.Set(done) // as above
	case waited >= barDelay && isTerminal(p.env.stderr):
		p.bar = progressbar.NewOptions(-1,
			progressbar.OptionSetWriter(p.env.stderr), progressbar.OptionSetDescription(p.what),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
	case waited >= lineInterval:
		p.env.say("%s: about %d so far", p.what, done)
		p.shown = time.Now()
	}
}

func (p *progress) done() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	p.env.log.Debug("finished", "took", time.Since(p.began), "work", p.what)
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
