package gh

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"precedent/kb"
)

// An operation is a GraphQL document, with the permission that it needs, which
// GitHub's GraphQL errors do not name.
type operation struct {
	needs, text string
}

// variables are all that our operations take. Each sends those that it sets.
type variables struct {
	Owner  string   `json:"owner,omitempty"`
	Name   string   `json:"name,omitempty"`
	Number int      `json:"number,omitempty"`
	ID     string   `json:"id,omitempty"`
	After  string   `json:"after,omitempty"`
	Body   string   `json:"body,omitempty"`
	Labels []string `json:"labels,omitempty"`
}

func refVariables(ref kb.Ref) variables {
	owner, name, _ := strings.Cut(ref.Repo, "/")
	return variables{Owner: owner, Name: name, Number: ref.Number}
}

// A connection is one page of a GraphQL list.
type connection[T any] struct {
	Nodes    []T
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// complete returns the nodes of this page and of those after it.
func (page connection[T]) complete(fetch func(after string) (connection[T], error)) ([]T, error) {
	nodes := page.Nodes
	for page.PageInfo.HasNextPage {
		var err error
		if page, err = fetch(page.PageInfo.EndCursor); err != nil {
			return nil, err
		}
		nodes = append(nodes, page.Nodes...)
	}
	return nodes, nil
}

// errUnknownField means that an Enterprise Server is too old for a query.
var errUnknownField = errors.New("this GitHub lacks a field")

type graphError struct {
	Type, Message string
	Extensions    struct{ Code string }
}

// query runs an operation. GraphQL reports most failures with status 200, where
// the transports do not see them, so it does their part as well.
func query[T any](ctx context.Context, c *Client, op operation, vars variables) (T, error) {
	data, err := queryOnce[T](ctx, c, op, vars)
	if is[*PermissionError](err) && c.installation != nil {
		c.installation.renew()
		data, err = queryOnce[T](ctx, c, op, vars)
	}
	if limited, ok := errors.AsType[*RateLimitError](err); ok {
		c.graphBudget.hold.Store(limited)
	}
	return data, err
}

func queryOnce[T any](ctx context.Context, c *Client, op operation, vars variables) (T, error) {
	var reply struct {
		Data   T
		Errors []graphError
	}
	resp, err := post(ctx, c.graph, c.host.graphQL.String(), struct {
		Query     string    `json:"query"`
		Variables variables `json:"variables"`
	}{op.text, vars}, &reply)
	if err != nil || len(reply.Errors) == 0 {
		return reply.Data, err
	}
	return reply.Data, reply.Errors[0].classify(op, resp.Header)
}

func (e graphError) classify(op operation, h http.Header) error {
	message := strings.ToLower(e.Message)
	switch {
	case strings.HasPrefix(e.Type, "RATE_LIMIT"), strings.Contains(message, "rate limit"):
		return rateLimit(h)
	case e.Type == "NOT_FOUND":
		return ErrNotFound
	case strings.Contains(message, "is locked"), strings.Contains(message, "archived"):
		return ErrLocked
	case strings.Contains(message, "not accessible"), e.Type == "INSUFFICIENT_SCOPES":
		return &PermissionError{Permission: op.needs}
	case e.Type == "FORBIDDEN":
		return fmt.Errorf("%w (%s)", ErrForbidden, e.Message)
	case e.Type == "UNPROCESSABLE":
		return fmt.Errorf("%w (%s)", ErrRejected, e.Message)
	case e.Extensions.Code == "undefinedField":
		return fmt.Errorf("%w (%s)", errUnknownField, e.Message)
	}
	return fmt.Errorf("GitHub answered %q", e.Message)
}
