package labels

import (
	"slices"
	"strings"
	"unicode"

	"precedent/indexer/report"
)

// words splits a label's name at punctuation and in camel case, and lowers it.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		switch {
		case r == '\'' || r == '’':
			continue
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			spaced.WriteByte(' ')
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

// split divides a name into its group and its subject: "area/etcd", "OS-Darwin"
// and "type: bug" all have both. A bare hyphen ends only a known or one-letter
// group, because "non-linux" is not about Linux.
func split(name string) (group, subject string) {
	if i := strings.LastIndexAny(name, "/:"); i > 0 && i < len(name)-1 {
		return strings.ToLower(name[:i]), strings.TrimSpace(name[i+1:])
	}
	if i := strings.IndexAny(name, "-_ "); i > 0 {
		if group := strings.ToLower(name[:i]); i == 1 || topicGroups[group] {
			return group, name[i+1:]
		}
	}
	return "", name
}

// topic reduces a label, a hint or a fact of the environment to one spelling of
// what it is about, so that "OS-Darwin", "platform: macOS" and "macos" agree.
func topic(name string) string {
	_, subject := split(name)
	joined := strings.Join(words(subject), "")
	if usual, ok := spellings[joined]; ok {
		return usual
	}
	return joined
}

var spellings = map[string]string{
	"darwin": "macos", "osx": "macos", "mac": "macos", "macosx": "macos", "win": "windows", "win32": "windows",
	"aarch64": "arm64", "x8664": "amd64", "x64": "amd64", "armv7": "arm", "armhf": "arm", "arm32": "arm",
	"redhat": "rhel", "wsl2": "wsl", "postgresql": "postgres", "cgroupsv1": "cgroupv1", "cgroupsv2": "cgroupv2",
	"airgapped": "airgap", "network": "networking", "docs": "documentation", "doc": "documentation",
}

// facts returns the topics that an environment names.
func facts(env report.Environment) []string {
	named := []string{env.OS, env.Arch, env.Runtime, env.Filesystem, env.CNI, env.Datastore}
	if env.Cgroups != "" {
		named = append(named, "cgroup"+env.Cgroups)
	}
	if env.AirGap {
		named = append(named, "airgap")
	}
	return topics(named)
}

func topics(names []string) []string {
	var found []string
	for _, name := range names {
		if t := topic(name); t != "" && !slices.Contains(found, t) {
			found = append(found, t)
		}
	}
	return found
}
