package app_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"precedent/app/config"
	"precedent/app/githubtest"
	"precedent/kb"
)

func TestScope(t *testing.T) {
	w := newWorld(t)
	vault, stranger := w.newRepo("acme/vault"), w.newRepo("other/public")
	tunnel.Solve(vault)
	mirror.Solve(stranger)
	vault.MakePrivate()
	w.github.Install(stranger)
	w.install(vault)

	w.wantUnquoted(w.report(tunnel), tunnel)
	w.wantUnquoted(w.report(mirror), mirror)
	own, public := tunnel.Report(vault, maintainer), lease.Report(vault, maintainer)
	w.drain()
	w.wantComment(own, tunnel.Remedy)
	w.wantComment(public, lease.Remedy)

	vault.MakePublic()
	w.drain()
	w.wantComment(w.report(tunnel), tunnel.Remedy)
}

func TestAnApprovalDoesNotPostWhatHasGonePrivate(t *testing.T) {
	w := newWorld(t)
	sibling := w.newRepo("acme/sibling")
	tunnel.Solve(sibling)
	w.configure("mode: review")
	w.install(sibling)
	issue := w.report(tunnel)
	w.github.Hold(sibling.MakePrivate)
	w.must(w.app.Approve(t.Context(), everything, w.review(issue)))
	w.drain()
	w.wantNone(issue, kb.StatusSilent, "")
}

// A tenant is a repository with a fault whose remedy is written nowhere else.
type tenant struct {
	*githubtest.Repo
	fault        githubtest.Problem
	installation *githubtest.Installation
	private, out bool
}

// TestPrivateTextReachesNoOtherRepository changes visibilities, sources and
// installations at random, losing half of the webhooks that say so, and reports
// one repository's fault in another.
func TestPrivateTextReachesNoOtherRepository(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w, random := newWorld(t), rand.New(rand.NewPCG(seed, 0))
			tenants, quoted := w.tenants(random), 0
			for step := range 14 {
				from, to := tenants[random.IntN(len(tenants))], tenants[random.IntN(len(tenants))]
				if hooks := w.github.Hold(func() { from.change(random, tenants) }); random.IntN(2) == 0 {
					w.deliver(hooks...)
				}
				issue := from.fault.Report(to.Repo, fmt.Sprint("user", step))
				w.drain()
				if from.private && from != to {
					w.wantUnquoted(issue, from.fault)
				} else if c := issue.AppComments(); len(c) > 0 && strings.Contains(c[0].Body(), from.fault.Remedy) {
					quoted++
				}
			}
			if quoted == 0 {
				t.Error("nothing was ever quoted, so the test shows nothing")
			}
		})
	}
}

func (w *world) tenants(random *rand.Rand) []*tenant {
	var tenants []*tenant
	installations := map[string]*githubtest.Installation{}
	for i, f := range []githubtest.Problem{lease, tunnel, mirror} {
		owner := []string{"north", "south"}[random.IntN(2)]
		t := &tenant{Repo: w.newRepo(fmt.Sprint(owner, "/repo", i)), fault: f}
		f.Solve(t.Repo)
		if installations[owner] == nil {
			installations[owner] = w.github.Install(t.Repo)
		} else {
			installations[owner].Add(t.Repo)
		}
		t.installation, tenants = installations[owner], append(tenants, t)
	}
	for _, t := range tenants {
		t.name(tenants)
	}
	w.drain()
	return tenants
}

func (t *tenant) name(sources []*tenant) {
	names := make([]string, len(sources))
	for i, s := range sources {
		names[i] = s.Name()
	}
	t.Push(config.Path, "sources: ["+strings.Join(names, ", ")+"]")
}

func (t *tenant) change(random *rand.Rand, all []*tenant) {
	switch random.IntN(6) {
	case 0, 1, 2:
		if t.private = !t.private; t.private {
			t.MakePrivate()
		} else {
			t.MakePublic()
		}
	case 3:
		if t.out = !t.out; t.out {
			t.installation.Remove(t.Repo)
		} else {
			t.installation.Add(t.Repo)
		}
	case 4:
		t.name(all[random.IntN(len(all)):])
	}
}
