package server

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/server/auth"
	"precedent/server/credentials"
)

// A guardedHandler answers a visitor whose rights are known.
type guardedHandler func(echo.Context, auth.Viewer) error

// guard lets only known visitors reach the handler. Every route that shows or
// changes data goes through it.
func (s *Server) guard(handle guardedHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		viewer, err := s.identify(c)
		if errors.Is(err, auth.ErrStranger) {
			return askToSignIn(c)
		}
		if err != nil {
			return err
		}
		c.Set(visitKey, visit{login: viewer.Login, indexing: !s.caughtUp.Load()})
		if err := parseForm(c); err != nil { // only now, so that a stranger's body takes no memory
			return err
		}
		return handle(c, viewer)
	}
}

// identify is the one place that decides who a visitor is.
func (s *Server) identify(c echo.Context) (auth.Viewer, error) {
	ctx := c.Request().Context()
	conn, err := s.connect(ctx)
	if errors.Is(err, credentials.ErrNone) && s.loopback {
		if !s.isLocal(c) {
			return auth.Viewer{}, refuse(http.StatusForbidden,
				"Without a GitHub App there is no sign-in, so this server answers only at localhost, and not through a proxy.")
		}
		return auth.Owner(), nil
	}
	if err = canSignIn(conn, err); err != nil {
		return auth.Viewer{}, err
	}
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	if token = strings.TrimSpace(token); isAPI(c) && strings.EqualFold(scheme, "Bearer") && token != "" {
		return s.rights.Viewer(ctx, token)
	}
	if cookie := s.cookie(c, sessionCookie); cookie != "" {
		return s.rights.SessionViewer(ctx, cookie)
	}
	return auth.Viewer{}, auth.ErrStranger
}

// canSignIn takes the results of connect, and says what stands in the way of signing in.
func canSignIn(conn *connection, err error) error {
	switch {
	case errors.Is(err, credentials.ErrNone):
		return errNoApp
	case err == nil && conn.credentials.ClientID == "":
		return refuse(http.StatusForbidden, "Sign-in is not configured. If this server is yours, set PRECEDENT_CLIENT_ID and PRECEDENT_CLIENT_SECRET.")
	default:
		return err
	}
}

func askToSignIn(c echo.Context) error {
	if isAPI(c) {
		c.Response().Header().Set("WWW-Authenticate", `Bearer realm="precedent"`)
		return refuse(http.StatusUnauthorized, "Send a valid GitHub token as Authorization: Bearer TOKEN.")
	}
	next := "/"
	if c.Request().Method == http.MethodGet {
		next = localPath(c.Request().URL.RequestURI())
	}
	return c.Redirect(http.StatusSeeOther, "/signin?next="+url.QueryEscape(next))
}

var (
	errNoApp   = refuse(http.StatusForbidden, "This server has no GitHub App yet. If it is yours, open the set-up link in its log.")
	errNoRight = refuse(http.StatusForbidden, "That needs the triage role or higher in the repository.")
)
