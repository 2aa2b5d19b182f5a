package history_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"sync/atomic"
	"testing"
	"time"

	"precedent/app/githubtest"
	"precedent/app/history"
	"precedent/kb"
	"precedent/kb/archive"
	"precedent/kb/kbtest"
)

// generate writes a tracker that is too deep for page numbers. As after a
// migration, runs longer than a page were all changed in the same second.
func generate(t *testing.T) string {
	file := got(os.Create(filepath.Join(t.TempDir(), "tracker.jsonl")))(t)
	defer file.Close()
	writer, random := archive.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	start := time.Date(2021, 1, 1, 0, 0, 0, 0, time.UTC)
	people := []kb.Person{{Login: "ann"}, {Login: "max", Association: "MEMBER"}, {Login: "stale[bot]", Bot: true}, {}}
	for n := 1; n <= 1500; n++ {
		thread := &kb.Thread{
			Ref: kb.Ref{Repo: "acme/widgets", Number: n}, Kind: kb.Issue, GitHubID: int64(n), Author: people[n%len(people)],
			Title: fmt.Sprint("Report ", n), CreatedAt: start.Add(time.Duration(n) * time.Hour), Labels: []string{"bug"},
		}
		thread.UpdatedAt = thread.CreatedAt.Add(time.Duration(random.IntN(1000)+10) * time.Hour)
		migrated := n%6 == 0
		if migrated {
			thread.UpdatedAt = start.Add(2000 * time.Hour)
		}
		if n%10 == 0 {
			thread.Kind, thread.Base, thread.ClosedAt, thread.MergedAt = kb.Pull, "main", thread.UpdatedAt, thread.UpdatedAt
		}
		for i := range random.IntN(5) {
			c := kb.Comment{GitHubID: int64(10*n + i), Author: people[i], Body: fmt.Sprint("See #", n-1), CreatedAt: thread.CreatedAt.Add(time.Duration(i) * time.Hour)}
			if migrated {
				c.UpdatedAt = thread.UpdatedAt
			}
			thread.Comments = append(thread.Comments, c)
		}
		if err := writer.WriteThread(thread); err != nil {
			t.Fatal(err)
		}
	}
	return file.Name()
}

// TestBackfillEqualsImport uses the archive of one repository that
// PRECEDENT_TEST_ARCHIVE names, or else a generated one.
func TestBackfillEqualsImport(t *testing.T) {
	path := os.Getenv("PRECEDENT_TEST_ARCHIVE")
	if path == "" {
		path = generate(t)
	}
	reference := kbtest.Open(t)
	imported := got(archive.Import(t.Context(), reference, path, nil))(t)
	github := githubtest.New(t)
	w := install(t, github, github.Load(path), kbtest.Open(t))

	began := time.Now()
	interruptions := w.runThroughTrouble()
	requests := len(w.Requests())
	t.Logf("%d threads and %d comments took %d requests and %v, with %d interruptions",
		imported.Threads, imported.Comments, requests, time.Since(began).Round(time.Second), interruptions)

	// Pages hold a hundred rows, and pull requests are in two listings. The trouble
	// and the short listings take some more.
	posts := got(reference.RepoStats(t.Context(), imported.Repos[0]))(t).Posts
	if limit := (posts+2*(imported.Threads-posts)+imported.Comments)/80 + 40; requests > limit || interruptions == 0 {
		t.Errorf("took %d requests with %d interruptions, want at most %d with some", requests, interruptions, limit)
	}
	for want, err := range reference.Threads(t.Context(), imported.Repos[0]) {
		want := got(want, err)(t)
		if fetched := got(w.store.ThreadByRef(t.Context(), want.Ref))(t); !reflect.DeepEqual(essence(fetched), essence(want)) {
			same(t, fetched, want)
			t.Fatal(want.Ref, "differs")
		}
	}
	same(t, got(w.store.RepoStats(t.Context(), w.id))(t).Posts, posts)
}

// runThroughTrouble fetches the repository while GitHub fails in every way and
// the work is cut off now and then. It returns how often that was.
func (w *world) runThroughTrouble() (interruptions int) {
	faults := map[int64]githubtest.Fault{
		7: githubtest.ServerError, 12: githubtest.PrimaryLimit, 18: githubtest.ExpiredToken,
		26: githubtest.TooManyRequests, 33: githubtest.LostReply, 44: githubtest.SecondaryLimit,
	}
	w.SetRateLimit(200, 5*time.Second)
	var requests atomic.Int64
	for ; ; interruptions++ {
		ctx, cancel := context.WithCancel(w.t.Context())
		w.Intercept(func(githubtest.Request) githubtest.Fault {
			n := requests.Add(1) % 300
			if n == 10 || n == 40 {
				cancel()
				return githubtest.LateReply
			}
			return faults[n]
		})
		_, err := history.New(w.store).Run(ctx, w.client, w.id, history.Observer{})
		cancel()
		if !errors.Is(err, context.Canceled) {
			return got(interruptions, err)(w.t)
		}
	}
}

// essence leaves out what belongs to one store or one host, and fills in what
// GitHub always says and an archive may not.
func essence(t *kb.Thread) *kb.Thread {
	t.ID, t.RepoID, t.NodeID, t.URL = 0, 0, "", ""
	t.Author.Association = cmp.Or(t.Author.Association, "NONE")
	for i := range t.Comments {
		c := &t.Comments[i]
		c.NodeID, c.URL = "", ""
		c.Author.Association, c.UpdatedAt = cmp.Or(c.Author.Association, "NONE"), cmp.Or(c.UpdatedAt, c.CreatedAt)
	}
	return t
}
