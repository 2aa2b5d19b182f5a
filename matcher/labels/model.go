package labels

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
)

// modelVersion changes with the features or the encoding, so that stored models are learned again.
const modelVersion = 4

// A model is what one tracker's history teaches about its labels. The zero
// model knows nothing. Fields are exported for gob; a model is never changed.
type model struct {
	// Labels are all that people used, commonest first. The first
	// len(Classifiers) were used often enough to be learned.
	Labels      []label
	Classifiers []classifier
	Vocabulary  vocabulary
	Facts       map[string]float64 // how many labelled issues had each fact in their environment
	Regulars    []feature          // sorted

	weights []byte // signed; a row for each feature, a column for each classifier
}

// A label is one that people have used.
type label struct {
	Name   string
	Topic  string
	Uses   int
	Named  float64 // how many of those uses were on an issue whose environment named it
	Rivals []int   // labels that do not go with it
}

// A classifier is the part of a model that predicts one label.
type classifier struct {
	Scale, Bias float32   // of the text's margin
	Name        []feature // the words of the label's subject, as a title has them
	Command     feature   // the line that asks for the label: "/kind bug"
	Calibration calibration
	Skill       float64 // from 0 to 1: how surely it recognised the label's uses in held-out history
	Threshold   float64 // the least confidence that held-out history supports, or never
}

// never is a threshold that no confidence reaches.
const never = 2

// evidence is what a label's confidence is computed from.
type evidence struct {
	signals signals
	author  standing
}

// signals say whether a label fits an issue.
type signals [signalCount]float64

const (
	constant      = iota
	ownMargin     // how far the text is on the label's side
	rivalMargin   // how far it is on the side of the strongest rival
	inTitle       // the title has the label's name
	leadsTitle    // and begins with it: "proposal: …"
	inCommand     // a slash command asks for the label
	inEnvironment // the environment names the label
	signalCount
)

// evidence gathers what speaks for label l, given every classifier's margin.
func (m *model) evidence(l int, p *post, margins []float32) evidence {
	// An ordinary issue without a label has a margin of -1.
	s := signals{constant: 1, ownMargin: float64(margins[l])}
	for _, rival := range m.Labels[l].Rivals {
		if rival < len(margins) {
			s[rivalMargin] = max(s[rivalMargin], float64(margins[rival])+1)
		}
	}
	c := &m.Classifiers[l]
	if len(c.Name) > 0 && !slices.ContainsFunc(c.Name, func(f feature) bool { return !slices.Contains(p.title, f) }) {
		s[inTitle] = 1
		if p.title[0] == c.Name[0] {
			s[leadsTitle] = 1
		}
	}
	if slices.Contains(p.commands, c.Command) {
		s[inCommand] = 1
	}
	if slices.Contains(p.facts, m.Labels[l].Topic) {
		s[inEnvironment] = 1
	}
	if _, ok := slices.BinarySearch(m.Regulars, p.author); ok {
		return evidence{s, regular}
	}
	return evidence{s, newcomer}
}

// predict returns the confidence in each learned label.
func (m *model) predict(p *post) []float64 {
	n := len(m.Classifiers)
	if n == 0 {
		return nil
	}
	margins := make([]float32, n)
	x := m.Vocabulary.vector(p.features)
	for i, id := range x.ids {
		value := x.values[i]
		for l, w := range m.weights[int(id)*n:][:n] {
			margins[l] += value * float32(int8(w))
		}
	}
	for l, c := range m.Classifiers {
		margins[l] = margins[l]*c.Scale + c.Bias
	}
	confidences := make([]float64, n)
	for l := range m.Classifiers {
		e := m.evidence(l, p, margins)
		confidences[l] = m.Classifiers[l].Calibration.confidence(&e)
	}
	return confidences
}

// encode puts the weights after the gob, so that loading need not copy them.
func (m *model) encode() ([]byte, error) {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(m); err != nil {
		return nil, fmt.Errorf("encoding a label model: %w", err)
	}
	return append(data.Bytes(), m.weights...), nil
}

func decodeModel(data []byte) (*model, error) {
	m, r := new(model), bytes.NewReader(data)
	if err := gob.NewDecoder(r).Decode(m); err != nil {
		return nil, fmt.Errorf("decoding a label model: %w", err)
	}
	m.weights = data[len(data)-r.Len():]
	features := len(m.Vocabulary.Features)
	if len(m.Vocabulary.Rarity) != features || len(m.weights) != features*len(m.Classifiers) {
		return nil, errors.New("decoding a label model: its tables differ in size")
	}
	m.Vocabulary.index()
	return m, nil
}
