package redact

import (
	"encoding/base64"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// generate makes secrets when the tests run, so that no scanner takes this file
// for a leak.
func generate(seed uint64, alphabet string, n int) string {
	random := rand.New(rand.NewPCG(seed, 1))
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(out)
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// settings are places where any value is a secret.
var settings = []string{
	"k3s agent --token %s --server https://10.0.0.1:6443",
	"k3s server --token=%s",
	"k3s agent -t %s -s https://a:6443",
	"k3s server --agent-token '%s' --debug",
	"k3s server --token \\\n    %s \\\n  --debug",
	"ExecStart=/usr/local/bin/k3s \\\n\t'--token' \\\n\t'%s' \\\n",
	`k3s.io/node-args: ["server","--token","%s"]`,
	`"args":"[\"server\",\"--etcd-s3-secret-key\",\"%s\"]"`,
	"args:\n  - --token\n  - %s\n",
	"curl -sfL https://get.k3s.io | K3S_TOKEN=%s sh -",
	`export RKE2_TOKEN="%s"`,
	"K3S_CLUSTER_SECRET=%s",
	"DB_PASS=%s",
	"      HCLOUD_TOKEN:  %s",
	"token: %s",
	"\ufefftoken: %s\r\nserver: x",
	"hetzner_token: %s # read and write",
	"etcd-s3-access-key: \"%s\"",
	"> password: '%s'",
	"token: >-\n  %s\n",
	"`token: %s`",
	`"config": "debug: true\ntoken: %s\nauth:\n"`,
	"- name: API_TOKEN\n  value: %s",
	`{"name":"DB_PASSWORD","value":"%s"}`,
	`"k3d.cluster.token": "%s",`,
	`msg="{\\\"clientSecret\\\":\\\"%s\\\"}"`,
	"level=debug \x1b[36mtoken\x1b[0m=%s next=1",
	`password = "%s"`,
	"<password>%s</password>",
	"https://example.org/hook?access_token=%s&page=2",
	"host=db user=k3s password=%s dbname=k3s",
	"--datastore-endpoint=mysql://k3s:%s@tcp(db:3306)/k3s",
	"open k3s:%s@tcp(db:3306)/k3s",
	"postgres://k3s:%s@db/k3s?sslmode=disable",
	"HTTPS_PROXY=http://me%%40corp:%s@proxy:3128",
	"HTTPS_PROXY=me:%s@proxy:3128",
	`Environment="CONTAINERD_HTTP_PROXY=CORP\me:%s@10.0.0.2:3128"`,
	"http_proxy: 'me:%s@proxy'",
	"redis://:%s@cache:6379",
	"curl -u admin:%s https://registry/v2/",
	"docker login -u me -p %s registry",
	"join with K10abcdef::server:%s please",
	"vCenter:\n  host: vc\n  username: %s\n",
	"apiVersion: v1\ndata:\n  a.conf: |\n    %s\nkind: Secret\n",
	"kind: Secret\nstringData:\n  ca.crt: abcd\n  anything: %s\n",
	`{"apiVersion":"v1","data":{"a":"","b":"%s"},"kind":"Secret"}`,
}

// hints are places where a value is a secret if it looks like one.
var hints = []string{
	"the token is %s, I think",
	"My password was `%s`.",
	"**Token:** %s",
	"labels: map[k3d.cluster.token:%s k3d.role:server]",
	`curl -H "Authorization: Bearer %s"`,
	`{"Authorization":"Basic %s"}`,
	"Authorization: token %s",
	"    secret: %s",
	`token := "%s"`,
	"K3S_TOKEN=${K3S_TOKEN:-%s}",
	"K3S_TOKEN=<%s> sh -",
	"token: [%s]",
	"# cat /etc/rancher/node/password\r\n%s\r\n# ls",
	"NAME SERVERS AGENTS LOADBALANCER TOKEN\nold 1/1 0/0 false xxxxx\ndev 1/1 0/0 true %s \n\nIt is true nonetheless",
}

func TestAPlantedSecretNeverSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		alphabet := rapid.SampledFrom([]string{alphanumerics, "0123456789abcdef", alphanumerics[:52]}).Draw(t, "alphabet")
		place := rapid.SampledFrom(settings).Draw(t, "place")
		secret := "7" + generate(rapid.Uint64().Draw(t, "seed"), alphabet, rapid.IntRange(15, 300).Draw(t, "length"))
		noise := rapid.StringMatching(`[a-z ,.:\n]{0,30}`)
		title := "fails with " + secret
		body := noise.Draw(t, "before") + "\n\n" + fmt.Sprintf(place, secret) + "\n" + noise.Draw(t, "after")
		reply := "is x" + secret + "y right?"
		Together(&title, &body, &reply)
		if all := title + body + reply; strings.Contains(all, secret[:12]) || strings.Contains(all, secret[len(secret)-12:]) || len(Leaks(body)) == 0 {
			t.Fatalf("the secret survives in %q", all)
		}
	})
}

