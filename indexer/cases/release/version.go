// Package release reads and orders the version numbers that name a product's
// releases, and tells which published release first carried a change.
package release

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Line is a minor line, such as 1.30. Fixes ship on several lines at once,
// so only versions of one line say anything about each other.
type Line struct{ Major, Minor int }

// Compare orders lines, oldest first.
func (l Line) Compare(other Line) int {
	return cmp.Or(cmp.Compare(l.Major, other.Major), cmp.Compare(l.Minor, other.Minor))
}

// A Version is a release, or a build on the way to one.
type Version struct {
	Line
	Patch  int
	Respin int    // 2 in v1.30.4+k3s2
	Name   string // the release as its product spells it, without "-rc1"
	// Build is set for a build of some commit. Its number is usually that of
	// the release before it, so it names no release.
	Build bool

	candidate bool
}

var (
	// Semantic versioning is too narrow here: it has no Go1.5 or 1.7beta1, and
	// it ignores the +k3s2 that tells a respin from its original.
	versionForm = regexp.MustCompile(`^([A-Za-z]*(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?)([-.]?(?:rc|RC|alpha|beta)[-.]?\d*)?([-+][\w.+-]+)?$`)
	respinForm  = regexp.MustCompile(`^[-+][a-z]\w*[a-z]\.?(\d{1,2})$`)
	buildForm   = regexp.MustCompile(`[-+.]g?[0-9a-f]{7,}|dev|dirty|head|nightly|SNAPSHOT`)
	dottedForm  = regexp.MustCompile(`(?:^|[^\d.])(\d{1,3})\.\d+\.\d+(?:$|[^\d.]|\.\s)`)
	branchForm  = regexp.MustCompile(`(\d{1,4})\.(\d{1,4})`)
)

// Parse reads a word that is a version and nothing else. A release candidate
// stands for the release that it leads to.
func Parse(word string) (Version, bool) {
	m := versionForm.FindStringSubmatch(strings.Replace(word, "%2B", "+", 1))
	if m == nil {
		return Version{}, false
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // an absent part is zero
		return n
	}
	suffix := m[6]
	v := Version{Line: Line{number(m[2]), number(m[3])}, Patch: number(m[4]), Name: m[1] + suffix, candidate: m[5] != ""}
	switch respin := respinForm.FindStringSubmatch(suffix); {
	case suffix == "":
	case buildForm.MatchString(suffix):
		v.Build = true
	case respin != nil:
		// An image tag cannot hold a plus sign, so it spells one as a dash.
		v.Respin, v.Name = number(respin[1]), m[1]+"+"+suffix[1:]
	default:
		return Version{}, false // a kernel's or a distribution's package
	}
	return v, true
}

// Compare orders versions, oldest first. One that names no respin is equal to
// each of its respins.
func (v Version) Compare(other Version) int {
	order := cmp.Or(v.Line.Compare(other.Line), cmp.Compare(v.Patch, other.Patch))
	if order != 0 || v.Respin == 0 || other.Respin == 0 {
		return order
	}
	return cmp.Compare(v.Respin, other.Respin)
}

// BranchLine returns the line that a branch such as release-1.30 maintains.
func BranchLine(branch string) (Line, bool) {
	v, ok := Parse(branchForm.FindString(branch))
	return v.Line, ok
}

// Resembles reports whether v could be a release of what a report is about:
// the report names a version with the same major number, or none at all.
func (v Version) Resembles(report string) bool {
	const opening = 4000 // bytes; what the reporter runs comes before their logs
	found := dottedForm.FindAllStringSubmatch(report[:min(len(report), opening)], -1)
	return len(found) == 0 || slices.ContainsFunc(found, func(m []string) bool {
		major, _ := strconv.Atoi(m[1]) // the form allows only digits
		return major == v.Major || Line{major + 1, 0} == v.Line
	})
}
