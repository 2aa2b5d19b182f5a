package gh

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
)

// A request passes through confined, budget, one kind of credentials, and checked.

// confined keeps credentials from following a redirect or a Link to another host.
type confined struct {
	to   *url.URL
	next http.RoundTripper
}

func (c confined) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Scheme != c.to.Scheme || req.URL.Host != c.to.Host {
		return nil, fmt.Errorf("refusing to send credentials to %s", req.URL.Host)
	}
	return c.next.RoundTrip(req)
}

const headerRemaining = "X-RateLimit-Remaining"

// A quota is the primary rate limit, as a reply stated it.
type quota struct {
	limit, remaining int
	reset            time.Time
}

func readQuota(h http.Header) (quota, bool) {
	limit, _ := strconv.Atoi(h.Get("X-RateLimit-Limit"))
	reset, _ := strconv.ParseInt(h.Get("X-RateLimit-Reset"), 10, 64)
	remaining, err := strconv.Atoi(h.Get(headerRemaining))
	return quota{limit, remaining, time.Unix(reset, 0)}, err == nil
}

// A budget follows one rate limit, and sends nothing while GitHub has asked for
// quiet: an App that carries on may be banned.
type budget struct {
	next  http.RoundTripper
	quota atomic.Pointer[quota]
	hold  atomic.Pointer[RateLimitError]
}

func (b *budget) RoundTrip(req *http.Request) (*http.Response, error) {
	if hold := b.hold.Load(); hold != nil && time.Now().Before(hold.Until) {
		return nil, hold
	}
	resp, err := b.next.RoundTrip(req)
	if err != nil {
		if limited, ok := errors.AsType[*RateLimitError](err); ok {
			b.hold.Store(limited)
		}
		return nil, err
	}
	if q, ok := readQuota(resp.Header); ok {
		b.quota.Store(&q)
	}
	return resp, nil
}

// spare returns a [RateLimitError] when only the last tenth of the quota is left.
func (b *budget) spare() error {
	if q := b.quota.Load(); q != nil && q.remaining < q.limit/10 && time.Now().Before(q.reset) {
		return &RateLimitError{Until: q.reset}
	}
	return nil
}

// bearer authenticates with a fixed token.
type bearer string

func (b bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+string(b))
	return checked{}.RoundTrip(req)
}

// installationAuth authenticates as an installation. ghinstallation keeps a
// token for its hour, although GitHub may revoke it and never adds newly granted
// permissions to it. So a refused request is sent once more with a new token.
type installationAuth struct {
	mint func() *ghinstallation.Transport

	mu      sync.Mutex
	current *ghinstallation.Transport
}

func (a *installationAuth) RoundTrip(req *http.Request) (*http.Response, error) {
	used := a.replace(nil)
	resp, err := used.RoundTrip(req)
	if !errors.Is(err, ErrUnauthorized) && !is[*PermissionError](err) {
		return resp, err
	}
	again := req.Clone(req.Context())
	if req.GetBody != nil {
		if again.Body, err = req.GetBody(); err != nil {
			return nil, err
		}
	}
	return a.replace(used).RoundTrip(again)
}

// renew has the next request use a new token.
func (a *installationAuth) renew() { a.replace(a.replace(nil)) }

// replace returns the current transport, which is a new one if it was stale.
func (a *installationAuth) replace(stale *ghinstallation.Transport) *ghinstallation.Transport {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.current == stale {
		a.current = a.mint()
	}
	return a.current
}

// checked turns refusals into this package's errors before go-github sees them:
// it overlooks 429, and may take a minute's secondary limit for an hour's.
type checked struct{}

func (checked) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil || resp.StatusCode < http.StatusBadRequest {
		return resp, err
	}
	defer resp.Body.Close()
	return nil, refusal(req, resp)
}
