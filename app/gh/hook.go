package gh

import (
	"context"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"
)

// A Hook is where and how the App's webhooks are sent.
type Hook struct {
	URL    string
	Signed bool // it has a secret
}

// Hook fetches the App's webhook settings.
func (a *App) Hook(ctx context.Context) (Hook, error) {
	// go-github's type fails where insecure_ssl is a number, as GitHub allows.
	c, _, err := get[struct {
		URL    string `json:"url"`
		Secret string `json:"secret"`
	}](ctx, a.rest, "app/hook/config")
	return Hook{c.URL, c.Secret != ""}, failed(err, "fetching the webhook's settings")
}

// A Delivery is a webhook that has never been accepted.
type Delivery struct {
	ID       int64  // of the latest attempt
	GUID     string // the same for every attempt
	Event    string
	Status   string // of the latest attempt
	Attempts int
}

// FailedDeliveries lists, oldest first, the webhooks attempted since then of
// which no attempt succeeded.
func (a *App) FailedDeliveries(ctx context.Context, since time.Time) ([]Delivery, error) {
	attempts, err := a.attempts(ctx, since)
	if err != nil {
		return nil, failed(err, "listing webhook deliveries")
	}
	count, accepted := map[string]int{}, map[string]bool{}
	var latest []Delivery
	for _, d := range attempts {
		guid := d.GetGUID()
		if count[guid]++; count[guid] == 1 {
			latest = append(latest, Delivery{ID: d.GetID(), GUID: guid, Event: d.GetEvent(), Status: d.GetStatus()})
		}
		accepted[guid] = accepted[guid] || d.GetStatus() == "OK"
	}
	var lost []Delivery
	for _, d := range slices.Backward(latest) {
		if !accepted[d.GUID] {
			d.Attempts = count[d.GUID]
			lost = append(lost, d)
		}
	}
	return lost, nil
}

// attempts lists the attempts to deliver a webhook, newest first.
func (a *App) attempts(ctx context.Context, since time.Time) ([]*github.HookDelivery, error) {
	since = since.Truncate(time.Second)
	var attempts []*github.HookDelivery
	for next := "app/hook/deliveries?per_page=" + perPage; next != ""; {
		page, after, err := a.attemptsPage(ctx, next)
		if err != nil {
			return nil, err
		}
		for _, d := range page {
			if d.GetDeliveredAt().Before(since) {
				return attempts, nil
			}
			attempts = append(attempts, d)
		}
		next = after
	}
	return attempts, nil
}

// attemptsPage tries a page a few times. Three days can run to hundreds of pages,
// and a job that fails starts again from the first.
func (a *App) attemptsPage(ctx context.Context, url string) (page []*github.HookDelivery, next string, err error) {
	const tries = 3
	for range tries {
		page, next, err = get[[]*github.HookDelivery](ctx, a.rest, url)
		if err == nil || Permanent(err) || is[*RateLimitError](err) {
			break
		}
	}
	return page, next, err
}

// Redeliver asks GitHub to send a webhook again.
func (a *App) Redeliver(ctx context.Context, id int64) error {
	_, _, err := a.rest.Apps.RedeliverHookDelivery(ctx, id)
	if is[*github.AcceptedError](err) {
		return nil
	}
	return failed(err, "redelivering webhook %d", id)
}