func TestOnlyTheSecretIsMasked(t *testing.T) {
	check := func(place, secret string) {
		t.Helper()
		got := Text(fmt.Sprintf(place, secret))
		want := strings.Replace(place, "K10abcdef::server:", "", 1)
		if !slices.ContainsFunc(kinds, func(k kind) bool { return got == fmt.Sprintf(want, k.marker()) }) {
			t.Errorf("%q with %q became %q", place, secret, got)
		}
	}
	for _, place := range settings {
		for _, secret := range []string{"Brisk-walnut-4410", "Tr4il&Mix_!9", "p@ss:w0rd#77", "correcthorsebattery", "пароль-2041"} {
			check(place, secret)
		}
	}
	for _, place := range hints {
		for seed := range uint64(20) {
			check(place, generate(seed, alphanumerics, 32))
			check(place, generate(seed, alphanumerics[:52], 20))
		}
	}
	check("I set the token to %s on both", "Brisk-walnut-4410")
	check("password: %s", "*"+generate(1, alphanumerics, 16))
	check("logged in with password %s.", "walnut44")
}

func TestFormatsNeedNoContext(t *testing.T) {
	const hex = "0123456789abcdef"
	keyLine := generate(1, alphanumerics, 64)
	secrets := map[string]kind{
		"K10" + generate(2, hex, 64) + "::server:" + generate(3, hex, 32): clusterToken,
		"K10" + generate(2, hex, 64) + "::ab12cd." + generate(3, hex, 16): clusterToken,
		"k7f2qa.x9w3" + generate(4, hex, 12):                              clusterToken,
		"eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJhIn0." + keyLine:                 token,
		"kubeconfig-user-ab1cd:" + generate(5, hex, 54):                   token,
		encode("-----BEGIN EC PRIVATE KEY-----\n" + keyLine):              privateKey,
	}
	for _, f := range formats {
		secrets[f.prefix+generate(6, alphanumerics[26:], f.length)] = f.kind
	}
	for secret, k := range secrets {
		for _, place := range []string{"%s", "I used %s.", `"a\n%s"`} {
			if got, want := Text(fmt.Sprintf(place, secret)), fmt.Sprintf(place, k.marker()); got != want {
				t.Errorf("%q in %q became %q", secret, place, got)
			}
		}
	}
}

func TestAJoinTokenWithoutItsHash(t *testing.T) {
	for _, start := range []string{"K10ab12...::server:", "K10ab12…::node:", "K10<snip>::server:", "K10****::joiner:", "K10[...]::", "::server:"} {
		if got, want := Text("I use "+start+"Brisk-walnut-4410 there"), "I use "+clusterToken.marker()+" there"; got != want {
			t.Errorf("after %q: got %q", start, got)
		}
	}
}

