package server

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb/kbtest"
)

func TestLocalModeAnswersOnlyThisMachine(t *testing.T) {
	v := localSite(t).stranger()
	for _, host := range []string{"localhost:8080", "LOCALHOST", "127.0.0.1:1", "[::1]:8080"} {
		v.with("Host", host).get("/").expect(http.StatusOK, "example/ferry")
	}
	for _, header := range [][2]string{
		{"Host", "rebound.example"}, {"Host", "localhost.rebound.example"}, {"Host", "127.0.0.1.rebound.example"},
		{"X-Forwarded-For", "192.0.2.1"}, {"Forwarded", "for=192.0.2.1"},
	} {
		v.with(header[0], header[1]).get("/").expect(http.StatusForbidden).lacks("example/ferry")
		v.with(header[0], header[1]).get("/api/v1/search").expect(http.StatusForbidden)
		v.with(header[0], header[1]).get("/healthz").expect(http.StatusOK)
	}
}

func TestOnlyALoopbackAddressIsLocal(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1": true, "::1": true, "0.0.0.0": false, "::": false, "192.0.2.1": false} {
		if got := servesOnlyLoopback(&net.TCPAddr{IP: net.ParseIP(address)}, nil); got != want {
			t.Errorf("listening on %s: local is %t", address, got)
		}
	}
}

func TestRequestsPastALimitAreRefused(t *testing.T) {
	v := localSite(t).stranger()
	long := strings.Repeat("a", maxRequest+1)
	v.post("/try", url.Values{"body": {long}}).expect(http.StatusRequestEntityTooLarge, "8 MB")
	v.send(http.MethodPost, "/api/v1/diagnose", long).expect(http.StatusRequestEntityTooLarge, "8 MB")
	v.post("/", url.Values{"q": {long[:1<<20]}}).expect(http.StatusBadRequest, "KiB")
	v.post("/cases/example/ferry/3/resolution", url.Values{"resolution": {long[:maxResolution+1]}}).expect(http.StatusRequestEntityTooLarge, "32 KB")
	v.get("/?q=" + long[:2*maxHeaders]).expect(http.StatusRequestHeaderFieldsTooLarge)
	v.get("/?q=%zz").expect(http.StatusBadRequest)
	v.get("/api/v1/search?q=%zz").expect(http.StatusBadRequest)
}

func TestEachClientHasItsOwnRateLimit(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp()
	s.RateLimit = 1
	hasty := s.start().stranger().with("X-Forwarded-For", "192.0.2.1")
	kbtest.Until(t, "a request is refused", func() bool {
		r := hasty.get("/signin")
		return r.StatusCode == http.StatusTooManyRequests && r.Header.Get("Retry-After") != ""
	})
	hasty.get("/healthz").expect(http.StatusOK)
	hasty.with("X-Forwarded-For", "192.0.2.2").get("/signin").expect(http.StatusOK)
}

func TestOddParametersAreNoFault(t *testing.T) {
	v := localSite(t).stranger()
	for _, path := range []string{
		"/?q=%00%ff", "/?page=0", "/?page=99999999999999999999", "/?page=9223372036854775807", "/?sort=sideways", "/?q=created:soon",
		"/cases/%00/%ff/1", "/cases/example/ferry/-1", "/cases/example/ferry/99999999999999999999", "/static/..%2fview.go",
		"/try?issue=%00", "/try?repo=%00&title=a", "/activity?before=x", "/activity?show=x", "/activity/x", "/recurring?show=x",
	} {
		if r := v.get(path); r.StatusCode >= http.StatusInternalServerError {
			t.Errorf("%s: %s", path, r.Status)
		}
	}
}
