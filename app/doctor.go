package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/app/roster"
	"precedent/kb"
)

// A Finding is the result of one check of the set-up.
type Finding struct {
	Subject string
	Good    string // what was found, if all is well
	Err     error  // what is wrong and how to mend it
}

// Examine checks how the App is set up on GitHub. webhook is where its webhooks
// should go, or empty if that is not known.
func Examine(ctx context.Context, github *gh.App, webhook string) []Finding {
	registration, err := github.Registration(ctx)
	if errors.Is(err, gh.ErrUnauthorized) || errors.Is(err, gh.ErrNotFound) {
		err = fmt.Errorf("%w: check the App's ID, its private key and this machine's clock", err)
	}
	if err != nil {
		return []Finding{{Subject: "credentials", Err: err}}
	}
	unsubscribed := slices.DeleteFunc(Events(), func(e string) bool { return slices.Contains(registration.Events, e) })
	return append([]Finding{
		{"credentials", fmt.Sprintf("GitHub knows them as those of %q", registration.Name), nil},
		{"permissions", "all that are needed", lacking(roster.Missing(registration.Permissions), "grant %s in the App's settings")},
		{"events", "all that are needed", lacking(unsubscribed, "subscribe to %s in the App's settings")},
		examineHook(ctx, github, webhook),
		examineDeliveries(ctx, github),
	}, examineInstallations(ctx, github, registration)...)
}

func lacking(names []string, advice string) error {
	if len(names) == 0 {
		return nil
	}
	return fmt.Errorf(advice, `"`+strings.Join(names, `", "`)+`"`)
}

func examineHook(ctx context.Context, github *gh.App, want string) Finding {
	hook, err := github.Hook(ctx)
	address := "no address"
	if u, err := url.Parse(hook.URL); err == nil && u.Host != "" {
		address = u.Scheme + "://" + u.Host + u.Path // without any password or token
	}
	switch {
	case err != nil:
	case want != "" && !strings.EqualFold(address, want):
		err = fmt.Errorf("GitHub sends to %s: set the App's webhook URL to %s", address, want)
	case !strings.HasSuffix(address, "/webhook"):
		err = fmt.Errorf("GitHub sends to %s: the App's webhook URL must end in /webhook", address)
	case !hook.Signed:
		err = errors.New("the App has no webhook secret on GitHub, so every webhook is refused")
	}
	return Finding{"webhook", "signed, to " + address, err}
}

func examineDeliveries(ctx context.Context, github *gh.App) Finding {
	failed, err := github.FailedDeliveries(ctx, time.Now().Add(-recentDeliveries))
	if len(failed) > 0 {
		err = fmt.Errorf("%d failed in the last hour, the latest with %q: check that serve is reachable and has the same webhook secret",
			len(failed), failed[len(failed)-1].Status)
	}
	return Finding{"deliveries", "none failed in the last hour", err}
}

func examineInstallations(ctx context.Context, github *gh.App, registration gh.Registration) []Finding {
	installations, err := github.Installations(ctx)
	if err == nil && len(installations) == 0 {
		err = fmt.Errorf("there is none: install the App at %s", registration.InstallURL())
	}
	if err != nil {
		return []Finding{{Subject: "installation", Err: err}}
	}
	var findings []Finding
	for _, i := range installations {
		err := lacking(roster.Missing(i.Permissions), "it has yet to accept %s")
		if i.Suspended {
			err = errors.New("it is suspended")
		}
		if err != nil {
			err = fmt.Errorf("%s: %w, at %s", i.Account, err, i.URL)
		}
		findings = append(findings, Finding{"installation", i.Account, err})
	}
	return findings
}

// ExamineJobs looks for failures of the jobs that find installations and lost
// webhooks. Until those have worked, there may be no page that could show them.
func ExamineJobs(ctx context.Context, store *kb.Store, log *slog.Logger) Finding {
	q, err := queue.New(ctx, store, Tuning{}.withDefaults().timing(), log)
	if err != nil {
		return Finding{Subject: "jobs", Err: err}
	}
	failures, err := q.Failures(ctx, queue.Selection{Repos: []int64{0}})
	if i := slices.IndexFunc(failures, func(f queue.Failure) bool { return time.Since(f.At) < time.Hour }); i >= 0 {
		err = fmt.Errorf("a job of kind %s is failing: %s", failures[i].Kind, failures[i].Error)
	}
	return Finding{"jobs", "no failure to follow installations or deliveries in the last hour", err}
}
