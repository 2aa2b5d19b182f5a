package cases

import (
	"slices"

	"precedent/indexer/cases/release"
)

// FixStatus says where a reporter's version stands to a fix.
type FixStatus int

// The ways in which a version can stand to a fix.
const (
	// FixUnknown: no fixed release is known, or the reporter's version is not.
	FixUnknown FixStatus = iota
	// FixOnLine: a later patch of the reporter's own minor line has the fix.
	FixOnLine
	// FixRunning: the reporter already runs the fix, so this may be a regression.
	FixRunning
	// FixOnOlderLine: the reporter's line is newer than any that was fixed. It
	// probably has the fix, but an early patch of a new line can lack it.
	FixOnOlderLine
	// FixOnNewerLine: no fix is known on the reporter's line, only on a later one.
	FixOnNewerLine
)

// A Fix is what a case's fixed releases mean for one reporter.
type Fix struct {
	Status FixStatus
	// Version is the fixed release of the reporter's line, or else of the next
	// line up, or else the newest. It is empty when Status is FixUnknown.
	Version string
}

// FixFor tells which of a case's fixed releases concerns someone who runs the
// given version.
func FixFor(fixedIn []string, running string) Fix {
	var fixes []release.Version
	for _, name := range fixedIn {
		if v, ok := release.Parse(name); ok {
			v.Name = name
			fixes = append(fixes, v)
		}
	}
	runs, ok := release.Parse(running)
	if !ok || len(fixes) == 0 {
		return Fix{}
	}
	slices.SortFunc(fixes, release.Version.Compare)
	i := slices.IndexFunc(fixes, func(v release.Version) bool { return v.Line.Compare(runs.Line) >= 0 })
	switch {
	case i < 0:
		return Fix{FixOnOlderLine, fixes[len(fixes)-1].Name}
	case fixes[i].Line != runs.Line:
		return Fix{FixOnNewerLine, fixes[i].Name}
	case runs.Compare(fixes[i]) >= 0:
		return Fix{FixRunning, fixes[i].Name}
	}
	return Fix{FixOnLine, fixes[i].Name}
}
