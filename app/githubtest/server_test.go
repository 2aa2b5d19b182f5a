package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"

	"precedent/kb"
)

// These tests show that the fake is as strict as it claims. Package gh's show
// that it serves what a client needs.

type answer struct {
	status int
	header http.Header
	body   string
}

func ask(t *testing.T, s *Server, token, method, path, body string) answer {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, s.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer{resp.StatusCode, resp.Header, string(text)}
}

func (a answer) is(t *testing.T, status int) answer {
	t.Helper()
	if a.status != status {
		t.Errorf("got %d %.200s, want %d", a.status, a.body, status)
	}
	return a
}

func signed(t *testing.T, issuer int64, life time.Duration) string {
	t.Helper()
	token, err := jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.RegisteredClaims{
		Issuer: fmt.Sprint(issuer), IssuedAt: jwt.NewNumericDate(time.Now().Add(-time.Minute)), ExpiresAt: jwt.NewNumericDate(time.Now().Add(life)),
	}).SignedString(appKey())
	if err != nil {
		t.Fatal(err)
	}
	return token
}

func mint(t *testing.T, s *Server, in *Installation) string {
	t.Helper()
	path := fmt.Sprintf("/api/v3/app/installations/%d/access_tokens", in.ID)
	var minted struct{ Token string }
	if err := json.Unmarshal([]byte(ask(t, s, signed(t, s.App().ID, time.Minute), "POST", path, "").body), &minted); err != nil {
		t.Fatal(err)
	}
	return minted.Token
}

const widgets = "/api/v3/repos/acme/widgets"

func TestCredentialsAreChecked(t *testing.T) {
	s := New(t)
	id, repo := s.App().ID, s.Repo("acme/widgets")
	good := signed(t, id, time.Minute)
	ask(t, s, good, "GET", "/api/v3/app", "").is(t, 200)
	token, foreign := mint(t, s, s.Install(repo)), mint(t, s, s.Install(s.Repo("other/things")))
	for _, bad := range []string{signed(t, id+1, time.Minute), signed(t, id, -time.Second), signed(t, id, time.Hour), good[:len(good)-8] + "AAAAAAAA", token} {
		ask(t, s, bad, "GET", "/api/v3/app", "").is(t, 401)
	}
	ask(t, s, good, "GET", widgets, "").is(t, 401)
	ask(t, s, s.PersonalToken("ann"), "GET", "/api/v3/user/installations", "").is(t, 403)

	repo.Open("ann", "It stops", "")
	ask(t, s, foreign, "GET", widgets+"/issues/1", "").is(t, 200)
	ask(t, s, foreign, "POST", widgets+"/issues/1/comments", `{"body":"Hello"}`).is(t, 403)
	repo.MakePrivate()
	ask(t, s, foreign, "GET", widgets+"/issues/1", "").is(t, 404)
	ask(t, s, token, "GET", widgets+"/issues/1", "").is(t, 200)
	s.ExpireTokens()
	ask(t, s, token, "GET", widgets+"/issues/1", "").is(t, 401)
}

func TestListingsAreShallow(t *testing.T) {
	s := New(t)
	repo, token := s.Repo("acme/widgets"), s.PersonalToken("ann")
	repo.Backlog(kb.Thread{Comments: make([]kb.Comment, maxCommentDepth+1)})
	repo.Open("ann", "Closed", "").Close("ann", "completed")

	if open := ask(t, s, token, "GET", widgets+"/issues", "").body; strings.Contains(open, "Closed") {
		t.Error("a closed issue is listed by default")
	}
	link := ask(t, s, token, "GET", widgets+"/issues?state=all&per_page=1", "").header.Get("Link")
	if !strings.Contains(link, fmt.Sprintf("/repositories/%d/issues?after=", repo.ID)) {
		t.Errorf("the link is %q, want a cursor under the repository's ID", link)
	}
	ask(t, s, token, "GET", widgets+"/issues?per_page=100&page=100", "").is(t, 422)
	if link := ask(t, s, token, "GET", widgets+"/issues/comments?per_page=100&page=300", "").is(t, 200).header.Get("Link"); link != "" {
		t.Errorf("the comments go on past the cap, to %s", link)
	}
}

func TestUnknownLabelIsCreated(t *testing.T) {
	s := New(t)
	repo := s.Repo("acme/widgets")
	repo.Open("ann", "It stops", "")
	ask(t, s, mint(t, s, s.Install(repo)), "POST", widgets+"/issues/1/labels", `{"labels":["typo"]}`).is(t, 200)
	if !slices.Contains(repo.Labels(), "typo") {
		t.Errorf("the labels are %q, want typo among them", repo.Labels())
	}
	if last := s.Deliveries()[1]; last.Action != "labeled" || !strings.Contains(string(last.Payload), s.App().Login()) {
		t.Errorf("the write echoed as %s %s", last.Action, last.Payload)
	}
}

func TestChaosFollowsItsSeed(t *testing.T) {
	statuses := func(seed uint64) (all []int) {
		s := New(t)
		s.Chaos(seed, 2, ServerError, TooManyRequests)
		for range 20 {
			all = append(all, ask(t, s, s.PersonalToken("ann"), "GET", "/api/v3/user", "").status)
		}
		return all
	}
	if first := statuses(1); !slices.Equal(first, statuses(1)) || slices.Equal(first, statuses(2)) {
		t.Errorf("seed 1 gave %v, and must alone do so again", first)
	}
}

func TestDelivery(t *testing.T) {
	s := New(t)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.Header.Get("X-Hub-Signature-256") != Sign(s.App().WebhookSecret, body) {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer receiver.Close()
	s.SendWebhooksTo(receiver.URL)
	repo := s.Repo("acme/widgets")
	issue := repo.Open("ann", "Before the App", "")
	in := s.Install(repo)
	held := s.Hold(func() { issue.Close("ann", "completed") })
	s.Outage(func() { issue.Reopen("ann") })
	s.Deliver(held[0])
	in.Suspend()
	issue.Lock("acme")

	var got []string
	for _, d := range s.Deliveries() {
		got = append(got, fmt.Sprint(d.Action, " ", d.Status))
	}
	if want := []string{"created 200", "reopened 0", "closed 200", "suspend 200"}; !slices.Equal(got, want) {
		t.Errorf("delivered %q, want %q", got, want)
	}
}
