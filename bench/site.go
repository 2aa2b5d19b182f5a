package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strings"
	"time"
)

// A site is precedent serve, and a visitor to it.
type site struct {
	*process
	url     string
	client  *http.Client
	token   string        // for the API, if it needs one
	startup time.Duration // until it was ready
}

// mostSenders is how many requests are ever made at once.
const mostSenders = 64

func newClient() *http.Client {
	jar, _ := cookiejar.New(nil) // it cannot fail
	return &http.Client{Jar: jar, Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: mostSenders}}
}

var listeningLine = regexp.MustCompile(`listening url=(\S+)`)

// serve starts a server, and waits until it is ready. The caller stops it.
func (b *bench) serve(ctx context.Context, data string, env []string) (*site, error) {
	p, err := b.start(ctx, env, "serve", "--data", data, "--listen", "127.0.0.1:0", "--rate-limit", "0")
	if err != nil {
		return nil, err
	}
	if err := p.awaitLog("ready: ", 1); err != nil {
		return nil, errors.Join(err, p.close())
	}
	address := listeningLine.FindStringSubmatch(p.log.String())
	if address == nil {
		return nil, errors.Join(errors.New("the server did not log its address"), p.close())
	}
	return &site{process: p, url: address[1], client: newClient(), startup: time.Since(p.began)}, nil
}

// A request is a GET, or with a body a POST.
type request struct{ path, contentType, body string }

func (s *site) ask(ctx context.Context, r request) error {
	method := http.MethodGet
	if r.body != "" {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, s.url+r.path, strings.NewReader(r.body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", r.contentType)
	if s.token != "" {
		req.Header.Set("Authorization", "Bearer "+s.token)
	}
	return send(s.client, req)
}

// send reads the whole reply, and fails unless that is a success.
func send(client *http.Client, req *http.Request) error {
	reply, err := client.Do(req)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	// A visitor who is not signed in is sent to a page that says so.
	if err == nil && (reply.StatusCode >= http.StatusMultipleChoices || reply.Request.URL.Path == "/signin") {
		err = fmt.Errorf("%s %s: %s from %s: %.300s", req.Method, req.URL.Path, reply.Status, reply.Request.URL.Path, body)
	}
	return err
}
