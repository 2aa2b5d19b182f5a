package comment

import (
	"slices"
	"strings"

	"precedent/indexer/report"
)

// differences notes where the two reporters' environments differ in something
// that the earlier answer speaks of. Most differences do not matter.
func differences(c Case, r *report.Report) string {
	if c.Earlier == nil {
		return ""
	}
	then, now := c.Earlier.Environment, r.Environment
	answer := strings.ToLower(c.Case.Resolution.Text)
	var theirs, yours []string
	for _, d := range []struct {
		prefix, then, now string
		implied           bool // the answer depends on it without naming it
	}{
		{"", then.OS, now.OS, installsElsewhere(answer, then.OS, now.OS)},
		{"", then.Arch, now.Arch, strings.Contains(answer, "architecture")},
		{"", then.Runtime, now.Runtime, false},
		{"cgroup ", then.Cgroups, now.Cgroups, strings.Contains(answer, "cgroup")},
		{"", then.Filesystem, now.Filesystem, false},
		{"", then.CNI, now.CNI, false},
		{"", then.Datastore, now.Datastore, false},
	} {
		if d.then == "" || d.now == "" || d.then == d.now {
			continue
		}
		if d.implied || strings.Contains(answer, d.prefix+d.then) && !strings.Contains(answer, d.prefix+d.now) {
			theirs, yours = append(theirs, inline(d.prefix+d.then)), append(yours, inline(d.prefix+d.now))
		}
	}
	if len(theirs) == 0 {
		return ""
	}
	return "That report was on " + list(theirs) + " and yours is on " + list(yours) + ", so the details may differ."
}

// packageManagers lists the systems that have each one.
var packageManagers = map[string][]string{
	"apt":     debians,
	"apt-get": debians,
	"dnf":     redHats,
	"yum":     redHats,
	"zypper":  {"sles", "opensuse"},
	"brew":    {"macos"},
}

var (
	debians = []string{"debian", "ubuntu", "raspbian", "armbian", "mint"}
	redHats = []string{"rhel", "centos", "fedora", "rocky", "almalinux", "oracle", "amazon"}
)

// installsElsewhere reports whether an answer uses a package manager that the
// earlier system has and this one lacks.
func installsElsewhere(answer, then, now string) bool {
	for manager, systems := range packageManagers {
		if strings.Contains(answer, manager+" install") && slices.Contains(systems, then) && !slices.Contains(systems, now) {
			return true
		}
	}
	return false
}
