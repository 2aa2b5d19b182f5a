package githubtest

import (
	"net/http"
	"strconv"
	"time"
)

const defaultRateLimit = 5000

type limits struct {
	requests int
	window   time.Duration
	buckets  map[payer]*bucket
}

// A payer has a budget of its own. GraphQL's is apart from REST's.
type payer struct {
	installation *Installation
	login        string
	graphQL      bool
}

type bucket struct {
	used  int
	reset time.Time
}

// SetRateLimit allows each installation and each person so many requests in a
// window, starting afresh. The default is 5,000 an hour.
func (s *Server) SetRateLimit(requests int, window time.Duration) {
	defer s.lock()()
	s.limits = limits{requests, window, map[payer]*bucket{}}
}

// ceilSecond returns the first whole second that is at least d away.
func ceilSecond(d time.Duration) time.Time {
	return time.Now().Add(d + time.Second - 1).Truncate(time.Second)
}

// charge counts the request against its limit, and refuses it past that.
func (c *call) charge(fault Fault) (reply, bool) {
	who := payer{c.caller.installation, c.caller.login, c.req.URL.Path == graphQLPath}
	b := c.limits.buckets[who]
	if b == nil || !time.Now().Before(b.reset) || c.caller.kind == asApp {
		b = &bucket{reset: ceilSecond(c.limits.window)}
		c.limits.buckets[who] = b
	}
	if fault == PrimaryLimit {
		b = &bucket{used: c.limits.requests, reset: ceilSecond(1)}
	}
	b.used++
	c.header.Set("X-RateLimit-Limit", strconv.Itoa(c.limits.requests))
	c.header.Set("X-RateLimit-Remaining", strconv.Itoa(max(c.limits.requests-b.used, 0)))
	c.header.Set("X-RateLimit-Reset", strconv.FormatInt(b.reset.Unix(), 10))

	const primary, secondary = "API rate limit exceeded", "You have exceeded a secondary rate limit."
	switch {
	case b.used > c.limits.requests && who.graphQL:
		return graphError{"RATE_LIMITED", primary}.reply(), true
	case b.used > c.limits.requests:
		return refuse(http.StatusForbidden, primary), true
	case fault == SecondaryLimit:
		c.header.Set("Retry-After", "1")
		return refuse(http.StatusForbidden, secondary), true
	case fault == TooManyRequests:
		c.header.Set("Retry-After", "1")
		return refuse(http.StatusTooManyRequests, secondary), true
	}
	return reply{}, false
}
