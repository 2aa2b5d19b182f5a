package report

import (
	"strings"

	"precedent/indexer/report/phrase"
)

// dumpKeys are keys in the output of tools that describe a machine.
var dumpKeys = phrase.Of(`version, api version, go version, git commit, gitcommit, built, os/arch, server version, client version, storage driver,
	backing filesystem, logging driver, cgroup driver, cgroup version, kernel version, operating system, ostype, os, architecture, arch, cpus,
	total memory, cgroupdriver, cgroupversion, kustomize version, pretty_name, version_id, version_codename, id_like, home_url, bug_report_url,
	distributor id, codename, productname, productversion, goarch, goos, gopath, goroot, gohostarch, gohostos, gotooldir, cgo_enabled, gogccflags`)

const (
	// dumpAnchors is how many known keys make a run of settings a dump.
	dumpAnchors = 3
	// answerWords is the most words in an answer that only states facts.
	answerWords = 14
)

// markDumps finds the lines that only state versions and environment. They are
// much the same in unrelated reports, and would make them look alike.
func markDumps(lines []line) {
	asked := false // under a heading that asks for such facts
	runStart, anchors := 0, 0
	endRun := func(end int) {
		for i := runStart; i < end && anchors >= dumpAnchors; i++ {
			lines[i].role = dump
		}
		runStart, anchors = end+1, 0
	}
	for i := range lines {
		l := &lines[i]
		if l.role == heading {
			asked = factHeadings.In(l.lower)
		}
		if l.role == heading || l.entry.Logged || l.isError {
			endRun(i)
			continue
		}
		key, isSetting := keyOfSetting(l.lower)
		anchor := isSetting && dumpKeys.Is(key)
		switch {
		case anchor:
			anchors++
		case !isSetting && (l.starts || l.role == prose || phrase.Count(l.lower) > answerWords), key == "apiversion":
			endRun(i)
		}
		if anchor && phrase.Count(l.lower) <= answerWords || isVersionOutput(l) || asked && isBriefAnswer(l) {
			l.role = dump
		}
		// An answer ends with its paragraph, unless more facts follow.
		if i+1 < len(lines) && lines[i+1].starts && !statesFacts(&lines[i+1]) {
			asked = false
		}
	}
	endRun(len(lines))
}

var factHeadings = phrase.Of("version, versions, environment, environmental, os, operating system, architecture, platform, system information, go env")

func isBriefAnswer(l *line) bool {
	s := shapeOf(l)
	return s.fields <= answerWords && s.personal == 0 && s.glue < 2 && (l.role == prose && !complaints.In(l.lower) || statesFacts(l))
}

func statesFacts(l *line) bool { return facts.In(l.lower) || strings.Contains(l.lower, "version") }

// keyOfSetting returns the key of "Key words: value" or "set KEY=value".
func keyOfSetting(lower string) (string, bool) {
	const longestKey = 32
	lower = strings.TrimPrefix(lower, "set ")
	end := strings.IndexAny(lower[:min(len(lower), longestKey)], ":=")
	return lower[:max(end, 0)], end > 0 && phrase.At(lower, end+1) != '/'
}

var dumpCommands = []string{" version", " --version", " env", " info", "-info", "uname -a", "os-release"}

// isVersionOutput recognises "k3s version v1.30.4", what uname prints, and the
// commands that print such things.
func isVersionOutput(l *line) bool {
	first, rest := phrase.Field(l.lower)
	second, rest := phrase.Field(rest)
	if second == "version" || second == "version:" {
		third, _ := phrase.Field(rest)
		return phrase.Count(l.lower) <= 2*answerWords && (third == "" || third == "devel" || strings.ContainsAny(third, "0123456789"))
	}
	if number := strings.TrimPrefix(first, "v"); strings.Count(number[:dottedLength(number)], ".") == 2 {
		return second == "" || second[0] == '('
	}
	if first == "linux" || first == "darwin" {
		return phrase.ContainsAnyOf(rest, " smp ", "gnu/linux", "kernel version")
	}
	return len(l.lower) < longestQuestion/2 && l.role == code && phrase.HasAnySuffix(l.lower, dumpCommands...)
}
