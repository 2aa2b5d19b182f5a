package server

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb/kbtest"
)

// openedPayload returns the webhook of an issue that nobody has heard of yet.
func (s *site) openedPayload() string {
	repo := s.github.Repo("example/ferry")
	s.github.Hold(func() { s.github.Install(repo) })
	return string(s.github.Hold(func() { repo.Open("una", "It fails", "Badly.") })[0].Payload)
}

// courier returns a visitor with the headers of a signed delivery.
func (s *site) courier(body string) *visitor {
	return s.stranger().with("X-GitHub-Event", "issues").with("X-GitHub-Delivery", "delivery-1").
		with("X-Hub-Signature-256", githubtest.Sign(s.github.App().WebhookSecret, []byte(body)))
}

func (s *site) queued() (jobs int) {
	const query = `SELECT count(*) FROM (SELECT args FROM inbox UNION ALL SELECT args FROM river_job)
		WHERE CAST(json(args) AS TEXT) LIKE '%delivery-1%'`
	check(s.t, s.Store.DB().QueryRowContext(s.t.Context(), query).Scan(&jobs))
	return jobs
}

func TestOnlyASoundDeliveryIsStored(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp().start()
	payload := s.openedPayload()
	good, huge := s.courier(payload), strings.Repeat(" ", maxDelivery+1)
	for _, refused := range []struct {
		by     *visitor
		body   string
		status int
	}{
		{good, payload + " ", http.StatusUnauthorized},
		{good.with("X-Hub-Signature-256", ""), payload, http.StatusUnauthorized},
		{good.with("X-Hub-Signature-256", "sha256="), payload, http.StatusUnauthorized},
		{good.with("X-Hub-Signature-256", githubtest.Sign("", []byte(payload))), payload, http.StatusUnauthorized},
		{good.with("X-GitHub-Event", ""), payload, http.StatusBadRequest},
		{s.courier("{"), "{", http.StatusBadRequest},
		{good.with("Expect", "100-continue"), huge, http.StatusRequestEntityTooLarge},
	} {
		refused.by.send(http.MethodPost, "/webhook", refused.body).expect(refused.status)
	}
	good.with("X-GitHub-Event", "sponsorship").send(http.MethodPost, "/webhook", payload).expect(http.StatusAccepted)
	if s.queued() != 0 {
		t.Error("something was queued")
	}

	form := url.Values{"payload": {payload}}
	s.courier(form.Encode()).post("/webhook", form).expect(http.StatusAccepted)
	if s.queued() != 1 {
		t.Error("an accepted delivery was not queued")
	}
}

func TestNoSecretNoWebhook(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).start()
	s.courier("{}").with("X-Hub-Signature-256", githubtest.Sign("", []byte("{}"))).
		send(http.MethodPost, "/webhook", "{}").expect(http.StatusServiceUnavailable)
}

func TestADeliveryThatCannotBeStoredIsNotAcknowledged(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp().start()
	payload := s.openedPayload()

	must(s.Store.DB().ExecContext(t.Context(), `CREATE TRIGGER full_disk BEFORE INSERT ON inbox
		BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`))(t)
	s.courier(payload).send(http.MethodPost, "/webhook", payload).expect(http.StatusServiceUnavailable)
	s.stranger().get("/healthz").expect(http.StatusOK)
	if !strings.Contains(s.log.String(), `level=ERROR msg="webhook refused" delivery=delivery-1`) {
		t.Error("the log does not name the delivery")
	}

	must(s.Store.DB().ExecContext(t.Context(), `DROP TRIGGER full_disk`))(t)
	s.courier(payload).send(http.MethodPost, "/webhook", payload).expect(http.StatusAccepted)
}

func TestDeliveriesAreAcceptedBeforeTheIndexIsReady(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp()
	behind := httptest.NewServer(s.routes()) // with nothing to make it catch up
	defer behind.Close()
	s.url = behind.URL
	payload := s.openedPayload()

	s.stranger().get("/healthz").expect(http.StatusOK)
	s.stranger().get("/readyz").expect(http.StatusServiceUnavailable, "catching up")
	s.courier(payload).send(http.MethodPost, "/webhook", payload).expect(http.StatusAccepted)
	if s.queued() != 1 {
		t.Error("the delivery was not queued")
	}
}

func TestShutdownFinishesAnOpenDelivery(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp().start()
	payload := s.openedPayload()
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))(t)
	defer conn.Close()
	replies := bufio.NewReader(conn)
	expect := func(status int) {
		response, err := http.ReadResponse(replies, nil)
		check(t, err)
		defer response.Body.Close()
		if response.StatusCode != status {
			t.Fatalf("got %s, want %d", response.Status, status)
		}
	}
	fmt.Fprintf(conn, "POST /webhook HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: %d\r\n", len(payload))
	check(t, s.courier(payload).header.Write(conn))
	fmt.Fprint(conn, "\r\n")
	expect(http.StatusContinue) // so the handler is waiting for the body

	go s.stop()
	kbtest.Until(t, "the shutdown has begun", s.leaving.Load)
	fmt.Fprint(conn, payload)
	expect(http.StatusAccepted)
}
