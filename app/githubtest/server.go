// Package githubtest is a strict fake of a GitHub Enterprise Server, over HTTP.
//
// A test acts as people do, through [Repo], [Thread], [Comment] and
// [Installation]. Each act changes what the API serves and, before it returns,
// sends the signed webhook that GitHub would:
//
//	github := githubtest.New(t)
//	github.SendWebhooksTo(url)
//	repo := github.Repo("acme/widgets")
//	github.Install(repo)
//	issue := repo.Open("ann", "It crashes", "panic: …")
//	… issue.AppComments() …
//
// People are logins. One that ends in "[bot]" is a bot, and the empty one is a
// deleted account. With PRECEDENT_TEST_OCTOKIT set, every request and reply is
// held to GitHub's own descriptions of its API, and a mismatch fails the test.
package githubtest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"
)

const (
	restRoot    = "/api/v3"
	graphQLPath = "/api/graphql"
	// firstID is above the IDs of any archive, which are kept.
	firstID = 1 << 40
)

// T is what a Server needs of a test. A [testing.TB] has it.
type T interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

// A Server is one GitHub, with one App registered. It is safe for concurrent use.
type Server struct {
	URL string // the root of the site

	t        T
	contract *contract // nil when GitHub's descriptions are not installed
	pages    *http.ServeMux
	closing  chan struct{}

	mu            sync.Mutex
	clock         time.Time
	lastID        int64
	app           registration
	installations []*Installation
	repos         map[string]*Repo // by every lower-case name that each has had
	nodes         map[string]node
	accounts      map[string]json.RawMessage
	tokens        map[string]*credential
	attachments   map[string]attachment
	oauth         oauth
	hooks         hooks
	limits        limits
	intercept     func(Request) Fault
	requests      []Request
}

// New starts a GitHub that lasts as long as the test.
func New(t T) *Server {
	t.Helper()
	s := &Server{
		t: t, contract: loadContract(t), closing: make(chan struct{}), lastID: firstID, app: newRegistration(),
		repos: map[string]*Repo{}, nodes: map[string]node{}, accounts: map[string]json.RawMessage{},
		tokens: map[string]*credential{}, attachments: map[string]attachment{},
		oauth: oauth{codes: map[string]grant{}, refresh: map[string]string{}},
	}
	s.SetRateLimit(defaultRateLimit, time.Hour)
	s.pages = http.NewServeMux()
	s.pages.HandleFunc("GET /login/oauth/authorize", s.authorize)
	s.pages.HandleFunc("POST /login/oauth/access_token", s.accessToken)
	s.pages.HandleFunc("POST /settings/apps/new", s.newApp)
	s.pages.HandleFunc("POST /organizations/{org}/settings/apps/new", s.newApp)
	s.pages.HandleFunc("GET /github-apps/{slug}/installations/new", installPage)
	s.pages.HandleFunc("GET /user-attachments/files/{id}/{name}", s.redirectAttachment)
	s.pages.HandleFunc("GET /storage/files/{id}", s.serveAttachment)

	listener := httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	s.URL = "http://" + listener.Listener.Addr().String()
	listener.Start()
	t.Cleanup(func() {
		close(s.closing)
		listener.Close()
	})
	return s
}

// lock guards the state until the result is called, which then sends the
// webhooks that have come due: defer s.lock()().
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return func() {
		due := s.hooks.take()
		s.mu.Unlock()
		for _, w := range due {
			s.Deliver(w)
		}
	}
}

func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}

// tick returns the time of an act. GitHub tells time in seconds, and people are
// slower than tests, so no two acts share one.
func (s *Server) tick() time.Time {
	s.clock = s.clock.Add(time.Second)
	if now := time.Now().UTC().Truncate(time.Second); now.After(s.clock) {
		s.clock = now
	}
	return s.clock
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if !strings.HasPrefix(r.URL.Path, "/api/") {
		defer s.lock()()
		s.pages.ServeHTTP(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	c := &call{Server: s, req: r, body: body, header: w.Header(), params: map[string]string{}}
	fault := s.admit(c)
	if fault == Hang {
		s.hang(r)
	}
	answer := c.answer(fault)
	var out bytes.Buffer
	if answer.body != nil {
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		if err := json.NewEncoder(&out).Encode(answer.body); err != nil {
			s.t.Errorf("fake GitHub: %v", err)
		}
	}
	if err := s.contract.checkREST(c, answer.status, out.Bytes()); err != nil {
		s.t.Errorf("%s %s breaks GitHub's OpenAPI description: %v", r.Method, r.URL, err)
	}
	if fault == LateReply {
		s.hang(r)
	}
	if fault == LostReply {
		panic(http.ErrAbortHandler)
	}
	w.WriteHeader(answer.status)
	_, _ = out.WriteTo(w) // the client may have gone
}

// hang drops the connection once the client has given up.
func (s *Server) hang(r *http.Request) {
	select {
	case <-r.Context().Done():
	case <-s.closing:
	}
	panic(http.ErrAbortHandler)
}
