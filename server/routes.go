package server

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// routes lists every address that the server answers.
func (s *Server) routes() *echo.Echo {
	e := echo.New()
	e.HTTPErrorHandler = s.sendError
	e.IPExtractor = clientAddress(s.ClientIPHeader)
	e.Use(s.measure, recoverPanic, s.secureHeaders)

	// For machines, and open to all: a delivery is guarded by its signature.
	e.POST("/webhook", s.webhook)
	e.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", alive)
	e.Match([]string{http.MethodGet, http.MethodHead}, "/readyz", s.ready)
	e.GET("/static/:name", sendAsset)

	limits := []echo.MiddlewareFunc{s.limitRate(), sameOrigin, limitBody}
	get := func(path string, handle echo.HandlerFunc) { e.GET(path, handle, limits...) }
	post := func(path string, handle echo.HandlerFunc) { e.POST(path, handle, limits...) }

	// Guarded by the set-up token.
	get("/setup", s.showSetup)
	post("/setup", s.beginSetup)
	get(setupCallback, s.finishSetup)

	get("/signin", s.showSignIn)
	get("/signin/github", s.beginSignIn)
	get(signInCallback, s.finishSignIn)
	post("/signout", s.signOut)

	get("/", s.guard(s.showSearch))
	post("/", s.guard(s.submitSearch))
	get("/cases/:owner/:name/:number", s.guard(s.showCase))
	post("/cases/:owner/:name/:number/resolution", s.guard(s.correctCase))
	post("/cases/:owner/:name/:number/visibility", s.guard(s.hideCase))
	get("/try", s.guard(s.showTry))
	post("/try", s.guard(s.showTry))
	get("/activity", s.guard(s.showActivity))
	get("/activity/:id", s.guard(s.showDecision))
	post("/activity/:id/approve", s.guard(s.approve))
	post("/activity/:id/reject", s.guard(s.reject))
	get("/recurring", s.guard(s.showRecurring))
	get("/repositories", s.guard(s.showRepositories))
	post("/jobs/:id/retry", s.guard(s.retryJob))

	get("/api/v1/openapi.yaml", s.guard(sendOpenAPI))
	get("/api/v1/search", s.guard(s.apiSearch))
	get("/api/v1/cases/:owner/:name/:number", s.guard(s.apiCase))
	post("/api/v1/diagnose", s.guard(s.apiDiagnose))
	return e
}

// recoverPanic makes a panic an error like any other, with its stack.
var recoverPanic = middleware.RecoverWithConfig(middleware.RecoverConfig{
	DisableStackAll: true,
	LogErrorFunc:    func(_ echo.Context, err error, stack []byte) error { return fmt.Errorf("panic: %w\n%s", err, stack) },
})
