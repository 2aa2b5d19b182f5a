package gh_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"precedent/app/gh"
	"precedent/kb"
)

func TestRepos(t *testing.T) {
	w := newWorld(t)
	want := gh.Repo{ID: w.repo.ID, Name: repoName, Public: true, HasIssues: true, HasDiscussions: true}
	same(t, got(w.client.Repo(t.Context(), "ACME/Widgets"))(t), want)
	w.repo.MakePrivate()
	want.Public = false
	same(t, got(w.client.RepoByID(t.Context(), w.repo.ID))(t), want)

	for i := range 100 {
		w.installation.Add(w.Repo(fmt.Sprint("acme/part", i)))
	}
	same(t, len(got(w.client.InstalledRepos(t.Context()))(t)), 101)

	w.installation.Remove(w.repo)
	failsWith(t, errOf(w.client.RepoByID(t.Context(), w.repo.ID)), gh.ErrNotFound)
}

func TestRoles(t *testing.T) {
	w := newWorld(t)
	for name, want := range map[string]gh.Role{
		"": gh.RoleRead, "read": gh.RoleRead, "triage": gh.RoleTriage, "write": gh.RoleWrite, "maintain": gh.RoleMaintain, "admin": gh.RoleAdmin,
	} {
		w.repo.Grant("ann", name)
		same(t, got(w.client.Role(t.Context(), repoName, "ann"))(t), want)
	}
	w.repo.MakePrivate()
	same(t, got(w.client.Role(t.Context(), repoName, "stranger"))(t), gh.RoleNone)
}

func TestContents(t *testing.T) {
	w := newWorld(t)
	ctx := t.Context()
	w.repo.Push(".github/precedent.yml", "mode: shadow\n")
	w.repo.Push(".github/workflows/stale #1.yml", "on: schedule\n")
	w.repo.Push("large.bin", strings.Repeat("x", 1<<20+1))

	same(t, got(w.client.Dir(ctx, repoName, ".github"))(t), []string{".github/precedent.yml"})
	same(t, string(got(w.client.File(ctx, repoName, ".github/workflows/stale #1.yml"))(t)), "on: schedule\n")
	failsWith(t, errOf(w.client.File(ctx, repoName, "absent.yml")), gh.ErrNotFound)
	failsWith(t, errOf(w.client.File(ctx, repoName, ".github")), gh.ErrNotFound)
	failsWith(t, errOf(w.client.Dir(ctx, repoName, ".github/precedent.yml")), gh.ErrNotFound)
	failsWith(t, errOf(w.client.File(ctx, repoName, "large.bin")), gh.ErrRejected)
}

func TestRelease(t *testing.T) {
	w := newWorld(t)
	const tag = "api/v1.2.3+build1"
	w.repo.Publish(kb.Release{Tag: tag, Body: "Fixes #1", Prerelease: true})
	release := got(w.client.Release(t.Context(), repoName, tag))(t)
	same(t, release, kb.Release{Tag: tag, Body: "Fixes #1", Prerelease: true, URL: release.URL, PublishedAt: release.PublishedAt})
	w.repo.DeleteRelease(tag)
	failsWith(t, errOf(w.client.Release(t.Context(), repoName, tag)), gh.ErrNotFound)
}

func TestAttachment(t *testing.T) {
	w := newWorld(t)
	address := w.repo.Attach("server log.txt", []byte("0123456789"))
	for limit, want := range map[int64]string{100: "0123456789", 4: "0123"} {
		file := got(w.host.Attachment(t.Context(), address, limit))(t)
		same(t, string(got(io.ReadAll(file))(t)), want)
		succeed(t, file.Close())
	}
	w.repo.MakePrivate()
	failsWith(t, errOf(w.host.Attachment(t.Context(), address, 100)), gh.ErrNotFound)
}

// elsewhere returns the address of a server that must not be called.
func elsewhere(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another host was asked for %s", r.URL)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAttachmentsComeOnlyFromGitHub(t *testing.T) {
	w := newWorld(t)
	other := elsewhere(t) + "/user-attachments/files/1/log.txt"
	for _, address := range []string{
		other,
		w.repo.AttachRedirect("log.txt", other),
		w.repo.AttachRedirect("log.txt", w.URL+"/login"),
		w.URL + "/api/v3/user",
		w.URL + "/user-attachments/files/1/..",
	} {
		failsWith(t, errOf(w.host.Attachment(t.Context(), address, 100)), gh.ErrNotAttachment)
	}
}

func TestReadableAsksAboutAHundredAtOnce(t *testing.T) {
	w := newWorld(t)
	w.repo.Open("ann", "It stops", "")
	w.repo.MakePrivate()
	repos, public := []kb.Repo{{Name: "acme/never-was"}, {Name: repoName}}, []int64(nil)
	for i := range 150 {
		repo := w.Repo(fmt.Sprint("other/r", i))
		if repos = append(repos, kb.Repo{Name: repo.Name()}); i%2 == 0 {
			repo.MakePrivate()
		} else {
			public = append(public, repo.ID)
		}
	}
	readable := func(client *gh.Client) []int64 {
		return slices.Sorted(slices.Values(got(client.Readable(t.Context(), repos))(t)))
	}
	w.repo.Grant("mira", "read")
	before := len(w.Requests())
	same(t, readable(w.host.Client(w.PersonalToken("mira"))), append([]int64{w.repo.ID}, public...))
	same(t, len(w.Requests())-before, 2)

	w.installation.Accept("issues", "") // which leaves its token the metadata
	same(t, readable(w.client), public)
	failsWith(t, errOf(w.host.Client("ghp_unknown").Readable(t.Context(), repos)), gh.ErrUnauthorized)
}
