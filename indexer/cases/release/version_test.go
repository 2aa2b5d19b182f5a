package release_test

import (
	"testing"

	"precedent/indexer/cases/release"
)

func TestParse(t *testing.T) {
	const build, none = "a build", "no version"
	for word, want := range map[string]string{
		"v1.30.4+rke2r2":        "v1.30.4+rke2r2",
		"v1.30.4-rc1+k3s1":      "v1.30.4+k3s1",
		"v1.30.4-k3s1":          "v1.30.4+k3s1",
		"v1.30.4%2Bk3s1":        "v1.30.4+k3s1",
		"v5.9.0-rc.0":           "v5.9.0",
		"go1.7beta2":            "go1.7",
		"v1.30.5+k3s-e9bb624c":  build,
		"v1.23.16-dev+b902ac88": build,
		"5.15.0-130":            none,
		"10.42.0.1":             none,
		"v1.8Maybe":             none,
	} {
		v, ok := release.Parse(word)
		got := v.Name
		if !ok {
			got = none
		} else if v.Build {
			got = build
		}
		if got != want {
			t.Errorf("Parse(%q) is %s, want %s", word, got, want)
		}
	}
}
