package githubtest

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"
)

const webhookTimeout = 30 * time.Second

// A Webhook is one event. Every attempt to deliver it has the same GUID.
type Webhook struct {
	GUID    string
	Event   string
	Action  string
	Payload []byte
}

// A Delivery is an attempt to deliver a webhook.
type Delivery struct {
	Webhook

	Status int // zero when nobody answered

	id    int64
	at    time.Time
	again bool
}

// Accepted reports whether the receiver answered 2xx.
func (d Delivery) Accepted() bool { return d.Status/100 == 2 }

type hooks struct {
	receive    func(Webhook) error // in place of the App's URL
	due        []Webhook
	held, down bool
	log        []Delivery
}

func (h *hooks) take() (due []Webhook) {
	if !h.held {
		due, h.due = h.due, nil
	}
	return due
}

// SendWebhooksTo sets the App's webhook URL. Until then, deliveries fail.
func (s *Server) SendWebhooksTo(url string) {
	defer s.lock()()
	s.app.hookURL, s.hooks.receive = url, nil
}

// OnWebhook hands webhooks to a function instead of a URL. An error fails the delivery.
func (s *Server) OnWebhook(receive func(Webhook) error) {
	defer s.lock()()
	s.hooks.receive = receive
}

// Hold runs acts and returns their webhooks unsent, for [Server.Deliver] to send
// late, out of order, twice or never.
func (s *Server) Hold(acts func()) (held []Webhook) {
	s.mu.Lock()
	s.hooks.held = true
	s.mu.Unlock()
	acts()
	defer s.lock()()
	s.hooks.held = false
	return s.hooks.take()
}

// Outage runs acts while every delivery fails, as during a deploy. GitHub logs
// the failures, and never tries again by itself.
func (s *Server) Outage(acts func()) {
	set := func(down bool) {
		defer s.lock()()
		s.hooks.down = down
	}
	set(true)
	defer set(false)
	acts()
}

// Deliveries returns every attempt so far, oldest first.
func (s *Server) Deliveries() []Delivery {
	defer s.lock()()
	return slices.Clone(s.hooks.log)
}

// Deliver sends a webhook, signed, whether or not it was sent before.
func (s *Server) Deliver(w Webhook) Delivery {
	s.mu.Lock()
	app, receive, down := s.app, s.hooks.receive, s.hooks.down
	s.mu.Unlock()

	d := Delivery{Webhook: w}
	switch {
	case down:
	case receive == nil:
		d.Status = post(app, w)
	case receive(w) == nil:
		d.Status = http.StatusAccepted
	default:
		d.Status = http.StatusInternalServerError
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	d.id, d.at = s.nextID(), time.Now()
	d.again = slices.ContainsFunc(s.hooks.log, func(earlier Delivery) bool { return earlier.GUID == w.GUID })
	s.hooks.log = append(s.hooks.log, d)
	return d
}

// Sign returns the X-Hub-Signature-256 header for a body.
func Sign(secret string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

func post(app registration, w Webhook) (status int) {
	req, err := http.NewRequest(http.MethodPost, app.hookURL, bytes.NewReader(w.Payload)) //nolint:noctx // the client has a timeout
	if err != nil {
		return 0
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "GitHub-Hookshot/fake")
	req.Header.Set("X-GitHub-Event", w.Event)
	req.Header.Set("X-GitHub-Delivery", w.GUID)
	req.Header.Set("X-GitHub-Hook-ID", "1")
	req.Header.Set("X-Hub-Signature-256", Sign(app.WebhookSecret, w.Payload))
	client := http.Client{Timeout: webhookTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if err != nil {
		return 0
	}
	defer resp.Body.Close()
	return resp.StatusCode
}

func (s *Server) emit(event, action, sender string, payload object) {
	if payload["sender"] = s.account(sender); action != "" {
		payload["action"] = action
	}
	body, err := json.Marshal(payload)
	if err != nil {
		s.t.Errorf("fake GitHub: %v", err)
	}
	s.hooks.due = append(s.hooks.due, Webhook{GUID: newGUID(), Event: event, Action: action, Payload: body})
}

func newGUID() string {
	id := sha(rand.Text())
	return fmt.Sprintf("%s-%s-%s-%s-%s", id[:8], id[8:12], id[12:16], id[16:20], id[20:32])
}

func (d Delivery) json() object {
	status := fmt.Sprintf("Invalid HTTP Response: %d", d.Status)
	if d.Accepted() {
		status = "OK"
	} else if d.Status == 0 {
		status = "failed to connect to host"
	}
	return object{
		"id": d.id, "guid": d.GUID, "event": d.Event, "action": orNull(d.Action), "delivered_at": stamp(d.at),
		"redelivery": d.again, "duration": 0.1, "status": status, "status_code": d.Status,
	}.fill(nil, "installation_id repository_id")
}

func (c *call) listDeliveries() reply {
	newestFirst := slices.Clone(c.hooks.log)
	slices.Reverse(newestFirst)
	return ok(pageBy(c, "cursor", newestFirst, Delivery.json))
}

func (c *call) redeliver() reply {
	for _, d := range c.hooks.log {
		if d.id == c.number("delivery_id") {
			c.hooks.due = append(c.hooks.due, d.Webhook)
			return reply{http.StatusAccepted, object{}}
		}
	}
	return notFound()
}
