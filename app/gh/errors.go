package gh

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"precedent/kb"
)

// Refusals that trying again will not cure. Test for them with [errors.Is].
var (
	ErrNotFound     = errors.New("not found, or not visible with these credentials")
	ErrGone         = errors.New("deleted or disabled")
	ErrLocked       = errors.New("locked or archived")
	ErrRejected     = errors.New("rejected as invalid")
	ErrForbidden    = errors.New("forbidden") // by a policy, such as single sign-on or an IP allow list
	ErrUnauthorized = errors.New("the credentials were refused")
	ErrSuspended    = errors.New("the installation is suspended")
	ErrUninstalled  = errors.New("the App is no longer installed")
)

// A RateLimitError says that GitHub wants no more requests for now.
type RateLimitError struct {
	Until time.Time
}

func (e *RateLimitError) Error() string {
	return "rate limited until " + e.Until.UTC().Format(time.RFC3339)
}

// Wait returns how long to wait before trying again. It is always positive.
func (e *RateLimitError) Wait() time.Duration {
	return max(time.Until(e.Until), 10*time.Millisecond)
}

// A PermissionError says that the App or the token lacks a permission.
type PermissionError struct {
	Permission string // as in "issues: write"; empty when GitHub does not say
}

func (e *PermissionError) Error() string {
	if e.Permission == "" {
		return "a permission is missing"
	}
	return fmt.Sprintf("the permission %q is missing: grant it, and accept it for the installation", e.Permission)
}

// A MovedError says that a thread now has another name.
type MovedError struct {
	To      kb.Ref // zero after a write, where GitHub's answer does not say
	Renamed bool   // the repository was renamed; otherwise the thread was transferred
}

func (e *MovedError) Error() string {
	if e.To.Number == 0 {
		return "moved elsewhere"
	}
	return "moved to " + e.To.String()
}

// Permanent reports whether err is a refusal that the same request would meet
// again. After any other error, a write may or may not have happened.
func Permanent(err error) bool {
	for _, refusal := range []error{
		ErrNotFound, ErrGone, ErrLocked, ErrRejected, ErrForbidden, ErrUnauthorized, ErrSuspended, ErrUninstalled, ErrNotAttachment,
	} {
		if errors.Is(err, refusal) {
			return true
		}
	}
	return is[*PermissionError](err) || is[*MovedError](err)
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// failed says what was being done when err happened. It returns nil for nil.
func failed(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	// A URL may hold a credential: a manifest's code, a download's signature.
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err
	}
	// go-github itself refuses calls once a reply has said that none remain.
	if e, ok := errors.AsType[*github.RateLimitError](err); ok {
		err = &RateLimitError{Until: e.Rate.Reset.Time}
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

// refusal reads a reply whose status is 400 or more.
func refusal(req *http.Request, resp *http.Response) error {
	message := readMessage(resp.Body)
	says := func(words string) bool { return strings.Contains(strings.ToLower(message), words) }
	switch status := resp.StatusCode; {
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%w (%s)", ErrUnauthorized, message)
	case status == http.StatusNotFound && strings.HasSuffix(req.URL.Path, "/access_tokens"):
		return ErrUninstalled
	case status == http.StatusNotFound:
		return ErrNotFound
	case status == http.StatusGone, status == http.StatusUnavailableForLegalReasons:
		return ErrGone
	case status == http.StatusUnprocessableEntity:
		return fmt.Errorf("%w (%s)", ErrRejected, message)
	case status == http.StatusTooManyRequests:
		return rateLimit(resp.Header)
	case status != http.StatusForbidden:
		return fmt.Errorf("GitHub answered %s (%s)", resp.Status, message)
	case says("suspended"):
		return ErrSuspended
	case says("not accessible"):
		return &PermissionError{Permission: acceptedPermission(resp.Header)}
	case says("is locked"), says("archived"):
		return ErrLocked
	case says("rate limit"), resp.Header.Get("Retry-After") != "", resp.Header.Get(headerRemaining) == "0":
		return rateLimit(resp.Header)
	}
	return fmt.Errorf("%w (%s)", ErrForbidden, message)
}

// readMessage returns GitHub's explanation. A proxy's page gives none.
func readMessage(body io.Reader) string {
	const maxBytes = 64 << 10
	var reply github.ErrorResponse
	if err := json.NewDecoder(io.LimitReader(body, maxBytes)).Decode(&reply); err != nil {
		return "no reason given"
	}
	parts := []string{reply.Message}
	for _, e := range reply.Errors {
		if e.Message != "" {
			parts = append(parts, e.Message)
		}
	}
	return strings.Join(parts, ": ")
}

// acceptedPermission returns the first of the alternatives in a header such as
// "issues=write; pull_requests=write".
func acceptedPermission(h http.Header) string {
	first, _, _ := strings.Cut(h.Get("X-Accepted-GitHub-Permissions"), ";")
	return strings.NewReplacer("=", ": ", ",", ", ").Replace(strings.TrimSpace(first))
}

// rateLimit works out the wait as GitHub's documentation orders it.
func rateLimit(h http.Header) *RateLimitError {
	if seconds, err := strconv.Atoi(h.Get("Retry-After")); err == nil {
		return &RateLimitError{Until: time.Now().Add(time.Duration(seconds) * time.Second)}
	}
	if q, ok := readQuota(h); ok && q.remaining == 0 {
		// If our clock is ahead of GitHub's, the reset seems to have passed already.
		return &RateLimitError{Until: time.Now().Add(max(time.Until(q.reset), time.Second))}
	}
	return &RateLimitError{Until: time.Now().Add(time.Minute)}
}
