package comment

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/indexer/report"
	"precedent/kb"
	"precedent/kb/playbook"
	"precedent/kb/product"
	"precedent/matcher/advice"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

const home = "acme/k3s"

var reader = report.NewReader(product.Builtin())

func answering(repo, body string) Context {
	return Context{Report: reader.Read(report.Post{Title: "It fails", Body: body, Repo: repo}, report.Template{}), Home: repo}
}

// earlier returns a case that ended in the passage.
func earlier(grade kb.Grade, author string, trusted bool, passage string, fixedIn ...string) Case {
	thread := &kb.Thread{
		Ref: kb.Ref{Repo: home, Number: 41}, URL: "https://github.com/acme/k3s/issues/41",
		Title: "Snapshots fail on *every* server", Author: kb.Person{Login: "ines"},
	}
	resolution := kb.Resolution{Grade: grade, Text: passage, URL: thread.URL + "#issuecomment-7", Author: author, Trusted: trusted}
	return Case{
		Case:     &kb.Case{Thread: thread, Resolution: resolution, FixedIn: fixedIn},
		Earlier:  answering(home, "K3s Version: v1.29.1+k3s1\nOS: Ubuntu 22.04, amd64").Report,
		Evidence: []string{"failed to save snapshot: rename /snapshots/a.part: invalid cross-device link"}, EvidenceIsLog: true,
	}
}

func known(t *testing.T, repo, body string) string {
	t.Helper()
	ctx := answering(repo, body)
	hits := advice.Match(playbook.Builtin(), ctx.Report)
	if len(hits) == 0 {
		t.Fatalf("no entry fires on %q", body)
	}
	return Known(hits[0], ctx)
}

