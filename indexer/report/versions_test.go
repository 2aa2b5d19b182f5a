package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"precedent/kb/product"
)

var testReader = NewReader(product.Builtin())

func read(repo, title, body string) *Report {
	return testReader.Read(Post{Repo: repo, Title: title, Body: body}, Template{})
}

func fenced(lines ...string) string { return "```\n" + strings.Join(lines, "\n") + "\n```\n" }

func describe(versions []Version) string {
	var all []string
	for _, v := range versions {
		all = append(all, strings.TrimSuffix(fmt.Sprint(v.Product, " ", v.Version, " ", v.Role), " runs"))
	}
	return strings.Join(all, ", ")
}

func checkVersions(t *testing.T, repo string, wants map[string]string) {
	t.Helper()
	for body, want := range wants {
		if got := describe(read(repo, "", body).Versions); got != want {
			t.Errorf("%q\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestVersionSpellings(t *testing.T) {
	checkVersions(t, "acme/k3s", map[string]string{
		"k3s version v1.30.4+k3s2 (0a1b2c3d)":               "k3s v1.30.4+k3s2",
		"image: rancher/k3s:v1.30.4-k3s1":                   "k3s v1.30.4+k3s1",
		"https://example.com/v1.30.4%2Bk3s1/k3s":            "k3s v1.30.4+k3s1",
		"v1.30.4-rc1+k3s1":                                  "k3s v1.30.4-rc1+k3s1",
		"v1.30.5+k3s-e9bb624c":                              "k3s v1.30.5+k3s-e9bb624c",
		"k3s version v1.23.16-dev+b902ac88":                 "k3s v1.23.16-dev+b902ac88",
		"**Version:**\nv0.9.1":                              "k3s v0.9.1",
		"v1.15.4-k3s.1":                                     "k3s v1.15.4+k3s.1",
		"I have 1.21.5rke2r2.":                              "rke2 v1.21.5+rke2r2",
		"v1.30.2 +rke2r1":                                   "rke2 v1.30.2+rke2r1",
		"K3s Version: 1.28":                                 "k3s v1.28",
		"K3s Version:\n\n1.28.3":                            "k3s v1.28.3",
		"We are running 1.28 at home.":                      "k3s v1.28",
		"INSTALL_K3S_VERSION=v1.27.1+k3s1 sh -":             "k3s v1.27.1+k3s1",
		"使用k3s版本v1.26.3+k3s1的时候":                            "k3s v1.26.3+k3s1",
		"k3s 1.29, to be exact V1.29.3+K3S1":                "k3s v1.29.3+k3s1",
		`level=info msg="Starting k3s v1.31.1+k3s1"`:        "k3s v1.31.1+k3s1",
		"Kubernetes version: `v1.21.6+rke2r1`":              "rke2 v1.21.6+rke2r1",
		"n1  Ready  v1.30.4+k3s1  containerd://1.7.17-k3s1": "k3s v1.30.4+k3s1, containerd 1.7.17",
	})
}

func TestLookAlikesAreNoVersions(t *testing.T) {
	for _, body := range []string{
		"containerd://1.7.17-k3s1", "runtime 1.7.17-k3s1", "etcd v3.5.9-k3s1", "crictl version v1.29.0-k3s1",
		"k8s.io/apimachinery@v1.30.4-k3s1/pkg/wait.go:204", "K3s Version: vX.Y.Z+k3s1", "k3s on 1.20.30.40",
		"Cilium version 1.15.2", "I upgraded cilium from 1.14.1 to 1.15.2.", "rancher/klipper-helm:v0.8.4",
		"k3s on Ubuntu 22.04", "k3s 1.5GB", "Give your version (e.g. v1.20.0+k3s1)", "It is said to be fixed in v1.30.5+k3s1.",
		"K3s Version:\n\nNode(s) CPU architecture, OS, and Version:\n1.20.3",
	} {
		if r := read("acme/k3s", "", body); slices.ContainsFunc(r.Versions, func(v Version) bool { return v.Product == "k3s" }) {
			t.Errorf("%q gave %s", body, describe(r.Versions))
		}
	}
}

func TestVersionRoles(t *testing.T) {
	const old, current = "v1.29.3+rke2r1", "v1.30.1+rke2r1"
	spell := strings.NewReplacer("OLD", old, "NEW", current).Replace
	wants := map[string]string{}
	for body, want := range map[string]string{
		"We upgraded from OLD to NEW.": "rke2 NEW, rke2 OLD upgraded_from",
		"OLD -> NEW":                   "rke2 NEW, rke2 OLD upgraded_from",
		"RKE2 Version: OLD\n\nIt broke going from OLD to NEW":           "rke2 NEW, rke2 OLD upgraded_from",
		"RKE2 Version: NEW (upgraded from OLD)":                         "rke2 NEW, rke2 OLD upgraded_from",
		"We were on OLD before. Now it is NEW.":                         "rke2 NEW, rke2 OLD upgraded_from",
		"It works on OLD, broken on NEW.":                               "rke2 NEW, rke2 OLD works_on",
		"OLD was fine but NEW is not.":                                  "rke2 NEW, rke2 OLD works_on",
		"With OLD the same config works. With NEW it does not.":         "rke2 NEW, rke2 OLD works_on",
		"Last working version: OLD\nAffected: NEW":                      "rke2 NEW, rke2 OLD works_on",
		"Going back to OLD helps. We see it on NEW.":                    "rke2 NEW, rke2 OLD works_on",
		"I downgraded from NEW to OLD.":                                 "rke2 NEW, rke2 OLD works_on",
		"It does not work on NEW. I also tried OLD.":                    "rke2 NEW, rke2 OLD",
		"We plan to upgrade from OLD to NEW.":                           "rke2 OLD",
		"Before upgrading to NEW I took a backup of OLD.":               "rke2 OLD",
		"It works on OLD but not on the latest.":                        "rke2 OLD works_on",
		"All was fine on NEW until the reboot.":                         "rke2 NEW",
		"Our NEW cluster was working fine for months.":                  "rke2 NEW",
		"It had been running fine on NEW for months.":                   "rke2 NEW",
		"The agents are OK on NEW but the server is not.":               "rke2 NEW",
		"rke2 NEW\n\nThe operator was updated from v1.28.5 to v1.30.4.": "rke2 NEW",
		"Upgraded from 1.27.3 to 1.28.1 today.":                         "rke2 v1.28.1, rke2 v1.27.3 upgraded_from",
	} {
		wants[spell(body)] = spell(want)
	}
	checkVersions(t, "acme/rke2", wants)
}

func TestVersionsInToolOutput(t *testing.T) {
	checkVersions(t, "acme/k3d", map[string]string{
		"k3d version 5.6.0\nk3s version v1.27.4-k3s1 (default)":                                                                "k3d v5.6.0, k3s v1.27.4+k3s1",
		"k3s version v1.27.4-k3s1 (default)\n\n`--image rancher/k3s:v1.30.2-k3s1`":                                             "k3s v1.30.2+k3s1",
		"## Which version of `k3d`\n- 5.4.1\n## Which version of docker\n- 24.0.7":                                             "k3d v5.4.1, docker 24.0.7",
		"## Which version of docker\nDocker Desktop 4.30.0":                                                                    "",
		"## Which version of docker\nDocker Desktop 4.30.0 (engine 26.1.1)":                                                    "docker 26.1.1",
		"Docker version 20.10.5+dfsg1, build 55c4c88":                                                                          "docker 20.10.5",
		fenced("name: docker", "os: Ubuntu 22.04.3 LTS", "version: 27.1.2"):                                                    "docker 27.1.2",
		fenced("Client:", " Version: 26.0.0", "  Version: v0.11.2", " Server Version: 27.1.2"):                                 "docker 27.1.2",
		fenced("Client:", " Version: 26.0.0", "Server:", " Engine:", "  Version: 27.1.2", " containerd:", "  Version: 1.7.20"): "docker 27.1.2",
		"DEBU[0000] Runtime Info:\n&{Name:docker Endpoint:/var/run/docker.sock Version:20.10.11 OSType:linux}":                 "docker 20.10.11",
	})
	checkVersions(t, "acme/hetzner-k3s", map[string]string{
		"I upgraded `hetzner-k3s` to 2.0.8.\n\nk3s_version: v1.32.1+k3s1": "k3s v1.32.1+k3s1, hetzner-k3s v2.0.8",
		fenced("Version: 2.2.3"): "hetzner-k3s v2.2.3",
	})
	checkVersions(t, "acme/widget", map[string]string{
		"- Widget version: v0.4.1\n- Kubernetes version (use `kubectl version`): 1.31.2": "widget v0.4.1, kubernetes v1.31.2",
		"go version go1.22rc1 linux/amd64":                                               "go go1.22rc1",
	})
}

func TestProducts(t *testing.T) {
	for _, c := range []struct{ repo, body, want string }{
		{"acme/k3s", "It hangs, unlike rke2.", "k3s kubernetes"},
		{"acme/k3s", "rke2 version v1.30.1+rke2r1", "rke2 kubernetes"},
		{"acme/k3s", "k3d version v5.6.0", "k3d k3s kubernetes"},
		{"acme/hetzner-k3s", "It hangs.", "hetzner-k3s k3s kubernetes"},
		{"acme/widget", "Like k3s, k3s and k3s.", "widget"},
		{"acme/go-widget", "On k3s v1.30.1+k3s1", "go-widget k3s kubernetes"},
		{"", "My rke2 hangs.", "rke2 kubernetes"},
	} {
		r := read(c.repo, "", c.body)
		if got := strings.Join(r.Products, " "); got != c.want {
			t.Errorf("%s, %q: got %q, want %q", c.repo, c.body, got, c.want)
		}
	}
}

func TestARepositoryExtendsTheCatalog(t *testing.T) {
	catalog, err := new(product.Catalog).Extend([]product.Product{{
		Name: "widget", Version: product.Spelling{Prefix: "v", Build: "wg"}, Symptoms: []string{"worker pool is not healthy"},
	}}, []string{"failed to load optional theme"})
	if err != nil {
		t.Fatal(err)
	}
	r := NewReader(catalog).Read(Post{Body: fenced("2.1.0-wg3", "ERROR failed to load optional theme", "ERROR worker pool is not healthy")}, Template{})
	if got := describe(r.Versions); got != "widget v2.1.0+wg3" {
		t.Errorf("versions = %s", got)
	}
	if len(r.Errors) != 2 || r.Errors[0].Class != Symptom || r.Errors[1].Class != Noise {
		t.Errorf("errors = %v", r.Errors)
	}
}

func TestEnvironment(t *testing.T) {
	for body, want := range map[string]Environment{
		"Linux n1 5.15.0-91-generic #101-Ubuntu SMP Tue Nov 14 2023 x86_64 GNU/Linux": {OS: "ubuntu", Kernel: "5.15.0-91-generic", Arch: "amd64"},
		`PRETTY_NAME="Red Hat Enterprise Linux 9.4 (Plow)"`:                           {OS: "rhel", OSVersion: "9.4"},
		"Debian GNU/Linux 12, aarch64, 8GB RAM, kernel 6.1.0":                         {OS: "debian", OSVersion: "12", Arch: "arm64", Memory: "8 GB", Kernel: "6.1.0"},
		"Air-gapped, embedded etcd, --flannel-backend=none with Cilium":               {AirGap: true, Datastore: "etcd", CNI: "cilium"},
		"We are not air-gapped. It works on Ubuntu, but not here on Windows 11.":      {OS: "windows", OSVersion: "11"},
		fenced("$ docker info", " Backing Filesystem: extfs", " Cgroup Version: 2", " Total Memory: 7.6GiB"): {
			Runtime: "docker", Filesystem: "ext4", Cgroups: "v2", Memory: "7.6 GiB",
		},
		"Linux version:Ubuntu 22.04.3 LTS":                 {OS: "ubuntu", OSVersion: "22.04.3"},
		"Linux CentOS 7.9":                                 {OS: "centos", OSVersion: "7.9"},
		`level=info msg="trying zfs, btrfs and cgroup v1"`: {},
	} {
		if got := read("", "", body).Environment; got != want {
			t.Errorf("%q\n got %+v\nwant %+v", body, got, want)
		}
	}
}
