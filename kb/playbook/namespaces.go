package playbook

import (
	"slices"
	"strings"
	"sync"
)

var namespaces = sync.OnceValue(func() []string { return load[string]("namespaces.yaml") })

// Namespace reports whether a lower-case host name, written without a scheme,
// names labels or API groups and so is no link to anywhere.
func Namespace(host string) bool {
	return slices.ContainsFunc(namespaces(), func(n string) bool { return host == n || strings.HasSuffix(host, "."+n) })
}
