package report

import (
	"cmp"
	"strings"

	"precedent/indexer/report/phrase"
)

// A fact is a value of one field of an [Environment].
type fact struct {
	field envField
	value string
}

type envField uint8

const (
	fieldOS     envField = iota
	fieldFamily          // an OS that says less than a distribution does
	fieldArch
	fieldRuntime
	fieldCgroups
	fieldFilesystem
	fieldCNI
	fieldDatastore
	fieldAirGap
	envFields
)

var facts = phrase.Table(map[fact]string{
	{fieldOS, "ubuntu"}: "ubuntu", {fieldOS, "debian"}: "debian", {fieldOS, "centos"}: "centos", {fieldOS, "fedora"}: "fedora",
	{fieldOS, "rhel"}:  "rhel, red hat, redhat, red hat enterprise linux, rhel7, rhel8, rhel9",
	{fieldOS, "rocky"}: "rocky, rocky linux, rockylinux", {fieldOS, "almalinux"}: "almalinux, alma linux", {fieldOS, "oracle"}: "oracle linux",
	{fieldOS, "sles"}: "sles, suse linux enterprise server, sle micro", {fieldOS, "opensuse"}: "opensuse, opensuse leap, microos",
	{fieldOS, "amazon"}: "amazon linux", {fieldOS, "alpine"}: "alpine linux", {fieldOS, "arch"}: "arch linux, archlinux, manjaro",
	{fieldOS, "nixos"}: "nixos", {fieldOS, "flatcar"}: "flatcar", {fieldOS, "armbian"}: "armbian", {fieldOS, "gentoo"}: "gentoo",
	{fieldOS, "raspbian"}: "raspbian, raspberry pi os, raspberry os, raspios",
	{fieldOS, "macos"}:    "macos, mac os, mac os x, osx, os x, darwin, macbook",
	{fieldOS, "windows"}:  "on windows, windows 7, windows 10, windows 11, windows server, goos windows, os windows, windows amd64, windows 386, wsl, wsl2",
	{fieldOS, "freebsd"}:  "freebsd", {fieldOS, "openbsd"}: "openbsd", {fieldOS, "netbsd"}: "netbsd",
	{fieldFamily, "linux"}: "linux", {fieldFamily, "windows"}: "windows",

	{fieldArch, "amd64"}: "amd64, x86_64, x64", {fieldArch, "386"}: "i386, i686",
	{fieldArch, "arm64"}: "arm64, aarch64, armv8, apple silicon, apple m1, apple m2, apple m3, apple m4",
	{fieldArch, "arm"}:   "armv7, armv7l, armv6l, armhf, arm32, goarch arm",
	{fieldArch, "s390x"}: "s390x", {fieldArch, "ppc64le"}: "ppc64le", {fieldArch, "riscv64"}: "riscv64",

	{fieldRuntime, "containerd"}: "containerd", {fieldRuntime, "podman"}: "podman", {fieldRuntime, "cri-o"}: "cri-o, crio",
	{fieldRuntime, "docker"}: "docker version, docker info, docker engine, docker desktop, name docker, cri-dockerd, version of docker",

	{fieldCgroups, "v1"}: "cgroup v1, cgroups v1, cgroupv1, cgroupsv1, cgroup version 1, cgroupversion 1",
	{fieldCgroups, "v2"}: "cgroup v2, cgroups v2, cgroupv2, cgroupsv2, cgroup version 2, cgroupversion 2, cgroup2, cgroup2fs",

	{fieldFilesystem, "ext4"}: "ext4, extfs", {fieldFilesystem, "xfs"}: "xfs", {fieldFilesystem, "btrfs"}: "btrfs", {fieldFilesystem, "zfs"}: "zfs",

	{fieldCNI, "flannel"}: "flannel", {fieldCNI, "calico"}: "calico", {fieldCNI, "cilium"}: "cilium", {fieldCNI, "canal"}: "canal",

	{fieldDatastore, "etcd"}:     "embedded etcd, external etcd, cluster-init, etcd master, etcd snapshot, etcd cluster, with etcd",
	{fieldDatastore, "sqlite"}:   "sqlite, sqlite3",
	{fieldDatastore, "postgres"}: "endpoint postgres, external postgres, external postgresql, postgres datastore, datastore postgres, datastore is postgres",
	{fieldDatastore, "mysql"}:    "endpoint mysql, external mysql, external mariadb, mysql datastore, datastore mysql, datastore is mysql",

	{fieldAirGap, "yes"}: "airgap, airgapped, air gap, air gapped, offline install, offline installation, no internet access, without internet",
})

