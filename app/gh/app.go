package gh

import (
	"context"
	"crypto/rsa"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	"github.com/google/go-github/v60/github"
)

// An App is a registered GitHub App. It is safe for concurrent use.
type App struct {
	host *Host
	id   int64
	key  *rsa.PrivateKey
	rest *github.Client

	mu      sync.Mutex
	clients map[int64]*Client
}

// App returns the App with this ID and private key, which is in PEM form.
func (h *Host) App(id int64, privateKey []byte) (*App, error) {
	// Environment files and secret stores often hold a key on one line.
	pem := strings.ReplaceAll(strings.Trim(string(privateKey), "\ufeff\"' \t\r\n"), `\n`, "\n")
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(pem))
	if err != nil {
		return nil, errors.New("the App's private key is not an RSA key in PEM form: give the contents of the .pem file")
	}
	a := &App{host: h, id: id, key: key, clients: map[int64]*Client{}}
	a.rest, _ = h.newREST(a.signer())
	return a, nil
}

// signer returns a new transport that signs as the App. Installations cannot
// share one, as ghinstallation writes to it without a lock.
func (a *App) signer() *ghinstallation.AppsTransport {
	t := ghinstallation.NewAppsTransportFromPrivateKey(checked{}, a.id, a.key)
	t.BaseURL = a.host.rest.String()
	return t
}

// Host returns the GitHub where the App is registered.
func (a *App) Host() *Host { return a.host }

// Client returns the one client of an installation.
func (a *App) Client(installation int64) *Client {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.clients[installation] == nil {
		auth := &installationAuth{mint: func() *ghinstallation.Transport {
			t := ghinstallation.NewFromAppsTransport(a.signer(), installation)
			t.InstallationTokenOptions = &github.InstallationTokenOptions{} // or it would post null
			return t
		}}
		a.clients[installation] = a.host.newClient(auth)
		a.clients[installation].installation = auth
	}
	return a.clients[installation]
}

// Forget drops an installation's client and its token. Call it when the
// installation is removed.
func (a *App) Forget(installation int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.clients, installation)
}

// Remaining returns how many REST requests each installation had left at its
// latest reply.
func (a *App) Remaining() map[int64]int {
	a.mu.Lock()
	defer a.mu.Unlock()
	remaining := map[int64]int{}
	for installation, client := range a.clients {
		if q := client.restBudget.quota.Load(); q != nil {
			remaining[installation] = q.remaining
		}
	}
	return remaining
}

// Permissions maps a permission, such as "issues", to "read", "write" or "admin".
type Permissions map[string]string

// Allow reports whether the permission is held at the level, or a higher one.
func (p Permissions) Allow(name, level string) bool {
	held := p[name]
	return held == level || held == "admin" || (held == "write" && level == "read")
}

// A Registration is how an App is set up on GitHub.
type Registration struct {
	ID          int64       `json:"id"`
	Slug        string      `json:"slug"`
	Name        string      `json:"name"`
	URL         string      `json:"html_url"`
	Permissions Permissions `json:"permissions"`
	Events      []string    `json:"events"`
}

// Login returns the author of the App's comments.
func (r Registration) Login() string { return r.Slug + botSuffix }

// InstallURL returns the page where people install the App.
func (r Registration) InstallURL() string { return r.URL + "/installations/new" }

// Registration fetches the App's set-up.
func (a *App) Registration(ctx context.Context) (Registration, error) {
	r, _, err := get[Registration](ctx, a.rest, "app")
	return r, failed(err, "fetching the App's registration")
}

// An Installation is the App on one account.
type Installation struct {
	ID          int64
	Account     string
	URL         string // its settings page
	Suspended   bool
	Permissions Permissions // those accepted, which may be fewer than the App asks for
}

// installationReply stands in for go-github's, which lacks the discussions permission.
type installationReply struct {
	ID          int64             `json:"id"`
	Account     github.User       `json:"account"`
	URL         string            `json:"html_url"`
	SuspendedAt *github.Timestamp `json:"suspended_at"`
	Permissions Permissions       `json:"permissions"`
}

func (r installationReply) convert() Installation {
	return Installation{r.ID, r.Account.GetLogin(), r.URL, r.SuspendedAt != nil, r.Permissions}
}

// Installations lists the App's installations, suspended ones included.
func (a *App) Installations(ctx context.Context) ([]Installation, error) {
	list, err := all(ctx, a.rest, "app/installations", installationReply.convert)
	return list, failed(err, "listing installations")
}

// Installation fetches one installation, or fails with [ErrUninstalled].
func (a *App) Installation(ctx context.Context, id int64) (Installation, error) {
	r, _, err := get[installationReply](ctx, a.rest, fmt.Sprintf("app/installations/%d", id))
	if errors.Is(err, ErrNotFound) {
		err = ErrUninstalled
	}
	return r.convert(), failed(err, "fetching installation %d", id)
}
