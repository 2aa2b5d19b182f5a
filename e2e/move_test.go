package e2e

import (
	"slices"
	"strings"
	"testing"

	"precedent/app/githubtest"
	"precedent/kb/kbtest"
	"precedent/server/credentials"
)

// useStoredCredentials stores the App's credentials, as set-up does, and takes them
// out of the environment.
func (s *site) useStoredCredentials() {
	const key = "the key that encrypts the stored credentials"
	app, source := s.github.App(), credentials.Source{Store: kbtest.OpenAt(s, s.at), Key: key}
	must(s.T, source.Save(s.Context(), credentials.App{
		ID: app.ID, PrivateKey: string(app.PrivateKey), WebhookSecret: app.WebhookSecret, ClientID: app.ClientID, ClientSecret: app.ClientSecret,
	}))
	s.env = slices.DeleteFunc(s.env, func(v string) bool { return slices.Contains(s.github.Env(), v) })
	s.env = append(s.env, "PRECEDENT_GITHUB_URL="+s.github.URL, "PRECEDENT_SECRET_KEY="+key)
}

func TestAMoveToPostgreSQLLosesAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	database := kbtest.Postgres(t).Database
	s := newSite(t, kbtest.SQLite(t))
	s.useStoredCredentials()
	r := s.install()
	answered, unwanted := s.wantAnswer("rita"), s.wantAnswer("uma")
	unwanted.AppComments()[0].Delete(maintainer)
	lease.Report(s.repo, "dora").Delete(maintainer) // its id must not be drawn again
	s.drain()
	r.run("move", "--database", database).refused(t, "stop the server first")

	// This report has been acknowledged, and nothing but its job knows of it.
	s.github.Chaos(1, 1, githubtest.ServerError)
	waiting, hooks := s.heldReports(1)
	s.deliverAll(hooks)
	r.stop()
	s.github.Intercept(nil)

	exported, writes := r.run("export").succeeded(t), s.writes()
	wantWords(t, "the output", r.run("move", "--database", database).succeeded(t), "2 waiting jobs")
	r.run("move", "--database", database).refused(t, "only an empty database")
	s.stopLooking()
	s.at.Database = database
	if moved := r.run("export").succeeded(t); moved != exported || !strings.Contains(moved, lease.Remedy) {
		t.Errorf("the export was\n%s\nand is now\n%s", exported, moved)
	}

	r.start()
	for _, d := range s.github.Deliveries() {
		s.github.Deliver(d.Webhook)
	}
	answered.Comment("passer-by", "Same here.") // the reporter's reply could rightly lead to an edit
	unwanted.Edit(lease.Title, lease.Body()+"\nStill so.")
	s.drain()
	s.wantComment(answered, lease.Remedy)
	s.wantComment(waiting[0], mirror.Remedy)
	if len(unwanted.AppComments()) > 0 || s.writes() != writes+2 {
		t.Errorf("the deleted comment is back, or more was written than one comment and its label: %d writes", s.writes()-writes)
	}
	s.wantAnswer("nina")
}