var negations = []string{"not ", "no ", "non-", "non ", "without ", "not an ", "instead of ", "disable-", "works on ", "fine on "}

// environment reads where the problem happens. The first mention of each thing
// counts, since templates ask first. Logs are passed over: they name what
// programs try as well as what is there.
func environment(title line, lines []line) Environment {
	var env Environment
	var found [envFields]string
	for l := range withTitle(&title, lines) {
		if l.entry.Logged {
			continue
		}
		for m := range facts.All(l.lower) {
			f, before := m.Value, l.lower[:m.Start]
			if phrase.HasAnySuffix(before, negations...) || strings.HasSuffix(before, "--") && f.field == fieldCNI {
				continue
			}
			found[f.field] = cmp.Or(found[f.field], f.value)
			if f.field == fieldOS && f.value == found[fieldOS] && env.OSVersion == "" && !strings.HasSuffix(before, "-") {
				env.OSVersion = osVersion(l.lower[m.Start:m.End], l.lower[m.End:])
			}
		}
		if env.Kernel == "" {
			env.Kernel = kernel(l)
		}
		if env.Memory == "" {
			env.Memory = memory(l)
		}
	}
	env.OS, env.Arch, env.Runtime = cmp.Or(found[fieldOS], found[fieldFamily]), found[fieldArch], found[fieldRuntime]
	env.Cgroups, env.Filesystem, env.CNI = found[fieldCgroups], found[fieldFilesystem], found[fieldCNI]
	env.Datastore, env.AirGap = found[fieldDatastore], found[fieldAirGap] != ""
	return env
}

// editions may stand between a system's name and its version.
var editions = phrase.Of(`linux, gnu/linux, server, release, version, stream, lts, enterprise, container,
	catalina, big, sur, monterey, ventura, sonoma, sequoia, sierra, high, mojave`)

// osVersion returns the number that ends a system's name or follows it.
func osVersion(name, after string) string {
	if _, number := lastWord(name); dottedLength(number) == len(number) && len(number) <= 2 {
		return number
	}
	field, rest := phrase.Field(after)
	for editions.Is(field) {
		field, rest = phrase.Field(rest)
	}
	field = strings.TrimLeft(field, "(v")
	number := field[:dottedLength(field)]
	if next := phrase.At(field, len(number)); name == "darwin" || phrase.IsLetter(next) || next == '-' || number == "64" || number == "32" {
		return ""
	}
	return number
}

// dottedLength returns the length of the "22.04.3" that s begins with.
func dottedLength(s string) int {
	return len(strings.TrimRight(s[:phrase.Span(s, func(c byte) bool { return phrase.IsDigit(c) || c == '.' })], "."))
}

// kernel reads uname's output, or the release that follows the word "kernel".
func kernel(l *line) string {
	rest, ok := strings.CutPrefix(l.lower, "linux ")
	dots := 1
	if ok {
		if !phrase.IsDigit(phrase.At(rest, 0)) {
			_, rest = phrase.Field(rest) // the host's name, or a distribution's
			dots = 2
		}
	} else if _, rest, ok = strings.Cut(l.lower, "kernel"); ok {
		rest = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(rest, " -"), "version"), ": \t`")
	}
	if release, _ := phrase.Field(rest); ok && phrase.At(release, 1) == '.' && strings.Count(release[:dottedLength(release)], ".") >= dots {
		return strings.TrimRight(release, ".,;)`")
	}
	return ""
}

var memoryNouns = phrase.Of("ram, total memory, memtotal, of memory, gb memory")

// memory reads an amount such as "16 GB" from a line that speaks of the machine's memory.
func memory(l *line) string {
	noun, ok := memoryNouns.First(l.lower)
	if !ok {
		return ""
	}
	const near = 16 // "16 GB DDR4 RAM"
	amount := ""
	for i := max(0, noun.Start-near); i < min(len(l.lower), noun.End+near) && (amount == "" || i < noun.Start); i++ {
		if n := dottedLength(l.lower[i:]); n > 0 && !phrase.IsAlnum(phrase.At(l.lower, i-1)) {
			unit := strings.TrimPrefix(l.lower[i+n:], " ")
			if unit = unit[:phrase.Span(unit, phrase.IsLetter)]; memoryUnits[unit] != "" {
				amount = l.lower[i:i+n] + " " + memoryUnits[unit]
			}
			i += n
		}
	}
	return amount
}

var memoryUnits = map[string]string{"g": "GB", "gb": "GB", "gi": "GiB", "gib": "GiB", "mb": "MB", "mib": "MiB"}
