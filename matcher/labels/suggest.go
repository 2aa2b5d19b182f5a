package labels

import (
	"cmp"
	"context"
	"slices"
	"strings"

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

const (
	// cueConfidence is the trust in a label that the playbook or the
	// environment names, until history says more.
	cueConfidence = 0.8
	// cueTrials is how many labelled issues it takes to say as much.
	cueTrials = 10
	// A label's classifier counts as much as a cue once it has learned from matureUses.
	matureUses = 20
	// minCued is the confidence from which a label that has a cue is added.
	minCued = 0.5
)

// A candidate is a label under consideration.
type candidate struct {
	Score
	label   int     // its place in the model, or -1
	learned float64 // its classifier's confidence
	trust   float64 // in that classifier as against a cue, from 0 to 1
	add     bool
}

// cue raises the candidate for evidence from outside its classifier, which can
// overrule the evidence as far as it has history to speak from.
func (c *candidate) cue(confidence float64) {
	blend := c.trust*c.learned + (1-c.trust)*confidence
	c.Confidence = max(c.Confidence, blend)
	c.add = c.add || blend >= minCued
}

// A ballot collects the candidates for one issue.
type ballot struct {
	model      *model
	existing   []string // as in Policy
	candidates []candidate
}

func (m *model) suggest(q Query) Result {
	p := newPost(q.Thread, q.Report)
	b := ballot{model: m, existing: q.Policy.Existing}
	for l, confidence := range m.predict(&p) {
		uses := float64(m.Labels[l].Uses)
		b.candidates = append(b.candidates, candidate{
			Score: Score{m.Labels[l].Name, confidence}, label: l,
			learned: confidence, trust: uses / (uses + matureUses),
			add: confidence >= m.Classifiers[l].Threshold,
		})
	}
	for _, n := range q.Neighbours {
		for _, name := range n.Labels {
			if n.Shown && b.exists(name) {
				b.candidate(name).cue(n.Confidence)
			}
		}
	}
	for _, name := range b.about(topics(q.Hints)) {
		b.candidate(name).cue(cueConfidence)
	}
	for _, name := range b.about(p.facts) {
		b.candidate(name).cue(m.followsEnvironment(name))
	}
	return b.result(q)
}

// followsEnvironment estimates how often people use the label when the
// environment names it. Where everyone runs Linux, nobody uses os/linux.
func (m *model) followsEnvironment(name string) float64 {
	right := 0.0
	if l := m.find(name); l >= 0 {
		right = m.Labels[l].Named
	}
	return (right + cueTrials*cueConfidence) / (m.Facts[topic(name)] + cueTrials)
}

func (m *model) find(name string) int {
	return slices.IndexFunc(m.Labels, func(l label) bool { return strings.EqualFold(l.Name, name) })
}

func (b *ballot) exists(name string) bool {
	if b.existing == nil {
		return b.model.find(name) >= 0
	}
	return contains(b.existing, name)
}

// about returns the existing labels that have one of the topics.
func (b *ballot) about(topics []string) []string {
	if len(topics) == 0 {
		return nil
	}
	var names []string
	for _, name := range b.existing {
		if slices.Contains(topics, topic(name)) {
			names = append(names, name)
		}
	}
	for _, l := range b.model.Labels {
		if b.existing == nil && slices.Contains(topics, l.Topic) {
			names = append(names, l.Name)
		}
	}
	return names
}

// candidate finds or adds the candidate of that name.
func (b *ballot) candidate(name string) *candidate {
	for i := range b.candidates {
		if strings.EqualFold(b.candidates[i].Name, name) {
			return &b.candidates[i]
		}
	}
	c := candidate{Score: Score{Name: name}, label: b.model.find(name)}
	if c.label >= 0 {
		c.Name = b.model.Labels[c.label].Name
	}
	b.candidates = append(b.candidates, c)
	return &b.candidates[len(b.candidates)-1]
}

// result ranks the candidates, and adds those that the policy permits and that
// have no rival on the issue or ahead of them.
func (b *ballot) result(q Query) Result {
	slices.SortFunc(b.candidates, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(y.Confidence, x.Confidence), cmp.Compare(x.Name, y.Name))
	})
	var excluded []int
	exclude := func(l int) {
		if l >= 0 {
			excluded = append(excluded, b.model.Labels[l].Rivals...)
		}
	}
	for _, name := range q.Thread.Labels {
		exclude(b.model.find(name))
	}

	result := Result{Scores: make([]Score, 0, len(b.candidates))}
	for _, c := range b.candidates {
		if c.add && !slices.Contains(excluded, c.label) {
			if i := index(b.existing, c.Name); i >= 0 {
				c.Name = b.existing[i]
			}
			// One of our own that is gone was removed by a person.
			had := contains(q.Thread.Labels, c.Name) || contains(q.Thread.OwnLabels, c.Name)
			if !had && q.Policy.Permits(c.Name) {
				result.Add = append(result.Add, c.Name)
				exclude(c.label)
			}
		}
		result.Scores = append(result.Scores, c.Score)
	}
	return result
}
