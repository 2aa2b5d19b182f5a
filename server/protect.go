package server

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"
)

// contentPolicy allows nothing inline and nothing from elsewhere. Its last
// directive is left open, for set-up to add GitHub to.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"base-uri 'none'; frame-ancestors 'none'; form-action 'self'"

// secureHeaders tells browsers to give every reply the least trust.
func (s *Server) secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // addresses hold queries and the set-up token
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if s.isHTTPS(c) {
			header.Set("Strict-Transport-Security", "max-age=31536000")
		}
		return next(c)
	}
}

// sameOrigin refuses changes that another site asks a browser to make.
func sameOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	var protection http.CrossOriginProtection
	return func(c echo.Context) error {
		if protection.Check(c.Request()) != nil {
			return refuse(http.StatusForbidden, "This request came from another site.")
		}
		return next(c)
	}
}

// maxRequest bounds the body of every request but a webhook's.
const maxRequest = 8 << 20

// limitBody refuses a body past maxRequest, whether or not it declares its length.
func limitBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if r.ContentLength > maxRequest {
			return &http.MaxBytesError{Limit: maxRequest}
		}
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, maxRequest)
		return next(c)
	}
}

// parseForm keeps handlers from mistaking a broken form for an empty one.
func parseForm(c echo.Context) error {
	if isAPI(c) {
		c.Request().PostForm = url.Values{} // the body is JSON, whatever type curl gives it
	}
	if err := c.Request().ParseForm(); err != nil {
		return unreadable(err)
	}
	return nil
}

// readBody reads a request's body, up to the limit.
func readBody(c echo.Context, limit int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, limit))
	if err != nil {
		return nil, unreadable(err)
	}
	return body, nil
}

// burstSeconds is how many seconds' worth of requests may come at once.
const burstSeconds = 10

// limitRate bounds each client's requests a second. The owner of a local
// server has no reason to be held back.
func (s *Server) limitRate() echo.MiddlewareFunc {
	return middleware.RateLimiterWithConfig(middleware.RateLimiterConfig{
		Skipper: func(c echo.Context) bool { return s.RateLimit == 0 || s.connection.Load() == nil && s.isLocal(c) },
		Store: middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
			Rate: rate.Limit(s.RateLimit), Burst: burstSeconds * s.RateLimit,
		}),
		DenyHandler: func(c echo.Context, _ string, _ error) error {
			c.Response().Header().Set("Retry-After", "1")
			return refuse(http.StatusTooManyRequests, fmt.Sprintf("The limit is %d requests a second. Wait a moment.", s.RateLimit))
		},
	})
}

// clientAddress believes X-Forwarded-For only from a private network, and
// another header only where the operator names it.
func clientAddress(header string) echo.IPExtractor {
	forwarded := echo.ExtractIPFromXFFHeader()
	return func(r *http.Request) string {
		if address := r.Header.Get(header); address != "" {
			return address
		}
		return forwarded(r)
	}
}

// isLocal reports whether only this machine can have sent the request. The Host
// header gives away a site whose name was rebound to loopback, and the others a proxy.
func (s *Server) isLocal(c echo.Context) bool {
	r := c.Request()
	proxied := r.Header.Get("Forwarded")+r.Header.Get("X-Forwarded-For")+r.Header.Get("X-Real-IP") != ""
	return s.loopback && !proxied && isLoopback((&url.URL{Host: r.Host}).Hostname())
}

// servesOnlyLoopback reports whether the server has no address beyond this machine.
func servesOnlyLoopback(listening net.Addr, public *url.URL) bool {
	address, ok := listening.(*net.TCPAddr)
	return ok && address.IP.IsLoopback() && (public == nil || isLoopback(public.Hostname()))
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// origin returns the address at which the visitor reaches this server.
func (s *Server) origin(c echo.Context) string {
	if s.PublicURL != nil {
		return s.PublicURL.Scheme + "://" + s.PublicURL.Host
	}
	return c.Scheme() + "://" + c.Request().Host
}

func (s *Server) isHTTPS(c echo.Context) bool { return strings.HasPrefix(s.origin(c), "https:") }
