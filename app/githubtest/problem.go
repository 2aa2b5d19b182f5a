package githubtest

import (
	"fmt"
	"time"

	"precedent/kb"
)

// Maintainer is the login of the member who answers a Problem.
const Maintainer = "maya"

// A Problem is something to report: a telling error line, and what cures it.
type Problem struct{ Title, Line, Remedy string }

// Three problems that have nothing to do with each other.
var (
	Lease = Problem{
		"Server exits at start over its lease journal",
		"failed to replay lease journal: segment checksum does not match the quorum ledger",
		"Set journal-repair to true",
	}
	Tunnel = Problem{
		"Agent cannot bring up the mesh tunnel",
		"unable to negotiate mesh tunnel: peer advertised an unsupported cipher bundle",
		"Remove the legacy-ciphers option",
	}
	Mirror = Problem{
		"Image pulls stop behind the registry mirror",
		"cannot resolve mirror manifest: digest index references a missing platform variant",
		"Turn on mirror-fallback",
	}
)

// Body returns a report of the problem.
func (p Problem) Body() string {
	return fmt.Sprintf("I run k3s v1.30.4+k3s1 on Ubuntu 22.04. %s. The log ends with:\n\n```\nlevel=fatal msg=%q\n```\n", p.Title, p.Line)
}

// Answer returns a comment that gives the remedy.
func (p Problem) Answer() string {
	return "This happens because the state on disk is from an older release. " + p.Remedy + " in the config file and restart the service."
}

// Report opens an issue about the problem.
func (p Problem) Report(repo *Repo, login string) *Thread { return repo.Open(login, p.Title, p.Body()) }

// Solve adds an old report of the problem, with a remedy that its reporter confirmed.
func (p Problem) Solve(repo *Repo) *Thread {
	opened, olga := time.Now().AddDate(0, -3, 0), kb.Person{Login: "olga"}
	return repo.Backlog(kb.Thread{
		Title: p.Title, Body: p.Body(), Author: olga, CreatedAt: opened, ClosedAt: opened.Add(3 * time.Hour), StateReason: "completed",
		Comments: []kb.Comment{
			{Author: kb.Person{Login: Maintainer, Association: "MEMBER"}, Body: p.Answer(), CreatedAt: opened.Add(time.Hour)},
			{Author: olga, Body: "Thanks, that fixed it!", CreatedAt: opened.Add(2 * time.Hour)},
		},
	})
}
