package labels

import (
	"slices"
	"strings"
)

// A label drives a workflow when it records a decision or a state, which people
// and other bots act on, and not what the issue is about. These lists hold words
// as [words] splits them, joined without spaces, so that one entry covers
// "help wanted", "help-wanted" and "HelpWanted".
var (
	// workflowLeads begin such a name: "priority/high", "NeedsFix".
	workflowLeads = set(`priority prio pri severity sev status stat stage lifecycle triage resolution
		needs need awaiting await waiting wait pending requires blocked blocks ready close closed
		release milestone backport cherrypick size effort estimate difficulty complexity points
		exp experience impact importance urgency sprint qa cla donot dont not no cannot cant wont never`)
	// workflowPhrases make one wherever they stand: "kind/duplicate".
	workflowPhrases = set(`priority severity triage triaged untriaged stale rotten frozen inactive abandoned
		duplicate dupe wontfix wontdo invalid spam offtopic obsolete outdated notabug notplanned bydesign
		asdesigned asintended outofscope goodfirst firsttimers uptograbs upforgrabs lowhanging
		wanted needed welcome blocker blocking urgent important backlog icebox
		confirmed unconfirmed accepted approved declined rejected verified reproduced unreproducible
		fixed resolved answered wip inprogress inreview underreview underdiscussion underinvestigation dueto onhold keepopen pinned
		moreinfo needsinfo needinfo worksforme hacktoberfest lgtm longterm`)
	// workflowNames are one only as the whole name: "hold", but not "area/hold".
	workflowNames = set(`hold keep done todo doing started planned unplanned later soon next future
		new open active assigned investigating thinking suggested unfortunate incomplete locked
		easy medium hard beginner starter critical high low major minor trivial internal roadmap epic
		released reviewed reproducible dup autoclose`)
)

// topicGroups hold subjects, even one that sounds like a state: "area/priority".
var topicGroups = set(`area component comp module pkg package topic sig os arch platform`)

// longestPhrase is the most words that an entry of the lists above spans.
const longestPhrase = 3

// drivesWorkflow reports whether the name reads as a decision or a state.
func drivesWorkflow(name string) bool {
	parts := words(name)
	if len(parts) == 0 || len(parts) > 1 && topicGroups[parts[0]] {
		return false
	}
	if group, _ := split(name); group == "state" || workflowNames[strings.Join(parts, "")] || isRank(parts) {
		return true
	}
	for start := range parts {
		for end := start + 1; end <= min(start+longestPhrase, len(parts)); end++ {
			phrase := strings.Join(parts[start:end], "")
			if workflowPhrases[phrase] || start == 0 && workflowLeads[phrase] {
				return true
			}
		}
	}
	return false
}

// isRank recognises the short forms of priority, status and effort: "P1",
// "sev2", "S-waiting", "E-easy". S3 is far more often the storage service.
func isRank(parts []string) bool {
	stem := strings.TrimRight(parts[0], "0123456789")
	if stem == parts[0] {
		return len(parts) > 1 && slices.Contains([]string{"p", "s", "e"}, stem)
	}
	return parts[0] != "s3" && slices.Contains([]string{"p", "s", "pri", "prio", "sev"}, stem)
}

func set(list string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		members[word] = true
	}
	return members
}
