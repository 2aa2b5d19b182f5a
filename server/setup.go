package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/app"
	"precedent/app/gh"
	"precedent/server/credentials"
	"precedent/server/secret"
	"precedent/server/view"
)

const (
	linkLife = 24 * time.Hour
	// manifestLife is how long GitHub allows for the manifest flow.
	manifestLife = time.Hour

	setupCallback = "/setup/callback"
)

// newSetupToken returns a token that allows set-up, on any replica, until it
// expires or an App has been created.
func (s *Server) newSetupToken(ctx context.Context, life time.Duration) (string, error) {
	token := rand.Text()
	return token, s.Store.AddSetupToken(ctx, secret.Digest(token), time.Now().Add(life))
}

// allowSetup refuses a request unless there is no App, the token is good, and new
// credentials could be kept.
func (s *Server) allowSetup(c echo.Context, token string) error {
	ctx := c.Request().Context()
	if _, err := s.connect(ctx); err == nil {
		return refuse(http.StatusForbidden, "This server has its GitHub App already, so set-up is closed.")
	} else if !errors.Is(err, credentials.ErrNone) {
		return err
	}
	good, err := s.Store.HasSetupToken(ctx, secret.Digest(token))
	if err != nil {
		return err
	}
	if !good {
		return refuse(http.StatusForbidden, "Set-up needs the link in the server's log. If that has expired, restart the server for a new one.")
	}
	if err := s.Credentials.Prepare(); err != nil { // the link may be another replica's
		return refuse(http.StatusServiceUnavailable, fmt.Sprintf("This server could not keep an App safely (%v).", err))
	}
	return nil
}

type setupPage struct {
	Token       string
	Manifest    string
	Webhook     string
	Unreachable bool // GitHub could not deliver to the webhook
	Permissions gh.Permissions
}

var setupTemplate = view.Page[setupPage]("setup")

func (s *Server) showSetup(c echo.Context) error {
	token := c.QueryParam("token")
	if err := s.allowSetup(c, token); err != nil {
		return err
	}
	manifest := newManifest(s.origin(c))
	text, err := json.Marshal(manifest)
	if err != nil {
		return fmt.Errorf("writing the manifest: %w", err)
	}
	c.Response().Header().Set("Content-Security-Policy", contentPolicy+" "+s.GitHub.URL())
	return render(c, http.StatusOK, setupTemplate, "Set up", setupPage{
		Token: token, Manifest: string(text), Webhook: manifest.Hook.URL, Permissions: manifest.Permissions,
		Unreachable: s.isLocal(c),
	})
}

func newManifest(origin string) gh.Manifest {
	return gh.Manifest{
		Name:         "Precedent " + strings.ToLower(rand.Text()[:5]), // names are unique across GitHub
		Description:  "Answers a new bug report with what the tracker already knows.",
		URL:          origin,
		Hook:         gh.ManifestHook{URL: origin + "/webhook", Active: true},
		RedirectURL:  origin + setupCallback,
		CallbackURLs: []string{origin + signInCallback},
		SetupURL:     origin + "/repositories",
		Events:       app.Events(),
		Permissions:  app.Permissions(),
	}
}

// beginSetup has the browser post its form again, manifest and all, to the page
// of the account that the form names.
func (s *Server) beginSetup(c echo.Context) error {
	if err := s.allowSetup(c, c.QueryParam("token")); err != nil {
		return err
	}
	state, err := s.newSetupToken(c.Request().Context(), manifestLife)
	if err != nil {
		return err
	}
	organisation := strings.Trim(c.FormValue("organisation"), " @")
	return c.Redirect(http.StatusTemporaryRedirect, s.GitHub.NewAppURL(organisation, state))
}

type createdPage struct {
	Name    string
	Install string
}

var createdTemplate = view.Page[createdPage]("created")

func (s *Server) finishSetup(c echo.Context) error {
	if err := s.allowSetup(c, c.QueryParam("state")); err != nil {
		return err
	}
	// GitHub reveals the secrets once: a closed tab must not lose them.
	ctx := context.WithoutCancel(c.Request().Context())
	created, err := s.GitHub.ConvertManifest(ctx, c.QueryParam("code"))
	if err != nil {
		return refuse(http.StatusBadGateway, fmt.Sprintf("GitHub did not hand over the App (%v). Reload to try again, or open the set-up link to start over.", err))
	}
	err = s.Credentials.Save(ctx, credentials.App{
		ID: created.ID, PrivateKey: created.PrivateKey, WebhookSecret: created.WebhookSecret,
		ClientID: created.ClientID, ClientSecret: created.ClientSecret,
	})
	if err != nil {
		return err
	}
	s.Log.Info("created the GitHub App", "name", created.Name, "id", created.ID)
	return render(c, http.StatusOK, createdTemplate, "Install the App", createdPage{Name: created.Name, Install: created.InstallURL()})
}
