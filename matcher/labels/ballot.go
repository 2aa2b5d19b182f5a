package labels

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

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
	label int // its place in the model, or -1
	add   bool

	// These are zero for a label that has no classifier.
	learned  float64 // the classifier's confidence
	maturity float64 // from 0 to 1, by the uses that it learned from
	skill    float64
}

// cue counts evidence from a matched case, the playbook or the environment.
// Only a skilled classifier can overrule it: where people label at random or
// seldom, a low confidence says that they would not bother, not that the label
// is wrong.
func (c *candidate) cue(confidence float64) {
	blend := func(trust float64) float64 { return trust*c.learned + (1-trust)*confidence }
	c.Confidence = max(c.Confidence, blend(c.maturity))
	c.add = c.add || blend(c.maturity*c.skill) >= minCued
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
			learned: confidence, maturity: uses / (uses + matureUses), skill: m.Classifiers[l].Skill,
			add: confidence >= m.Classifiers[l].Threshold,
		})
	}
	for _, n := range q.Neighbours {
		for _, name := range n.Labels {
			if n.Shown && b.exists(name) && !drivesWorkflow(name) {
				b.candidate(name).cue(n.Confidence)
			}
		}
	}
	if hints := topics(q.Hints); len(hints)+len(p.facts) > 0 {
		for name, topic := range b.topics() {
			if slices.Contains(hints, topic) {
				b.candidate(name).cue(cueConfidence)
			}
			if slices.Contains(p.facts, topic) {
				b.candidate(name).cue(m.followsEnvironment(name))
			}
		}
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

// topics yields each existing label with its topic.
func (b *ballot) topics() iter.Seq2[string, string] {
	return func(yield func(name, topic string) bool) {
		for _, name := range b.existing {
			if !yield(name, topic(name)) {
				return
			}
		}
		for _, l := range b.model.Labels {
			if b.existing == nil && !yield(l.Name, l.Topic) {
				return
			}
		}
	}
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
