package e2e

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
)

// A balancer gives each request to the next replica that is ready, or else to any
// that listens. It never tries a request twice.
type balancer struct {
	mu       sync.Mutex
	replicas []*replica
}

func (b *balancer) add(r *replica) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.replicas = append(b.replicas, r)
}

func (b *balancer) rotate() []*replica {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.replicas = slices.Concat(b.replicas[1:], b.replicas[:1])
	return b.replicas
}

func (b *balancer) choose() (chosen *addresses) {
	for _, r := range b.rotate() {
		if a := r.addresses.Load(); a != nil {
			if chosen = a; r.ready() {
				break
			}
		}
	}
	return chosen
}

func (b *balancer) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	fail := func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	chosen := b.choose()
	if chosen == nil {
		fail(w, req, nil)
		return
	}
	target, err := url.Parse(chosen.web)
	if err != nil {
		fail(w, req, err)
		return
	}
	proxy := httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, ErrorHandler: fail}
	proxy.ServeHTTP(w, req)
}
