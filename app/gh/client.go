package gh

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v60/github"
)

// perPage is the most that GitHub gives in one page.
const perPage = "100"

// A Client acts as an installation, or as the holder of a token. It is safe for
// concurrent use.
type Client struct {
	host         *Host
	installation *installationAuth // nil with a fixed token
	// REST and GraphQL have separate rate limits, which one go-github client
	// would confuse on an Enterprise Server.
	rest, graph             *github.Client
	restBudget, graphBudget *budget
}

// Client returns a client for a personal access token or a signed-in user's token.
func (h *Host) Client(token string) *Client { return h.newClient(bearer(strings.TrimSpace(token))) }

func (h *Host) newClient(auth http.RoundTripper) *Client {
	c := &Client{host: h}
	c.rest, c.restBudget = h.newREST(auth)
	c.graph, c.graphBudget = h.newREST(auth)
	return c
}

// Spare returns a [RateLimitError] when so little of the rate limit is left that
// work which can wait should leave it to work which cannot.
func (c *Client) Spare() error {
	if err := c.restBudget.spare(); err != nil {
		return err
	}
	return c.graphBudget.spare()
}

// get decodes the reply to a GET of path, and returns the address of the next
// page, if any. That address must be followed as it is: it may hold a cursor
// that go-github's options cannot send.
func get[T any](ctx context.Context, c *github.Client, path string) (reply T, next string, err error) {
	req, err := c.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return reply, "", err
	}
	resp, err := c.Do(ctx, req, &reply)
	// go-github fails on a repository's custom property that is a list. We read
	// none, and all else has been decoded.
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.Contains(e.Field, "custom_properties") {
		err = nil
	}
	if err != nil {
		return reply, "", err
	}
	return reply, nextLink(resp.Header), nil
}

// post sends body and decodes into reply, where go-github has no method that will do.
func post(ctx context.Context, c *github.Client, path string, body, reply any) (*github.Response, error) {
	req, err := c.NewRequest(http.MethodPost, path, body)
	if err != nil {
		return nil, err
	}
	return c.Do(ctx, req, reply)
}

func nextLink(h http.Header) string {
	for link := range strings.SplitSeq(h.Get("Link"), "<") {
		if address, params, _ := strings.Cut(link, ">"); strings.Contains(params, `rel="next"`) {
			return address
		}
	}
	return ""
}

// eachPage calls visit with every page of a listing.
func eachPage[P any](ctx context.Context, c *github.Client, path string, visit func(P)) error {
	for next := path + "?per_page=" + perPage; next != ""; {
		page, after, err := get[P](ctx, c, next)
		if err != nil {
			return err
		}
		visit(page)
		next = after
	}
	return nil
}

// all returns the converted items of every page of a listing.
func all[In, Out any](ctx context.Context, c *github.Client, path string, convert func(In) Out) ([]Out, error) {
	var items []Out
	err := eachPage(ctx, c, path, func(page []In) { items = append(items, mapped(page, convert)...) })
	return items, err
}

func mapped[In, Out any](in []In, convert func(In) Out) []Out {
	var out []Out
	for _, item := range in {
		out = append(out, convert(item))
	}
	return out
}

// split returns the parts of owner/name, safe to put in a path.
func split(repo string) (owner, name string) {
	owner, name, _ = strings.Cut(repo, "/")
	return url.PathEscape(owner), url.PathEscape(name)
}

func repoPath(repo string) string {
	owner, name := split(repo)
	return "repos/" + owner + "/" + name
}

// unlessAbsent makes removing what is already gone a success.
func unlessAbsent(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
