package e2e

import (
	"bytes"
	"net/http"
	"slices"
	"testing"

	"precedent/app/githubtest"
)

// post delivers a webhook that is signed with the given secret.
func (s *site) post(url string, hook githubtest.Webhook, secret string) int {
	s.Helper()
	status, _ := send(s.T, http.MethodPost, url, http.Header{
		"X-Github-Event": {hook.Event}, "X-Github-Delivery": {hook.GUID}, "X-Hub-Signature-256": {githubtest.Sign(secret, hook.Payload)},
	}, bytes.NewReader(hook.Payload))
	return status
}

func TestAReportIsAnsweredOnce(t *testing.T) {
	t.Parallel()
	s, r := serving(t)
	var issue *githubtest.Thread
	opened := s.github.Hold(func() { issue = lease.Report(s.repo, "rita") })[0]
	state := func() [4]int {
		s.drain()
		return [4]int{s.count("deliveries"), s.count("threads"), s.count("decisions"), s.writes()}
	}

	before := state()
	if status := s.post(s.webhook, opened, "another secret"); status != http.StatusUnauthorized || state() != before {
		t.Fatalf("a wrong signature got %d, and the counts went from %v to %v", status, before, state())
	}

	if status := s.github.Deliver(opened).Status; status != http.StatusAccepted {
		t.Fatalf("the delivery got %d", status)
	}
	before = state()
	s.wantComment(issue, "/issues/1", lease.Line, "confirmed by the reporter", "> "+lease.Answer())
	if labels := issue.Labels(); !slices.Equal(labels, []string{"known-issue"}) {
		t.Errorf("the labels are %q", labels)
	}

	if status := s.github.Deliver(opened).Status; status != http.StatusAccepted || state() != before {
		t.Errorf("the same delivery again got %d, and the counts went from %v to %v", status, before, state())
	}
	wantWords(t, "the log", r.log.String(), "delivery="+opened.GUID+" thread=acme/k3s#2")
	wantWords(t, "the metrics", r.metrics(), `precedent_decisions_total{action="diagnose",status="posted"} 1`,
		"precedent_queue_age_seconds", "precedent_github_requests_remaining", "precedent_index_lag_changes")
	r.stop()
}
