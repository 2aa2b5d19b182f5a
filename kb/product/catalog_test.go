package product

import (
	"slices"
	"strings"
	"testing"
)

func TestBuiltinProductsCanBeAskedAbout(t *testing.T) {
	for _, name := range []string{"k3s", "rke2", "k3d", "hetzner-k3s"} {
		if p, _ := Builtin().Lookup(name); p.Ask.Version == "" || p.Ask.Logs == "" {
			t.Errorf("%s lacks a command: %+v", name, p.Ask)
		}
	}
}

func TestExtendMergesAndLeavesTheOriginal(t *testing.T) {
	c, err := Builtin().Extend([]Product{
		{Name: "k3s", Ask: Commands{Logs: "cat /var/log/k3s.log"}, Symptoms: []string{"tunnel is down"}},
		{Name: "acme", Involves: []string{"k3s"}},
	}, []string{"cache is cold"})
	if err != nil {
		t.Fatal(err)
	}
	if p, _ := c.Lookup("k3s"); p.Ask != (Commands{Version: "k3s -v", Logs: "cat /var/log/k3s.log"}) {
		t.Errorf("merged commands = %+v", p.Ask)
	}
	if !slices.Contains(c.Noise(), "cache is cold") || !slices.Contains(c.Symptoms(), "tunnel is down") {
		t.Error("the new fragments are missing")
	}
	if _, ok := Builtin().Lookup("acme"); ok || slices.Contains(Builtin().Symptoms(), "tunnel is down") {
		t.Error("Extend changed the built-in catalog")
	}
}

func TestBadDescriptionsNameTheirFault(t *testing.T) {
	for yaml, want := range map[string]string{
		`products: [{aliases: [a]}]`:                     "needs a name",
		`products: [{name: Acme}]`:                       "lower-case",
		`products: [{name: acme, version: {build: +x}}]`: "the build",
		`products: [{name: acme, noise: [e]}]`:           "match too much",
		`products: [{name: acme, involves: [other]}]`:    "not a product",
		`products: [{name: acme, ask: {logs: "a\nb"}}]`:  "one line",
		`products: [{name: acme, colour: red}]`:          "colour",
	} {
		if _, err := parse([]byte(yaml)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error about %q", yaml, err, want)
		}
	}
}
