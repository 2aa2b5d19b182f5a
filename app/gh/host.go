// Package gh is the one place that talks to GitHub. It speaks kb's types and
// turns GitHub's many ways of refusing into a few errors that callers can act on.
//
// A [Host] is github.com or an Enterprise Server. It gives an [App], which signs
// its requests with the App's key, and a [Client] for a token or an installation.
package gh

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"
	"golang.org/x/oauth2"
)

const (
	publicHost = "github.com"
	// defaultTimeout is twice the time after which GitHub gives up on a request.
	defaultTimeout = 20 * time.Second
	maxRedirects   = 5
)

// A Host is a GitHub instance.
type Host struct {
	// Timeout bounds each request of the clients that are made afterwards.
	Timeout time.Duration

	web, rest, graphQL *url.URL
}

// NewHost returns the GitHub whose web pages are at root. An empty root is github.com.
func NewHost(root string) (*Host, error) {
	if root == "" {
		root = "https://" + publicHost
	}
	u, err := url.Parse(root)
	if err != nil || u.Host == "" || u.User != nil || (u.Scheme != "https" && u.Scheme != "http") {
		return nil, errors.New("GitHub's URL must look like https://github.example.com, with no user or password")
	}
	// People paste the API's address as often as the site's.
	web := &url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: "/"}
	h := &Host{Timeout: defaultTimeout, web: web, rest: web.JoinPath("api/v3/"), graphQL: web.JoinPath("api/graphql")}
	if name := strings.TrimPrefix(web.Host, "api."); name == publicHost || strings.HasSuffix(name, ".ghe.com") {
		web.Scheme, web.Host = "https", name
		h.rest = &url.URL{Scheme: "https", Host: "api." + name, Path: "/"}
		h.graphQL = h.rest.JoinPath("graphql")
	}
	return h, nil
}

// URL returns the root of the web pages, without a final slash.
func (h *Host) URL() string { return strings.TrimSuffix(h.web.String(), "/") }

// OAuth returns where people sign in.
func (h *Host) OAuth() oauth2.Endpoint {
	return oauth2.Endpoint{
		AuthURL:   h.URL() + "/login/oauth/authorize",
		TokenURL:  h.URL() + "/login/oauth/access_token",
		AuthStyle: oauth2.AuthStyleInParams,
	}
}

// newREST returns a go-github client that sends requests through auth.
func (h *Host) newREST(auth http.RoundTripper) (*github.Client, *budget) {
	b := &budget{next: auth}
	c := github.NewClient(&http.Client{
		Transport:     confined{to: h.rest, next: b},
		Timeout:       h.Timeout,
		CheckRedirect: keepMethod,
	})
	c.BaseURL, c.UserAgent = h.rest, "precedent"
	return c, b
}

// keepMethod refuses a redirect that would turn a write into a read, which
// would then succeed having written nothing.
func keepMethod(req *http.Request, via []*http.Request) error {
	if req.Method != via[0].Method {
		return &MovedError{}
	}
	if len(via) > maxRedirects {
		return fmt.Errorf("more than %d redirects", maxRedirects)
	}
	return nil
}
