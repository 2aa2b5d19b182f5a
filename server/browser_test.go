package server

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"precedent/app/githubtest"
	"precedent/kb/kbtest"
)

// A browser is a tab of a real Chromium.
type browser struct {
	t   *testing.T
	tab context.Context
}

func newBrowser(t *testing.T) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 { // Chromium does not start as root with its sandbox
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)

	console, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range console {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the browser says: %s", message)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-watched })
	return browser{t, ctx}
}

func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal("Chromium must be on the PATH when CI is true")
	}
	t.Skip("Chromium is not on the PATH")
	return ""
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.tab, steps...))
}

// load takes a step that leads to another page, and expects the text there.
func (b browser) load(step chromedp.Action[chromedp.Void], text string) {
	b.t.Helper()
	must(chromedp.RunResponse(b.tab, step))(b.t)
	if page := must(chromedp.Run(b.tab, chromedp.Evaluate[string]("document.body.innerText")))(b.t); !strings.Contains(page, text) {
		b.t.Fatalf("the page lacks %q:\n%s", text, page)
	}
}

func click(selector chromedp.CSS) chromedp.Action[chromedp.Void] { return chromedp.Click(selector) }

func TestAMaintainersFirstDayInABrowser(t *testing.T) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).start()
	b := newBrowser(t)

	// Set-up.
	b.load(chromedp.Navigate(s.url+s.setupLink()), "Create your GitHub App")
	b.load(click("#create"), "this server is running it")
	b.load(click("#install"), "Install the App")
	p := &project{site: s, repo: s.github.Load(exampleTracker)}
	p.repo.Grant("mira", "maintain")
	p.repo.Push(".github/precedent.yml", "mode: review\n")
	s.github.Install(p.repo)
	s.awaitSync(p.repo)

	// Sign-in, which returns to the page that was asked for.
	s.github.SignInAs("mira")
	b.load(chromedp.Navigate(s.url+"/repositories"), "Sign in with GitHub")
	b.load(click("#signin"), "The configuration in force")

	// Search, from the keyboard.
	b.load(click("nav a"), "Has this happened before?")
	b.do(chromedp.Focus(chromedp.CSS(".brand")), chromedp.KeyEvent("/"), chromedp.KeyEvent("evicted"))
	b.load(chromedp.KeyEvent("\r"), "ferry unlock")
	b.load(click("h3 a"), "Fixed in v0.4.2")

	// A correction, which the next report's comment quotes.
	b.do(click("#correct"), chromedp.SetValue(chromedp.CSS("[name=resolution]"), "Run `ferry unlock --all`."))
	b.load(click("#save"), "Set by mira")
	issue, _ := p.pending("una")

	// An approval, with an edit.
	b.load(chromedp.Navigate(s.url+"/activity"), "1 report in the review queue")
	b.load(click("h3 a"), "ferry unlock --all")
	b.do(click("#edit"), chromedp.SetValue(chromedp.CSS("[name=comment]"), "Please upgrade.\nIt is fixed."))
	b.load(click("#approve"), "No decisions here")
	kbtest.Until(t, "the comment is posted", func() bool { return len(issue.AppComments()) > 0 })
	if body := issue.AppComments()[0].Body(); !strings.HasPrefix(body, "Please upgrade.\nIt is fixed.") {
		t.Errorf("the comment is %q", body)
	}

	b.load(click(".account button"), "Sign in with GitHub")
}
