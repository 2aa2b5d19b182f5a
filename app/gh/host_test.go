package gh

import (
	"strings"
	"testing"
)

func TestNewHost(t *testing.T) {
	const public = "https://github.com https://api.github.com/ https://api.github.com/graphql"
	const enterprise = "https://git.example.com https://git.example.com/api/v3/ https://git.example.com/api/graphql"
	for root, want := range map[string]string{
		"":                                public,
		"https://GitHub.com/":             public,
		"https://api.github.com":          public,
		"https://git.example.com":         enterprise,
		"https://git.example.com/api/v3/": enterprise,
		"https://acme.ghe.com":            "https://acme.ghe.com https://api.acme.ghe.com/ https://api.acme.ghe.com/graphql",
	} {
		h, err := NewHost(root)
		if err != nil {
			t.Fatal(err)
		}
		if got := h.URL() + " " + h.rest.String() + " " + h.graphQL.String(); got != want {
			t.Errorf("NewHost(%q) has %s, want %s", root, got, want)
		}
	}
	for _, root := range []string{"git.example.com", "ftp://git.example.com", "https://ann:hunter2@git.example.com"} {
		if _, err := NewHost(root); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("NewHost(%q) gave the error %v", root, err)
		}
	}
}
