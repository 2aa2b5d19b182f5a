package server

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/oauth2"

	"precedent/server/auth"
	"precedent/server/view"
)

const (
	sessionCookie = "precedent_session"
	// attemptCookie holds a sign-in's state, so that any replica can finish it.
	attemptCookie = "precedent_signin"
	attemptLife   = 15 * time.Minute
	// maxNext keeps the page to return to within a cookie's size.
	maxNext = 1000

	signInCallback = "/signin/callback"
)

type signInPage struct {
	Start string // where the button leads
}

var signInTemplate = view.Page[signInPage]("signin")

func (s *Server) showSignIn(c echo.Context) error {
	if _, err := s.oauth(c); err != nil {
		return err
	}
	// The attempt's cookie must be set at the address that GitHub returns to.
	start := s.origin(c) + "/signin/github?next=" + url.QueryEscape(localPath(c.QueryParam("next")))
	return render(c, http.StatusOK, signInTemplate, "Sign in", signInPage{Start: start})
}

func (s *Server) beginSignIn(c echo.Context) error {
	config, err := s.oauth(c)
	if err != nil {
		return err
	}
	state, verifier := rand.Text(), oauth2.GenerateVerifier()
	attempt := url.Values{"state": {state}, "verifier": {verifier}, "next": {localPath(c.QueryParam("next"))}}
	s.setCookie(c, attemptCookie, attempt.Encode(), attemptLife)
	return c.Redirect(http.StatusFound, config.AuthCodeURL(state, oauth2.S256ChallengeOption(verifier)))
}

func (s *Server) finishSignIn(c echo.Context) error {
	config, err := s.oauth(c)
	if err != nil {
		return err
	}
	attempt, _ := url.ParseQuery(s.cookie(c, attemptCookie)) // a damaged one has no state
	state := attempt.Get("state")
	if state == "" || subtle.ConstantTimeCompare([]byte(state), []byte(c.QueryParam("state"))) != 1 {
		return refuse(http.StatusBadRequest, "This sign-in took too long, or began in another browser. Please sign in again.")
	}
	s.setCookie(c, attemptCookie, "", 0)
	if c.QueryParam("code") == "" {
		return refuse(http.StatusForbidden, "The sign-in was declined on GitHub.")
	}
	ctx, cancel := context.WithTimeout(c.Request().Context(), s.GitHub.Timeout)
	defer cancel()
	token, err := config.Exchange(ctx, c.QueryParam("code"), oauth2.VerifierOption(attempt.Get("verifier")))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refused.ErrorCode != "" {
		return refuse(http.StatusBadRequest, fmt.Sprintf("GitHub refused the sign-in (%s). Please sign in again.", refused.ErrorCode))
	}
	if err != nil {
		return &auth.GitHubError{Err: err}
	}
	cookie, err := s.rights.StartSession(ctx, token.AccessToken)
	if err != nil {
		return err
	}
	s.setCookie(c, sessionCookie, cookie, auth.SessionLife)
	return c.Redirect(http.StatusSeeOther, localPath(attempt.Get("next")))
}

func (s *Server) signOut(c echo.Context) error {
	if _, err := s.oauth(c); err != nil {
		return err
	}
	if cookie := s.cookie(c, sessionCookie); cookie != "" {
		if err := s.rights.EndSession(c.Request().Context(), cookie); err != nil {
			return err
		}
	}
	s.setCookie(c, sessionCookie, "", 0)
	return c.Redirect(http.StatusSeeOther, "/signin")
}

// oauth returns the App's OAuth client, or says why there is none.
func (s *Server) oauth(c echo.Context) (*oauth2.Config, error) {
	conn, err := s.connect(c.Request().Context())
	if err = canSignIn(conn, err); err != nil {
		return nil, err
	}
	return &oauth2.Config{
		ClientID:     conn.credentials.ClientID,
		ClientSecret: conn.credentials.ClientSecret,
		Endpoint:     s.GitHub.OAuth(),
		RedirectURL:  s.origin(c) + signInCallback,
	}, nil
}

// localPath returns the address if it is a page of this server, or else the
// home page. Browsers read a backslash as a slash and ignore control characters.
func localPath(address string) string {
	_, err := url.ParseRequestURI(address)
	if err != nil || len(address) > maxNext || !strings.HasPrefix(address, "/") ||
		strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return "/"
	}
	return address
}

// setCookie sets a cookie, or removes it when it has no life.
func (s *Server) setCookie(c echo.Context, name, value string, life time.Duration) {
	cookie := &http.Cookie{
		Name: s.cookieName(c, name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: s.isHTTPS(c), SameSite: http.SameSiteLaxMode,
	}
	if life == 0 {
		cookie.MaxAge = -1
	}
	c.SetCookie(cookie)
}

func (s *Server) cookie(c echo.Context, name string) string {
	cookie, err := c.Cookie(s.cookieName(c, name))
	if err != nil {
		return ""
	}
	return cookie.Value
}

// cookieName adds the prefix that stops a sibling subdomain from setting the cookie.
func (s *Server) cookieName(c echo.Context, name string) string {
	if s.isHTTPS(c) {
		return "__Host-" + name
	}
	return name
}
