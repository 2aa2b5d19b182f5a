package logline

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestSignatureKeepsWhatTellsCausesApart(t *testing.T) {
	for message, want := range map[string]string{
		`Error: listen tcp 0.0.0.0:6443: bind: address already in use`: "listen tcp 6443: bind: address already in use",
		`dial tcp [::1]:10250: i/o timeout`:                            "dial tcp 10250: i o timeout",
		`unknown flag: --kube-api-qps`:                                 "unknown flag: kube api qps",
		`open /dev/kmsg: no such file`:                                 "open dev kmsg: no such file",
		`open /home/ann/.kube/config: denied`:                          "open config: denied",
		`had taint {node.kubernetes.io/disk-pressure: }`:               "had taint node kubernetes io disk pressure",
		`https://a.example:9345/cacerts?x=1: 401 Unauthorized`:         "https 9345 cacerts: 401 unauthorized",
		`"Sync failed" err="x509: exit status 137"`:                    "sync failed: x509: exit status 137",
		`ip6tables failed on arm64 in k3s with cgroup v2`:              "ip6tables failed on arm64 in k3s with cgroup v2",
		`lookup host.docker.internal on 10.0.0.1:53`:                   "lookup host docker internal on 53",
	} {
		if got := Signature(message); got != want {
			t.Errorf("%s\n got %q\nwant %q", message, got, want)
		}
	}
}

// volatile gives, for each placeholder, the forms that its value takes.
var volatile = [][2]string{
	{"TIME", `20[0-9]{2}-[01][0-9]-[0-2][0-9][T ][01][0-9]:[0-5][0-9]:(22|53|07)(\.[0-9]{3,9})?(Z|\+02:00| \+0000 UTC)`},
	{"DATE", `(Mon|Sat), [0-2][0-9] (Jan|May|Dec) 20[0-9]{2} [01][0-9]:[0-5][0-9]:(22|53|07) GMT`},
	{"ADDR", `[0-9]{1,3}(\.[0-9]{1,3}){3}|\[(fd00|2a01|fe80):[0-9a-f]{1,4}::[0-9a-f]{1,4}\]|[a-z]{3,8}\.example\.(com|org)|localhost`},
	{"MAC", `[0-9a-f]{2}(:[0-9a-f]{2}){5}`},
	{"PORT", `[346][0-9]{4}`},
	{"UUID", `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`},
	{"HASH", `[0-9a-f]{12}|[0-9a-f]{64}|0xc[0-9a-f]{9}`},
	{"SPAN", `[0-9]{1,3}(\.[0-9]{1,6})?(ms|s|µs)|[0-9]m[0-9]{2}s`},
	{"COUNT", `[0-9]{1,7}`},
	{"POD", `(web|coredns|my-app)-([bcdf4-9]{9,10}-)?[bcdfghjklmnpqrstvwxz2456789]{5}`},
	{"NODE", `(node|worker|cp)-?[0-9]{1,2}|ip-10-0-[0-9]-[0-9]{2}|k3d-[a-z]{3,6}-server-[0-9]`},
	{"WORD", `[a-z]{3,9}`},
}

func TestSignatureSurvivesOtherTimesAddressesAndIDs(t *testing.T) {
	templates := []string{
		`TIME level=error msg="certificate expired: current time TIME is after DATE"`,
		`Get "https://ADDR:6443/readyz?timeout=SPAN": read tcp ADDR:PORT->ADDR:6443: reset after SPAN`,
		`failed to stop sandbox "HASH" of POD_WORD(UUID) on NODE: device MAC is busy`,
		`nodes "WORD" not found, retry COUNT of COUNT for WORD/POD at sync.go:COUNT`,
		`open /home/WORD/WORD/config.yaml: /var/lib/kubelet/pods/UUID/volumes: digest sha256:HASH not found`,
		`pod POD was evicted from NODE`,
	}
	rapid.Check(t, func(t *rapid.T) {
		template := rapid.SampledFrom(templates).Draw(t, "template")
		sign := func() string {
			line := template
			for _, v := range volatile {
				for strings.Contains(line, v[0]) {
					line = strings.Replace(line, v[0], rapid.StringMatching(v[1]).Draw(t, v[0]), 1)
				}
			}
			return Signature(Parse(line + rapid.SampledFrom([]string{"", "\r", "\r\n", " "}).Draw(t, "end")).Message)
		}
		if a, b := sign(), sign(); a != b || a == "" {
			t.Fatalf("%s\n%q\n%q", template, a, b)
		}
	})
}

func TestSignatureDropsWhatVariesBetweenReporters(t *testing.T) {
	for _, pair := range [][2]string{
		{"bad key in file lab.yaml: no such field", "bad key in file cluster.yml: no such field"},
		{`Get "https://10.0.0.1:10250/exec/shop/web/app": Forbidden`, `Get "https://10.0.0.2:10250/exec/bank/db/sql": Forbidden`},
		{"0/3 nodes are available: 3 Too many pods. preemption: not helpful", "0/1 nodes are available: 1 Too many pods."},
		{"cannot start: no such user: unknown", "cannot start: no such user"},
	} {
		if a, b := Signature(pair[0]), Signature(pair[1]); a != b {
			t.Errorf("%q and %q differ", a, b)
		}
	}
}
