package cases

import (
	"strings"

	"precedent/indexer/cases/release"
	"precedent/indexer/cases/remark"
)

// validatedVersion returns the release that a tester found fixed. Their report
// also names the version on which they reproduced the problem, so a version
// counts only if the nearest such word before it is one of validation.
func validatedVersion(t *turn) (release.Version, bool) {
	if !t.Cues.Has(remark.Validated) || !t.speaksForProject() {
		return release.Version{}, false
	}
	validating, previous := false, ""
	for _, p := range t.Parts {
		validating = validating && p.Form != remark.Heading
		for word := range strings.FieldsSeq(p.Text) {
			word = strings.Trim(word[strings.LastIndexByte(word, '=')+1:], "`*\"'()[],.:;")
			switch lower := strings.ToLower(word); {
			case strings.HasPrefix(lower, "validat") || strings.HasPrefix(lower, "verified"):
				validating = true
			case strings.HasPrefix(lower, "reproduc") || strings.HasPrefix(lower, "replicat"):
				validating = false
			case validating && lower == "commit" && previous != "or":
				return release.Version{}, false
			case validating && previous != "from" && strings.Count(word, ".") >= 2 && (word[0] == 'v' || previous == "on" || previous == "version"):
				if v, ok := release.Parse(word); ok {
					return v, !v.Build
				}
			}
			previous = strings.ToLower(word)
		}
	}
	return release.Version{}, false
}
