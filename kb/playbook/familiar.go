package playbook

import (
	"slices"
	"strings"
	"sync"
)

var familiar = sync.OnceValue(func() []string { return load[string]("familiar.yaml") })

// Familiar reports whether a lower-case host and a path, written without a
// scheme, are a label, an API group or a registry, and so no link to anywhere.
func Familiar(host, path string) bool {
	return slices.ContainsFunc(familiar(), func(name string) bool {
		domain, under, open := strings.Cut(name, "/")
		return (host == domain || strings.HasSuffix(host, "."+domain)) &&
			(path == "" || open && strings.HasPrefix(path, "/"+under) && !strings.Contains(path, ".."))
	})
}
