package githubtest

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Fault is one way for a request to go wrong.
type Fault int

// The faults. The limits last a second.
const (
	NoFault         Fault = iota
	ServerError           // 502, and nothing happens
	Hidden                // 404, as some missing permissions and disabled features give
	Forbidden             // 403, as an IP allow list or single sign-on gives
	PrimaryLimit          // 403 with none remaining; in GraphQL, 200 with an error
	SecondaryLimit        // 403 with Retry-After
	TooManyRequests       // 429 with Retry-After
	ExpiredToken          // an installation's token ends early
	Hang                  // nothing happens, and no reply comes
	LostReply             // the request takes effect, and the connection drops
	LateReply             // the request takes effect, and no reply comes
)

// A Request is a request to the API, REST or GraphQL.
type Request struct {
	Method string
	Path   string // without /api/v3 and the query
	Body   string
	Write  bool // it changes a thread
}

func (r Request) String() string { return r.Method + " " + r.Path }

// Requests returns the API requests so far.
func (s *Server) Requests() []Request {
	defer s.lock()()
	return slices.Clone(s.requests)
}

// Intercept has decide choose the fault of each API request, before that is
// served; nil ends it. It may be called concurrently, and may itself act.
func (s *Server) Intercept(decide func(Request) Fault) {
	defer s.lock()()
	s.intercept = decide
}

// FailOnce intercepts the next request that contains all the words in its method,
// path or body, as in FailOnce(LostReply, "POST", "/comments").
func (s *Server) FailOnce(fault Fault, words ...string) {
	var done atomic.Bool
	s.Intercept(func(r Request) Fault {
		lacks := func(word string) bool { return !strings.Contains(r.String()+" "+r.Body, word) }
		if slices.ContainsFunc(words, lacks) || done.Swap(true) {
			return NoFault
		}
		return fault
	})
}

// FailAlways intercepts every request whose path contains the text.
func (s *Server) FailAlways(fault Fault, text string) {
	s.Intercept(func(r Request) Fault {
		if strings.Contains(r.Path, text) {
			return fault
		}
		return NoFault
	})
}

// Chaos intercepts one request in so many with one of the faults, as the seed decides.
func (s *Server) Chaos(seed uint64, oneIn int, faults ...Fault) {
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(seed, 0))
	s.Intercept(func(Request) Fault {
		mu.Lock()
		defer mu.Unlock()
		if random.IntN(oneIn) != 0 {
			return NoFault
		}
		return faults[random.IntN(len(faults))]
	})
}

// admit records a request and returns its fault.
func (s *Server) admit(c *call) Fault {
	r := Request{Method: c.req.Method, Path: strings.TrimPrefix(c.req.URL.Path, restRoot), Body: string(c.body)}
	if r.Path == graphQLPath {
		r.Write = bytes.Contains(c.body, []byte("mutation "))
	} else {
		r.Write = r.Method != http.MethodGet && strings.HasPrefix(r.Path, "/repos")
	}
	s.mu.Lock()
	s.requests = append(s.requests, r)
	decide := s.intercept
	s.mu.Unlock()
	if decide == nil {
		return NoFault
	}
	return decide(r)
}
