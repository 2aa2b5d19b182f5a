package report

import "precedent/indexer/report/phrase"

// tagKinds are the words with which a title declares its kind: "[FEATURE] …", "proposal: …".
var tagKinds = phrase.Table(map[Kind]string{
	Problem:  "bug, bug report, regression, crash",
	Question: "question, help, support",
	Feature:  "feature, feat, feature request, feature req, feature idea, enhancement, proposal, rfe, rfc, fr, idea, suggestion, request, improvement, kep",
	Flake:    "flake, flaky, flaking, flaky test, failing test, flakes",
	Backport: "backport, cherry-pick, cherrypick",
	Task: "task, epic, chore, docs, doc, documentation, qa, tracking, tracker, umbrella, cleanup, refactor, meta, spike, deps, test plan," +
		" release, test, tests, validation, os validation, e2e, tech debt",
	Security: "security, cve, vulnerability",
})

// openings are the words that begin the title of work to be done.
var openings = phrase.Table(map[Kind]string{
	Feature: `add, allow, support, implement, introduce, provide, expose, option to, option for, ability to, a way to, please add,
		please support, feature request, proposal, consider, offer, extend, improve, request for, request to, it would be`,
	Backport: "backport, cherry-pick",
	Task: `bump, cut, validate, validation of, validation for, document, refactor, remove, rename, cleanup, clean up, deprecate, migrate, promote, graduate, replace,
		prepare, publish, verify, epic, revisit, simplify`,
	Question: "how, is it possible, is there, can i, can we, what is, what are, what's, where, should i, which, question",
})

// nounOpenings begin the title of work to be done, but as nouns also that of a
// problem: "Upgrade to 1.30", "Upgrade leaves a node behind".
var nounOpenings = phrase.Table(map[Kind]string{
	Feature: "enable, make, let",
	Task:    "drop, move, track, tracking, write, update, upgrade, use, switch, release, test",
})

// titleKinds are phrases that settle the kind wherever they stand in a title.
var titleKinds = phrase.Table(map[Kind]string{
	Flake:    "flaky test, flaky tests, flaky ci, flaky e2e, flaky integration, flaky unit, test flake, test flakes, test is flaky, tests are flaky",
	Task:     "release checklist, release validation, tracking issue, test plan, dependency dashboard, release notes for, os validation, patch validation, release testing, qa validation",
	Security: "vulnerability, vulnerabilities, cves, security scan, security advisory, trivy",
})

// bodyKinds are the headings and stock phrases of each kind's templates.
var bodyKinds = phrase.Table(map[Kind]string{
	Problem: "describe the bug, steps to reproduce, to reproduce, actual behavior, actual behaviour, what happened, what did you see instead, kind bug",
	Feature: `is your feature request, describe the solution you, what would you like to be added, proposal details, feature request, kind feature,
		it would be nice, it would be great, it would be useful, it would be helpful, would be nice, i propose, i would like to propose,
		it would be cool, it would be good, it'd be nice, it'd be great, would be great, would you consider, any plans, are there plans,
		could you add, please add, i would love, would love to see, nice to have`,
	Flake:    "which test is flaking, which tests are flaking, which jobs are flaking, which tests are failing, kind flake, kind failing test",
	Backport: "backport fix for, backport of, backport for, this is a backport, cherry-pick of, to be considered for backport",
	Task: `tracking issue, this issue tracks, this issue is to track, umbrella issue, release checklist, what would you like to be cleaned,
		kind cleanup, kind documentation`,
	Automated: `issue created automatically, this issue was automatically, this issue was created automatically, this issue was generated,
		this issue is automatically, this issue was auto, this is an automated issue, this is an automatically generated`,
})

// complaints are how people say that something is wrong.
var complaints = phrase.Of(`fail, fails, failed, failing, failure, failures, error, errors, crash, crashes, crashed, crashing, panic, panics, hang, hangs,
	stuck, broken, breaks, broke, cannot, can't, can not, unable, not work, not working, doesn't, does not, don't, won't, isn't, is not, never, no longer,
	wrong, incorrect, leak, leaks, regression, timeout, times out, unreachable, lost, loses, stops, stopped, ignored, ignores, causes, pending, slow,
	refused, denied, missing, nothing, didn't, did not, isn't, problem, trouble, dies, restarts, restarting`)
