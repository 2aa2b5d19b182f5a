package gh

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"
)

// These are the refusals that the fake GitHub does not give.
func TestRefusal(t *testing.T) {
	inAnHour := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	for _, c := range []struct {
		status          int
		body, remaining string
		says            string
		permanent       bool
		wait            time.Duration
	}{
		{status: 403, body: `{"message": "Resource protected by organization SAML enforcement."}`, remaining: "9", says: "SAML", permanent: true},
		{status: 403, body: `{"message": "Resource not accessible by integration"}`, remaining: "0", says: "permission", permanent: true},
		{status: 403, body: `{"message": "You have exceeded a secondary rate limit."}`, remaining: "9", says: "rate limited", wait: time.Minute},
		{status: 429, remaining: "0", says: "rate limited", wait: time.Hour},
		{status: 451, body: `{"message": "Repository access blocked"}`, says: "disabled", permanent: true},
		{status: 503, body: "<html>Unicorn!</html>", says: "no reason given"},
	} {
		resp := &http.Response{StatusCode: c.status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(c.body))}
		resp.Header.Set(headerRemaining, c.remaining)
		resp.Header.Set("X-RateLimit-Reset", inAnHour)
		err := refusal(httptest.NewRequest(http.MethodGet, "/user", nil), resp)
		var wait time.Duration
		if limited, ok := errors.AsType[*RateLimitError](err); ok {
			wait = limited.Wait().Round(time.Minute)
		}
		if !strings.Contains(err.Error(), c.says) || Permanent(err) != c.permanent || wait != c.wait {
			t.Errorf("%d %s gave %q, permanent: %v, wait: %v", c.status, c.body, err, Permanent(err), wait)
		}
	}
}
