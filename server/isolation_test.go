package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"precedent/app/githubtest"
	"precedent/kb"
	"precedent/kb/kbtest"
)

// A tenant is a repository as the test knows it. All its text has its word.
type tenant struct {
	*githubtest.Repo

	word    string
	private bool
	roles   map[string]string
}

// sharedError is in every repository, so that each is a candidate for every other.
const sharedError = "fatal: open the harbour ledger: tide table is out of order"

// A layout is how a repository begins, and a twist what happens next. Each
// int picks a repository.
type (
	layout struct {
		Owner   string
		Cites   int
		Private bool
	}
	twist struct {
		Login, Role string
		In, Flip    int
		WebhookLost bool
	}
)

var (
	tenantWords = []string{"aardvark", "bandicoot", "capybara", "dugong"}
	logins      = []string{"ann", "bob"}
)

func TestPrivateTextReachesOnlyThoseWhoMaySeeIt(t *testing.T) {
	anyRepo := rapid.IntRange(0, len(tenantWords)-1)
	anyLayout := rapid.Custom(func(r *rapid.T) layout {
		return layout{rapid.SampledFrom([]string{"north", "south"}).Draw(r, "owner"), anyRepo.Draw(r, "cites"), rapid.Bool().Draw(r, "private")}
	})
	anyTwist := rapid.Custom(func(r *rapid.T) twist {
		return twist{
			rapid.SampledFrom(logins).Draw(r, "login"), rapid.SampledFrom([]string{"read", "admin", ""}).Draw(r, "role"),
			anyRepo.Draw(r, "in"), anyRepo.Draw(r, "flip"), rapid.Bool().Draw(r, "lost"),
		}
	})
	rapid.Check(t, func(r *rapid.T) {
		layouts := rapid.SliceOfN(anyLayout, len(tenantWords), len(tenantWords)).Draw(r, "layouts")
		twists := rapid.SliceOfN(anyTwist, 4, 6).Draw(r, "twists")
		if !t.Run("world", func(t *testing.T) { explore(t, layouts, twists) }) {
			r.Fail()
		}
	})
}

func explore(t *testing.T, layouts []layout, twists []twist) {
	s := newSite(t, kbtest.Open(t), githubtest.New(t)).withApp().start()
	tenants := s.settle(layouts)
	for _, twist := range twists {
		tenants[twist.In].roles[twist.Login] = twist.Role
		tenants[twist.In].Grant(twist.Login, twist.Role)
		if twist.WebhookLost {
			s.github.Hold(tenants[twist.Flip].flip)
		} else {
			tenants[twist.Flip].flip()
		}
		for _, login := range logins {
			browser, script := s.signIn(login), s.bearer(s.github.PersonalToken(login))
			seen := browser.readPages(tenants) + browser.readAPI(tenants) + script.readAPI(tenants)
			for _, tenant := range tenants {
				at, joined := strings.Index(seen, tenant.word), tenant.roles[login] != ""
				if at >= 0 && tenant.private && !joined {
					t.Fatalf("%s saw %s: %.400s", login, tenant.Name(), seen[max(0, at-200):])
				}
				if at < 0 && joined {
					t.Fatalf("%s did not see %s", login, tenant.Name())
				}
			}
		}
	}
}

func (t *tenant) flip() {
	if t.private = !t.private; t.private {
		t.MakePrivate()
	} else {
		t.MakePublic()
	}
}

// settle installs the App on repositories whose threads point at each other,
// and has it decide on a new report in each.
func (s *site) settle(layouts []layout) (tenants []*tenant) {
	for i, word := range tenantWords {
		tenants = append(tenants, &tenant{Repo: s.github.Repo(fmt.Sprintf("%s/r%d", layouts[i].Owner, i)), word: word, roles: map[string]string{}})
	}
	installations := map[string]*githubtest.Installation{}
	for i, tenant := range tenants {
		other := tenants[layouts[i].Cites].Name()
		for _, remark := range []string{"Restart the " + tenant.word + " to fix it. Fixes " + other + "#2", "Duplicate of " + other + "#1"} {
			tenant.Backlog(kb.Thread{
				Title: "Ledger of the " + tenant.word, Body: "```\n" + sharedError + "\nerror: the " + tenant.word + " has lost its way home\n```",
				Labels:   []string{tenant.word},
				Comments: []kb.Comment{{Author: kb.Person{Login: "mira", Association: "OWNER"}, Body: remark}},
			})
		}
		tenant.Push(".github/precedent.yml", fmt.Sprintf("# %s\nmode: review\nsources: [%s]\n", tenant.word, other))
		if layouts[i].Private {
			tenant.flip()
		}
		if owner := layouts[i].Owner; installations[owner] == nil {
			installations[owner] = s.github.Install(tenant.Repo)
		} else {
			installations[owner].Add(tenant.Repo)
		}
	}
	for _, tenant := range tenants {
		s.awaitSync(tenant.Repo)
	}
	for _, tenant := range tenants {
		s.awaitDecision(tenant.Open("una", "Ledger of the "+tenant.word, "```\n"+sharedError+"\n```"))
	}
	return tenants
}

func (v *visitor) readPages(tenants []*tenant) string {
	replies := []reply{v.get("/"), v.get("/?q=ledger"), v.get("/activity"), v.get("/recurring"), v.get("/repositories")}
	for i, tenant := range tenants {
		replies = append(replies, v.get("/cases/"+tenant.Name()+"/2"), v.get(fmt.Sprint("/activity/", i+1)),
			v.post("/try", url.Values{"repo": {tenant.Name()}, "body": {sharedError}}))
	}
	return texts(replies)
}

func (v *visitor) readAPI(tenants []*tenant) string {
	diagnose := func(field, value string) reply {
		return v.send(http.MethodPost, "/api/v1/diagnose", fmt.Sprintf("{%q: %q}", field, value))
	}
	replies := []reply{v.get("/api/v1/search?q=" + url.QueryEscape(sharedError)), diagnose("body", sharedError)}
	for _, tenant := range tenants {
		replies = append(replies, v.get("/api/v1/search?q=repo:"+tenant.Name()), v.get("/api/v1/cases/"+tenant.Name()+"/1"),
			diagnose("issue", tenant.Name()+"#2"))
	}
	return texts(replies)
}

func texts(replies []reply) string {
	var all strings.Builder
	for _, r := range replies {
		if r.StatusCode != http.StatusNotFound {
			r.expect(http.StatusOK)
		}
		all.WriteString(r.text)
	}
	return all.String()
}
