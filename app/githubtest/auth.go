package githubtest

import (
	"crypto/rand"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

// The kinds of credential.
const (
	asNobody       = "nobody"
	asApp          = "App"
	asInstallation = "installation"
	asUser         = "user access" // of someone who signed in to the App
	asPerson       = "personal"    // as a need, a user access token will do too
)

const (
	notAccessible   = "Resource not accessible by integration"
	archivedMessage = "Repository was archived so is read-only."
	suspended       = "This installation has been suspended"
	maxJWTLife      = 10 * time.Minute
)

// A credential is who is calling.
type credential struct {
	kind         string
	login        string
	installation *Installation
	permissions  Permissions // as they were when the token was minted
	expires      time.Time
}

func (s *Server) issueToken(prefix string, c credential, life time.Duration) string {
	// Longer than the 40 characters that tokens once had.
	token := prefix + rand.Text() + rand.Text()
	c.expires = time.Now().Add(life)
	s.tokens[token] = &c
	return token
}

// PersonalToken returns a personal access token of the login.
func (s *Server) PersonalToken(login string) string {
	defer s.lock()()
	return s.issueToken("ghp_", credential{kind: asPerson, login: login}, 24*time.Hour)
}

// ExpireTokens makes every token so far invalid, as hours passing would.
func (s *Server) ExpireTokens() {
	defer s.lock()()
	clear(s.tokens)
}

// expire invalidates a token that its holder can replace without help.
func (s *Server) expire(token string) {
	if c := s.tokens[token]; c != nil && c.kind == asInstallation {
		delete(s.tokens, token)
	}
}

func (c *call) token() string {
	_, token, _ := strings.Cut(c.req.Header.Get("Authorization"), " ")
	return token
}

func (c *call) authenticate() (reply, bool) {
	token := c.token()
	switch c.caller = c.tokens[token]; {
	case c.req.Header.Get("Authorization") == "":
		c.caller = &credential{kind: asNobody}
	case strings.Count(token, ".") == 2:
		if !c.validJWT(token) {
			return refuse(http.StatusUnauthorized, "A JSON web token could not be decoded"), true
		}
		c.caller = &credential{kind: asApp}
	case c.caller == nil, time.Now().After(c.caller.expires), c.caller.installation != nil && c.caller.installation.removed:
		return refuse(http.StatusUnauthorized, "Bad credentials"), true
	case c.caller.installation != nil && !c.caller.installation.suspendedAt.IsZero():
		return refuse(http.StatusForbidden, suspended), true
	}
	return reply{}, false
}

func (s *Server) validJWT(token string) bool {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return &appKey().PublicKey, nil },
		jwt.WithValidMethods([]string{"RS256"}))
	return err == nil && claims.IssuedAt != nil && claims.ExpiresAt != nil &&
		time.Until(claims.ExpiresAt.Time) <= maxJWTLife &&
		slices.Contains([]string{strconv.FormatInt(s.app.ID, 10), s.app.ClientID}, claims.Issuer)
}

// checkCredential refuses the wrong kind of credential for a route.
func (c *call) checkCredential() (reply, bool) {
	needs, kind := c.route.needs, c.caller.kind
	switch {
	case needs == kind, needs == asNobody, needs == asPerson && kind == asUser:
		return reply{}, false
	case needs == asApp, kind == asApp, kind == asNobody:
		return refuse(http.StatusUnauthorized, "Requires authentication"), true
	case strings.Contains(needs, "="):
		return reply{}, false
	}
	return refuse(http.StatusForbidden, "You must authenticate with a token of this kind: "+needs), true
}

// sees reports whether the repository exists for the caller.
func (c *credential) sees(r *Repo) bool {
	switch {
	case r == nil || r.deleted:
		return false
	case !r.private:
		return true
	case c.kind == asInstallation:
		return r.installation == c.installation
	case c.kind == asUser && r.installation == nil:
		return false // a user's access through the App is that which both have
	}
	return r.role(c.login) != ""
}

// may reports whether the caller, who sees the repository, has a permission such as "issues=write".
func (c *credential) may(r *Repo, needs string) bool {
	name, level, _ := strings.Cut(needs, "=")
	if c.kind == asInstallation && r.installation == c.installation {
		return c.permissions.allow(name, level)
	}
	return level == "read"
}

// Permissions maps a permission, such as "issues", to "read" or "write".
type Permissions map[string]string

func (p Permissions) allow(name, level string) bool { return p[name] == level || p[name] == "write" }
