package cases

import (
	"regexp"

	"precedent/kb"
)

// sideMatter matches the title of a pull request that goes with a fix, and is not one.
var sideMatter = regexp.MustCompile(`(?i)\b(?:docs?\b|document\w*|website|follow[- ]?up|cleanup[]:]|debug\w*|tests?\b|proposal|design\b|prepare)`)

// furtherClause ends the part of a title that says what the change is about.
var furtherClause = regexp.MustCompile(`, | and | when | if `)

func isSideMatter(pull, issue *kb.Thread) bool {
	subject := furtherClause.Split(pull.Title, 2)[0]
	return sideMatter.MatchString(subject) && !sideMatter.MatchString(issue.Title) || isReland(pull)
}

// isMereAid reports whether a pull request is a side matter that claims to fix nothing.
func isMereAid(pull, issue *kb.Thread) bool {
	return isSideMatter(pull, issue) && !saysFixed(pull.Title) && !isReland(pull)
}

// onlyInvestigates reports whether a pull request helps to look into the issue, or
// is a side matter in one that was given up.
func onlyInvestigates(pull, issue *kb.Thread) bool {
	return isMereAid(pull, issue) && (containsAny(pull.Title, "debug") || wentStale(issue))
}
