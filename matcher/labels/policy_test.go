package labels

import "testing"

func TestWorkflowLabelsAreNotPermitted(t *testing.T) {
	for _, name := range []string{
		"priority/critical-urgent", "Priority: High", "high priority", "P1", "p2-medium", "P-low", "sev1", "severity:major",
		"status/more-info", "S-waiting-on-author", "lifecycle/rotten", "triage/accepted", "Triaged", "needs-kind",
		"NeedsInvestigation", "WaitingForInfo", "info-needed", "stat:awaiting response", "stale", "no-stale", "FrozenDueToAge",
		"duplicate", "*duplicate", "kind/duplicate", "wontfix", "won't fix", "invalid", "not a bug", "can't reproduce",
		"good first issue", "good-first-issue :+1:", "help wanted", "HelpWanted", "E-easy", "🙏 PRs welcome",
		"release-blocker", "do-not-merge/hold", "backport/1.30", "size/XL", "Proposal-Accepted", "confirmed", "in progress", "internal",
		"under-discussion", "on hold", "state: open", "critical", "locked-due-to-age",
	} {
		if (Policy{}).Permits(name) {
			t.Errorf("%q is permitted", name)
		}
	}
}

func TestTopicLabelsArePermitted(t *testing.T) {
	for _, name := range []string{
		"bug", "kind/bug", "type: feature", "enhancement", "question", "Documentation", "Proposal", "Performance",
		"kind/flake", "kind/upstream-issue", "area/etcd", "area/release", "area/priority-classes", "sig/release",
		"OS-Windows", "s3", "p2p", "e2e", "statefulset", "notifications", "A-diagnostics", "🐛 bug", "性能",
		"state management", "target/wasm", "high availability", "critical css",
	} {
		if !(Policy{}).Permits(name) {
			t.Errorf("%q is not permitted", name)
		}
	}
}

func TestPolicyLists(t *testing.T) {
	list := func(names ...string) []string { return names }
	for _, c := range []struct {
		why    string
		policy Policy
		name   string
		want   bool
	}{
		{"exists in another case", Policy{Existing: list("Bug")}, "bug", true},
		{"does not exist", Policy{Existing: list("bug"), Allow: list("docs")}, "docs", false},
		{"allowed by glob", Policy{Allow: list("AREA/*")}, "area/net/dns", true},
		{"outside the allow list", Policy{Allow: list("area/*")}, "kind/bug", false},
		{"workflow, by name", Policy{Allow: list("Help Wanted")}, "help wanted", true},
		{"workflow, by its own glob", Policy{Allow: list("priority/*")}, "priority/high", true},
		{"workflow, by a glob for ranks", Policy{Allow: list("P[0-2]")}, "P1", true},
		{"workflow, by accident", Policy{Allow: list("*", "kind/*")}, "kind/duplicate", false},
		{"exempt", Policy{Exempt: list("Kind/Bug"), Allow: list("kind/*")}, "kind/bug", false},
		{"exempt, by name", Policy{Exempt: list("kind/bug"), Allow: list("kind/bug")}, "kind/bug", true},
		{"deny wins", Policy{Allow: list("kind/bug"), Deny: list("*")}, "kind/bug", false},
		{"a name that looks like a glob", Policy{Deny: list("[Type] Bug")}, "[type] bug", false},
	} {
		if got := c.policy.Permits(c.name); got != c.want {
			t.Errorf("%s: %+v permits %q: %t, want %t", c.why, c.policy, c.name, got, c.want)
		}
	}
}
