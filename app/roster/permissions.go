package roster

import (
	"slices"

	"precedent/app/gh"
)

// Permissions returns the least that the App must be granted.
func Permissions() gh.Permissions {
	return gh.Permissions{
		"issues":        "write", // to comment and label
		"discussions":   "write", // likewise
		"pull_requests": "read",  // to learn what fixed an issue
		"contents":      "read",  // for releases, precedent.yml and stale rules
		"metadata":      "read",  // to check who gives a command
	}
}

// Missing returns those of [Permissions] that are not granted, as in "issues: write".
func Missing(granted gh.Permissions) []string {
	var missing []string
	for name, level := range Permissions() {
		if !granted.Allow(name, level) {
			missing = append(missing, name+": "+level)
		}
	}
	slices.Sort(missing)
	return missing
}
