package server

import (
	"context"
	"flag"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"precedent/app"
	"precedent/app/gh"
	"precedent/app/githubtest"
	"precedent/indexer"
	"precedent/kb"
	"precedent/kb/kbtest"
	"precedent/matcher"
	"precedent/server/credentials"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "6", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// A site is one replica, serving on loopback beside a fake GitHub.
type site struct {
	*Server

	t      *testing.T
	github *githubtest.Server
	url    string
	log    *kbtest.Log
	stop   func() // returns once the server has
}

// newSite returns a site with no App, which is yet to start.
func newSite(t *testing.T, store *kb.Store, github *githubtest.Server) *site {
	t.Helper()
	s := &site{t: t, github: github, log: new(kbtest.Log)}
	logger := slog.New(slog.NewTextHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	index := must(indexer.Open(t.Context(), filepath.Join(t.TempDir(), "index"), store, logger))(t)
	t.Cleanup(func() {
		if check(t, index.Close()); t.Failed() {
			t.Log(s.log)
		}
	})
	s.Server = New(Options{
		Store: store, Index: index, Matcher: matcher.New(store, index), Log: logger, Metrics: prometheus.NewRegistry(),
		GitHub: must(gh.NewHost(github.URL))(t), Credentials: credentials.Source{Store: store, Dir: t.TempDir()},
		Tuning: app.Tuning{Retry: time.Hour, WriteGap: time.Millisecond},
	})
	return s
}

// withApp gives the site the credentials of the fake's App.
func (s *site) withApp() *site {
	a := s.github.App()
	s.Credentials.Given = credentials.App{
		ID: a.ID, PrivateKey: string(a.PrivateKey), WebhookSecret: a.WebhookSecret, ClientID: a.ClientID, ClientSecret: a.ClientSecret,
	}
	return s
}

// start serves until the test ends, and returns once the site is ready.
func (s *site) start() *site {
	s.t.Helper()
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(s.t)
	s.url = "http://" + listener.Addr().String()
	s.github.SendWebhooksTo(s.url + "/webhook")
	s.github.SetCallbackURL(s.url + signInCallback)
	ctx, cancel := context.WithCancel(s.t.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := s.Serve(ctx, listener); err != nil {
			s.t.Error(err)
		}
	})
	s.stop = func() { cancel(); serving.Wait() }
	s.t.Cleanup(s.stop)
	kbtest.Until(s.t, "the server is ready", func() bool { return s.stranger().get("/readyz").StatusCode == http.StatusOK })
	return s
}

// setupLink returns the path of the link in the log.
func (s *site) setupLink() string {
	return regexp.MustCompile(`/setup\?token=\w+`).FindString(s.log.String())
}

// A visitor keeps cookies, and follows no redirect.
type visitor struct {
	*site

	client *http.Client
	header http.Header
}

func (s *site) stranger() *visitor {
	return &visitor{site: s, header: http.Header{"Accept": {"text/html"}}, client: &http.Client{
		Jar:           must(cookiejar.New(nil))(s.t),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// signIn goes through GitHub as a browser would.
func (s *site) signIn(login string) *visitor {
	s.t.Helper()
	s.github.SignInAs(login)
	v := s.stranger()
	v.follow(v.follow(v.get("/signin/github"))).expect(http.StatusSeeOther)
	return v
}

func (s *site) bearer(token string) *visitor {
	return s.stranger().with("Authorization", "Bearer "+token)
}

// with returns the same visitor, sending one more header.
func (v *visitor) with(name, value string) *visitor {
	header := v.header.Clone()
	header.Set(name, value)
	return &visitor{v.site, v.client, header}
}

func (v *visitor) get(path string) reply { return v.send(http.MethodGet, path, "") }

func (v *visitor) post(path string, form url.Values) reply {
	return v.with("Content-Type", "application/x-www-form-urlencoded").send(http.MethodPost, path, form.Encode())
}

func (v *visitor) follow(r reply) reply { return v.get(r.Header.Get("Location")) }

func (v *visitor) send(method, address, body string) reply {
	v.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = v.url + address
	}
	request := must(http.NewRequestWithContext(v.t.Context(), method, address, strings.NewReader(body)))(v.t)
	request.Header, request.Host = v.header.Clone(), v.header.Get("Host")
	response, err := v.client.Do(request)
	check(v.t, err)
	defer response.Body.Close()
	return reply{response, v.t, string(must(io.ReadAll(response.Body))(v.t))}
}

type reply struct {
	*http.Response

	t    *testing.T
	text string
}

// expect fails the test unless the reply has the status, and contains the texts.
func (r reply) expect(status int, texts ...string) reply {
	r.t.Helper()
	if r.StatusCode != status {
		r.t.Errorf("%s %.100s: status %d, want %d\n%.3000s", r.Request.Method, r.Request.URL.RequestURI(), r.StatusCode, status, r.text)
	}
	for _, text := range texts {
		if !strings.Contains(r.text, text) {
			r.t.Errorf("%s %.100s lacks %q\n%.6000s", r.Request.Method, r.Request.URL.RequestURI(), text, r.text)
		}
	}
	return r
}

// lacks fails the test if the reply contains any of the texts.
func (r reply) lacks(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if i := strings.Index(r.text, text); i >= 0 {
			r.t.Errorf("%s %.100s shows %q: %.300s", r.Request.Method, r.Request.URL.RequestURI(), text, r.text[max(0, i-100):])
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}