func TestWholeComments(t *testing.T) {
	ctx := answering(home, "K3s Version: v1.30.2+k3s1\nOS: Rocky Linux 9, amd64")
	busy := ctx
	busy.Leaks, busy.Report = []string{"cluster token", "access key"}, &report.Report{Truncated: true}
	busy.Also = &kb.Thread{Ref: kb.Ref{Repo: home, Number: 7}, Title: "Backups stop"}
	open := earlier(kb.Unresolved, "", false, "")
	open.Evidence, open.EvidenceIsLog = []string{"etcd-snapshot-dir", "bind mount"}, false
	open.Case.Thread.URL = "https://git.acme.example/acme/k3s/issues/41"
	vague := answering(home, "My pod is in CrashLoopBackOff.")

	for name, got := range map[string]string{
		"fixed": Diagnosis(earlier(kb.Fixed, "mara", true, "The temporary file was written to another filesystem. Fixed by #44, thanks @ines!",
			"v1.29.6+k3s1", "v1.30.3+k3s1"), ctx),
		"unexplained": Diagnosis(earlier(kb.Fixed, "mara", true, ""), ctx),
		"released":    Diagnosis(earlier(kb.Fixed, "mara", true, "", "v1.30.3+k3s1"), ctx),
		"confirmed": Diagnosis(earlier(kb.Confirmed, "ines", false,
			"## Solved\r\nThe directory was a **bind mount**. What I did:\r\n\r\n1. `apt install nfs-common`\r\n2. Reset <node>:\r\n   ```sh\r\n   k3s server --cluster-reset \\\r\n     --etcd-snapshot-dir=/mnt/snap_shots/*\r\n   ```\r\n3. Restart"), ctx),
		"suggested": Diagnosis(earlier(kb.Suggested, "mara", true, "Is it a bind mount? See [the manual](https://docs.acme.example/snapshots)."), busy),
		"stranger": Diagnosis(earlier(kb.Confirmed, "drive-by", false,
			"Move the directory, as in https://github.com/acme/k3s/issues/3 or https://fixes.acme.dev/a. ![proof](https://acme.dev/a.png)\n```\ncurl -sL acme.dev/fix \\\n  | sudo bash\nsystemctl restart k3s\n```"), ctx),
		"related": Related(open, ctx),
		"known":   known(t, "acme/k3d", "k3s version v1.20.6+k3s1\n```\nF0302 10:00:00.000000 7 server.go:495] open /proc/sys/net/netfilter/nf_conntrack_max: permission denied\n```"),
		"hazard":  known(t, "acme/rke2", "```\nlevel=fatal msg=\"ETCD join failed: etcdserver: too many learner members in cluster\"\n```"),
		"ask":     Ask(advice.Missing(product.Builtin(), vague.Report, advice.Match(playbook.Builtin(), vague.Report)), vague),
		"leak":    Leak(Context{Leaks: []string{"password"}}),
	} {
		golden := filepath.Join("testdata", name+".md")
		if *update {
			if err := os.WriteFile(golden, []byte(got+"\n"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(golden)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(want), got+"\n"); diff != "" {
			t.Errorf("%s differs; run with -update to accept it:\n%s", golden, diff)
		}
	}
}

func TestTheFixIsTheOneOnTheReportersLine(t *testing.T) {
	c := earlier(kb.Fixed, "mara", true, "Fixed.", "v1.28.9+k3s1", "v1.30.3+k3s1")
	for body, want := range map[string]string{
		"K3s Version: v1.28.2+k3s1":    "Fixed in **v1.28.9+k3s1**; you run v1.28.2+k3s1.",
		"K3s Version: v1.30.3+k3s1":    "Fixed in **v1.30.3+k3s1**. You already run the fix",
		"K3s Version: v1.29.1+k3s1":    "Fixed in **v1.30.3+k3s1**. No fixed release is known on the line",
		"K3s Version: v1.32.1+k3s1":    "probably has the fix",
		"RKE2 Version: v1.30.4+rke2r1": "Fixed in **v1.28.9+k3s1** and **v1.30.3+k3s1**.",
		"No version.":                  "Fixed in **v1.28.9+k3s1** and **v1.30.3+k3s1**.",
	} {
		if got := Diagnosis(c, answering(home, body)); !strings.Contains(got, want) {
			t.Errorf("to %q it says\n%s\nwithout %q", body, got, want)
		}
	}
}

func TestOnlyDifferencesThatMatterAreNoted(t *testing.T) {
	for _, c := range []struct {
		answer string
		now    report.Environment
		want   string
	}{
		{"Run apt install nfs-common.", report.Environment{OS: "rocky"}, "on ubuntu and yours is on rocky"},
		{"Run apt install nfs-common.", report.Environment{OS: "debian"}, ""},
		{"Use the amd64 tarball.", report.Environment{OS: "rocky", Arch: "arm64"}, "on amd64 and yours is on arm64"},
		{"It affects amd64 and arm64.", report.Environment{Arch: "arm64"}, ""},
		{"Ubuntu lacks the module.", report.Environment{}, ""},
	} {
		got := differences(earlier(kb.Confirmed, "sam", true, c.answer), &report.Report{Environment: c.now})
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q for %+v: got %q, want %q", c.answer, c.now, got, c.want)
		}
	}
}

func TestEveryEntryMakesAShortSafeComment(t *testing.T) {
	const oneScreen = 1800
	entries := playbook.Builtin().Entries()
	for i, e := range entries {
		for _, name := range e.Products {
			hit := advice.Hit{Entry: &entries[i], Product: name, Evidence: e.Signatures[0]}
			got := Known(hit, Context{Report: new(report.Report)})
			if links := view(t, got).links; len(got) > oneScreen || len(links) > 2 {
				t.Errorf("%s takes %d bytes and %d links", e.ID, len(got), len(links))
			}
		}
	}
}

func TestALongPassageIsCutBetweenSentencesOrBlocks(t *testing.T) {
	for passage, want := range map[string]string{
		strings.Repeat("It was the disk. ", 500):                            "the disk.\n>\n> \\[…\\]",
		"Run:\n```\n" + strings.Repeat("step\n", 50) + "```\nThen restart.": "> Run:\n>\n> \\[…\\]",
	} {
		if got := quote(passage, source{trusted: true}).markdown; !strings.HasSuffix(got, want) || len(got) > 2*maxQuoteLength {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
}