func TestPrivateKeys(t *testing.T) {
	const begin, end = "-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----"
	one, two := generate(1, alphanumerics, 64), generate(2, alphanumerics, 64)
	for _, text := range []string{
		begin + "\r\n" + one + "\r\n" + two + "\r\n" + end + "\nthe rest",
		`"` + begin + `\n` + one + `\n` + two + `\n` + end + `" the rest`,
		"> " + begin + "\n> " + one + "\n> " + two + "\n\nthe rest",
		"client-key-data: " + one + "\n  " + two + "\nthe rest",
	} {
		got := Text(text)
		if strings.Contains(got, one) || strings.Contains(got, two) || !strings.HasSuffix(got, "the rest") || Leaks(got)[0] != "private key" {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestOtherFormsOfASecretAreMasked(t *testing.T) {
	for _, text := range []string{
		"auth: " + encode("me:Otter-7731") + "\nI typed Otter-7731",
		"kind: Secret\ndata:\n  pw: " + encode("Otter-7731") + "\n\nI typed Otter-7731",
		"postgres://me:Otter%2D7731@db and I typed Otter-7731",
		"K10ab::server:Otter-7731 ends in Otter-7731",
	} {
		if got := Text(text); strings.Contains(got, "7731") {
			t.Errorf("%q became %q", text, got)
		}
	}
	if got, want := Text("postgres://postgres:postgres@db"), "postgres://postgres:"+password.marker()+"@db"; got != want {
		t.Errorf("an ordinary word was taken for a copy: %q", got)
	}
}

var innocent = []string{
	"--token xxx", "--token XXXXXXXX", "token: <token>", "token: <my token here>", "K3S_TOKEN=REDACTED", "K3S_TOKEN=$TOKEN",
	"K3S_TOKEN=${NODE_TOKEN}", "K3S_TOKEN=$(cat token)", "password: ***", `password: "********"`, "token: {{ k3s_token }}",
	"K3S_TOKEN=mynodetoken", "K3S_TOKEN=SECRET", "token: my-shared-secret", "hetzner_token: YOUR_API_TOKEN", "token: [removed]",
	"token: K10xxxx::server:xxxx", "token: K10abc...", "mysql://username:password@tcp(host:3306)/db", "postgres://k3s:<pw>@db",
	"token := next()", "token = strings.TrimSpace(line)", "\tToken: cfg.Token,", "password=os.Getenv(name)", "if token == nil {",
	"token.NewFileSet()", "go/token: add File.Lines", "token: use a smaller table", "--- PASS: TestX509Parse2 (0.00s)", "PWD=/home/me",
	"password authentication failed for user k3s", "token: invalid", "failed to get token: unauthorized", "invalid bearer token",
	"token CA hash does not match", "the --token flag is ignored", "--token-file /etc/token", "--token --debug", "the password is incorrect",
	"automountServiceAccountToken: false", "secret: registry-credentials", `secret "default-token-x7k2p" not found`, "secretName: tls-2024",
	"cat /var/lib/rancher/k3s/server/node-token: permission denied", "node-password.k3s", "Node password rejected, duplicate hostname",
	"sha256:" + generate(1, "0123456789abcdef", 64), "commit " + generate(2, "0123456789abcdef", 40),
	"https://registry:5000/app@sha256:abcd", "https://host:6443/apis/a@b", "ssh://git@github.com:22/a/b", "docker run -u 1000:1000 -p 8080:80 -t app",
	"master.17a3b5c9d2e4f601", "report.generateallitems1", "std::vector::size", "fd00::1", "ASIAPACIFICREGIONNAME",
	"client-certificate-data: " + encode("-----BEGIN CERTIFICATE-----\nMIIBkTCCATegAwIBAgIIabc"), "client-key-data: DATA+OMITTED",
	"-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----", "kind: ConfigMap\ndata:\n  level: debugging9\n# no Secret",
	"token: same-as-first-server", "token: 省略", "password: *db_password", "K3S_TOKEN=${K3S_TOKEN:-$NODE_TOKEN}", "K10ab...::server:xxxxx", "Vec<u8>::from:abc123",
	"cat /etc/rancher/node/password\nubuntu@node1 $ ls", "cat /etc/rancher/node/password\nk3s-agent-uninstall.sh",
	"cat /etc/hostname /etc/rancher/node/password\nworker-01", "HTTP_PROXY=proxy.corp:3128 me@host", "kube-proxy: kube-proxy:v1.30.4@sha256:abcd",
	"username: administrator", "passwd: files", "token=Kind: delegation", "token = android.os.Binder@1bd712a2", "https://images.example/a.png?jwt=eyJhbGciOiJIUzI1NiJ9.eyJpc3MiOiJhIn0.c2ln",
}

func TestInnocentTextSurvives(t *testing.T) {
	for _, text := range innocent {
		if got := Text(text); got != text || Leaks(got) != nil {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestMaskingAgainChangesNothing(t *testing.T) {
	pieces := slices.Concat(settings, hints, innocent, []string{" ", "\n", `"`, `\`, ":", "=", "@", "::", token.marker(), "masked-token"})
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "pieces") {
			piece = strings.Replace(piece, "%s", rapid.StringMatching(`[a-cA-C0-2:@ -]{0,20}`).Draw(t, "value"), 1)
			text.WriteString(piece[:len(piece)-rapid.IntRange(0, len(piece)).Draw(t, "cut")])
		}
		if once := Text(text.String()); Text(once) != once {
			t.Fatalf("%q became %q and then %q", text.String(), once, Text(once))
		}
	})
}

func FuzzText(f *testing.F) {
	for _, text := range slices.Concat(settings, hints) {
		f.Add(fmt.Sprintf(text, "Zk29fQx81LmW"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if once := Text(text); Text(once) != once {
			t.Errorf("%q became %q and then %q", text, once, Text(once))
		}
	})
}

// BenchmarkText has ordinary text, and texts that would stall a scanner which
// looked far ahead or behind.
func BenchmarkText(b *testing.B) {
	for name, unit := range map[string]string{
		"ordinary": "The agent stops after a reboot.\ntime=\"2024-05-01T10:00:00Z\" level=error msg=\"failed to get CA certs: Get \\\"https://127.0.0.1:6444/cacerts\\\": EOF\"\n",
		"keys":     "token=xxxxx",
		"dotted":   "token:a.token.",
		"quotes":   `password="\`,
		"prefixes": "ya29.",
		"schemes":  "a://a:",
		"pem":      "-----BEGIN PRIVATE KEY-----",
		"secrets":  "kind: Secret\ndata:\n a: data: {",
		"joins":    "K10::xxxxx",
		"blots":    "K10.::a",
		"files":    "cat /token\n",
		"tables":   "LOADBALANCER TOKEN\ntrue xxxxx\n\n",
	} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Text(text)
			}
		})
	}
}
