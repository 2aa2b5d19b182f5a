package githubtest

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const userTokenLife = 8 * time.Hour

type oauth struct {
	browser  string // who is signed in to GitHub
	codes    map[string]grant
	refresh  map[string]string // to the access token that each replaces
	manifest *pendingApp
}

type grant struct{ login, challenge, redirect string }

// SetCallbackURL registers where sign-in may return to.
func (s *Server) SetCallbackURL(address string) {
	defer s.lock()()
	s.app.callbacks = []string{address}
}

// SignInAs says who authorises the App when a browser is next sent to GitHub.
// With the empty login, as at first, they refuse.
func (s *Server) SignInAs(login string) {
	defer s.lock()()
	s.oauth.browser = login
}

// UserToken returns the token that signing in to the App would give.
func (s *Server) UserToken(login string) string {
	defer s.lock()()
	return s.issueToken("ghu_", credential{kind: asUser, login: login}, userTokenLife)
}

// Revoke withdraws someone's authorisation of the App, and so their tokens.
func (s *Server) Revoke(login string) {
	defer s.lock()()
	maps.DeleteFunc(s.tokens, func(_ string, c *credential) bool { return c.kind == asUser && c.login == login })
	s.emit("github_app_authorization", "revoked", login, object{})
}

func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	q := r.URL.Query()
	g := grant{s.oauth.browser, q.Get("code_challenge"), q.Get("redirect_uri")}
	switch {
	case q.Get("client_id") != s.app.ClientID:
		http.NotFound(w, r)
	case !slices.Contains(s.app.callbacks, g.redirect):
		http.Error(w, "The redirect_uri is not associated with this application.", http.StatusBadRequest)
	case g.challenge != "" && q.Get("code_challenge_method") != "S256":
		http.Error(w, "code_challenge_method must be S256.", http.StatusBadRequest)
	case g.login == "":
		sendBack(w, r, g.redirect, "error", "access_denied")
	default:
		code := rand.Text()
		s.oauth.codes[code] = g
		sendBack(w, r, g.redirect, "code", code)
	}
}

// sendBack redirects the browser to the App with a value, and with the state that it came with.
func sendBack(w http.ResponseWriter, r *http.Request, to, name, value string) {
	separator := "?"
	if strings.Contains(to, "?") {
		separator = "&"
	}
	http.Redirect(w, r, to+separator+url.Values{name: {value}, "state": {r.URL.Query().Get("state")}}.Encode(), http.StatusFound)
}

// accessToken answers 200 even when it refuses, and as a form unless asked for JSON.
func (s *Server) accessToken(w http.ResponseWriter, r *http.Request) {
	login, problem := s.redeem(r)
	answer := object{"error": problem}
	if problem == "" {
		token, refresh := s.issueToken("ghu_", credential{kind: asUser, login: login}, userTokenLife), "ghr_"+rand.Text()
		s.oauth.refresh[refresh] = token
		answer = object{"access_token": token, "token_type": "bearer", "scope": "", "expires_in": int(userTokenLife.Seconds()), "refresh_token": refresh}
	}
	if strings.Contains(r.Header.Get("Accept"), "json") {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answer) // the client may have gone
		return
	}
	form := url.Values{}
	for name, value := range answer {
		form.Set(name, fmt.Sprint(value))
	}
	w.Header().Set("Content-Type", "application/x-www-form-urlencoded")
	fmt.Fprint(w, form.Encode())
}

// redeem spends a code or a refresh token.
func (s *Server) redeem(r *http.Request) (login, problem string) {
	id, secret, basic := r.BasicAuth()
	if !basic {
		id, secret = r.FormValue("client_id"), r.FormValue("client_secret")
	}
	if id != s.app.ClientID || secret != s.app.ClientSecret {
		return "", "incorrect_client_credentials"
	}
	if r.FormValue("grant_type") == "refresh_token" {
		token := s.oauth.refresh[r.FormValue("refresh_token")]
		old := s.tokens[token]
		if old == nil {
			return "", "bad_refresh_token"
		}
		delete(s.tokens, token)
		return old.login, ""
	}
	g, found := s.oauth.codes[r.FormValue("code")]
	delete(s.oauth.codes, r.FormValue("code"))
	sum := sha256.Sum256([]byte(r.FormValue("code_verifier")))
	switch {
	case !found, g.challenge != "" && g.challenge != base64.RawURLEncoding.EncodeToString(sum[:]):
		return "", "bad_verification_code"
	case r.FormValue("redirect_uri") != "" && r.FormValue("redirect_uri") != g.redirect:
		return "", "redirect_uri_mismatch"
	}
	return g.login, ""
}

func (c *call) getUser() reply {
	return ok(c.userJSON(c.caller.login, false).with(object{"user_view_type": "public"}).
		fill(nil, "bio blog company email hireable location name").
		fill(0, "followers following public_gists public_repos").fill(longAgo, "created_at updated_at"))
}

// reposOf returns the repositories of an installation in which someone was given a role.
func (in *Installation) reposOf(login string) []*Repo {
	return slices.DeleteFunc(in.repos(), func(r *Repo) bool { return r.role(login) == "" })
}

func (c *call) listUserInstallations() reply {
	list := slices.DeleteFunc(slices.Clone(c.installations), func(in *Installation) bool { return len(in.reposOf(c.caller.login)) == 0 })
	return ok(object{"total_count": len(list), "installations": page(c, list, (*Installation).json)})
}

func (c *call) listUserRepos() reply {
	in := c.installation()
	if in == nil {
		return notFound()
	}
	if !in.suspendedAt.IsZero() {
		return refuse(http.StatusForbidden, suspended)
	}
	repos := in.reposOf(c.caller.login)
	return ok(object{"total_count": len(repos), "repositories": page(c, repos, func(r *Repo) object {
		return r.json().with(object{"permissions": rightsJSON(r.role(c.caller.login))})
	})})
}
