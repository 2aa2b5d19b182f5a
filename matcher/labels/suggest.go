package labels

import (
	"context"

	"precedent/indexer/report"
	"precedent/kb"
)

// A Query is an issue to label.
type Query struct {
	Repo       kb.RepoID // zero when the issue belongs to no known repository
	Thread     *kb.Thread
	Report     *report.Report // what was read from the thread
	Neighbours []Neighbour
	Hints      []string // labels or topics that the playbook names: "area/etcd", "etcd"
	Policy     Policy
}

// A Neighbour is an earlier case that matches the issue.
type Neighbour struct {
	Labels     []string // those that people gave it
	Confidence float64  // that it is the same problem
	Shown      bool     // the match is sure enough to be linked; others lend no labels
}

// A Result is the labels for an issue.
type Result struct {
	Add    []string // best first, spelled as the repository does
	Scores []Score  // every label considered, best first, whatever the policy says
}

// A Score is the confidence, from 0 to 1, that people would give an issue a label.
type Score struct {
	Name       string
	Confidence float64
}

// Suggest chooses labels with what [Labeler.Learn] last stored, if anything.
func (l *Labeler) Suggest(ctx context.Context, q Query) (Result, error) {
	s, err := l.current(ctx, q.Repo)
	if err != nil {
		return Result{}, err
	}
	return s.model.suggest(q), nil
}
