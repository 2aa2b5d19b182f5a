package main

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestServeKeepsMetricsApartAndEndsCleanly(t *testing.T) {
	serve := exec.CommandContext(t.Context(), "precedent", "serve", "--data", t.TempDir(),
		"--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0")
	stderr, err := serve.StderrPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var log string
	for lines := bufio.NewScanner(stderr); !strings.Contains(log, "caught up") && lines.Scan(); {
		log += lines.Text() + "\n"
	}
	addresses := regexp.MustCompile(`(?s)metrics=(\S+).*url=(\S+).*/setup\?token=`).FindStringSubmatch(log)
	if addresses == nil {
		t.Fatalf("the log lacks an address or the set-up link:\n%s", log)
	}
	metrics, site := addresses[1], addresses[2]

	for _, page := range []struct{ address, want string }{
		{site + "/readyz", "ok"},
		{site + "/metrics", "There is nothing here"},
		{metrics, `precedent_http_request_duration_seconds_count{route="/readyz",status="200"} 1`},
		{metrics, `precedent_http_request_duration_seconds_count{route="",status="404"} 1`},
	} {
		if got := fetch(t, page.address); !strings.Contains(got, page.want) {
			t.Errorf("%s lacks %q:\n%s", page.address, page.want, got)
		}
	}

	if err := serve.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := serve.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
}

func fetch(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}
