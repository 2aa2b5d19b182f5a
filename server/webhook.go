package server

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v60/github"
	"github.com/labstack/echo/v4"

	"precedent/app"
	"precedent/server/credentials"
)

const (
	// maxDelivery is the most that GitHub sends.
	maxDelivery = 25 << 20
	// A signature can be checked only once the whole body is in memory. So that
	// strangers cannot fill it, few bodies past usualDelivery are read at once.
	usualDelivery   = 256 << 10
	largeDeliveries = 4
	// maxHeader bounds an event's name and a delivery's id, which are not signed.
	maxHeader = 100
)

var errUnsigned = refuse(http.StatusUnauthorized, "X-Hub-Signature-256 is missing, or was not made with this App's webhook secret.")

// webhook answers 202 only once a delivery is safely stored.
func (s *Server) webhook(c echo.Context) error {
	event, delivery := github.WebHookType(c.Request()), github.DeliveryID(c.Request())
	if len(event) > maxHeader || len(delivery) > maxHeader {
		return refuse(http.StatusBadRequest, "X-GitHub-Event or X-GitHub-Delivery is too long.")
	}
	err := s.receive(c, event, delivery)
	if err == nil {
		s.Log.Debug("webhook accepted", "delivery", delivery, "event", event)
		return c.NoContent(http.StatusAccepted)
	}
	reply, level := explain(err), slog.LevelWarn
	if reply.Status == http.StatusInternalServerError {
		reply, level = refuse(http.StatusServiceUnavailable, "The delivery could not be stored."), slog.LevelError
	}
	s.Log.Log(c.Request().Context(), level, "webhook refused", "delivery", delivery, "event", event, "status", reply.Status, "error", err)
	return reply
}

func (s *Server) receive(c echo.Context, event, delivery string) error {
	ctx := c.Request().Context()
	conn, err := s.connect(ctx)
	if errors.Is(err, credentials.ErrNone) {
		return refuse(http.StatusServiceUnavailable, "This server has no GitHub App yet, so it cannot check signatures.")
	}
	if err != nil {
		return err
	}
	payload, err := s.signedPayload(c, conn.credentials.WebhookSecret)
	switch {
	case err != nil:
		return err
	case event == "" || delivery == "":
		return refuse(http.StatusBadRequest, "X-GitHub-Event or X-GitHub-Delivery is missing.")
	case event == "github_app_authorization":
		return s.signOutEverywhere(c, payload)
	}
	err = conn.app.Receive(ctx, event, delivery, payload)
	if errors.Is(err, app.ErrBadPayload) {
		return unreadable(err)
	}
	return err
}

// signedPayload returns a delivery's JSON, provided that its signature is right.
func (s *Server) signedPayload(c echo.Context, secret string) ([]byte, error) {
	r := c.Request()
	signature := r.Header.Get(github.SHA256SignatureHeader)
	if !strings.HasPrefix(signature, "sha256=") {
		return nil, errUnsigned
	}
	if r.ContentLength > maxDelivery {
		return nil, &http.MaxBytesError{Limit: maxDelivery}
	}
	if r.ContentLength < 0 || r.ContentLength > usualDelivery {
		if err := s.largeBodies.Acquire(r.Context(), 1); err != nil {
			return nil, err
		}
		defer s.largeBodies.Release(1)
	}
	body, err := readBody(c, maxDelivery)
	if err != nil {
		return nil, err
	}
	if github.ValidateSignature(signature, body, []byte(secret)) != nil {
		return nil, errUnsigned
	}
	if !strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEApplicationForm) || json.Valid(body) {
		return body, nil
	}
	form, err := url.ParseQuery(string(body))
	if err != nil {
		return nil, unreadable(err)
	}
	return []byte(form.Get("payload")), nil
}

// signOutEverywhere answers a user's revoking the App's authorisation.
func (s *Server) signOutEverywhere(c echo.Context, payload []byte) error {
	var event github.GitHubAppAuthorizationEvent
	if err := json.Unmarshal(payload, &event); err != nil {
		return unreadable(err)
	}
	return s.Store.DeleteSessionsOf(c.Request().Context(), event.GetSender().GetID())
}
