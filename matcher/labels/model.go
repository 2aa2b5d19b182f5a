package labels

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
)

// modelVersion changes with the features or the encoding, so that stored models are learned again.
const modelVersion = 3

// A model is what one tracker's history teaches about its labels. The zero
// model knows nothing. Fields are exported for gob; a model is never changed.
type model struct {
	// Labels are all that people used, commonest first. The first
	// len(Classifiers) were used often enough to be learned.
	Labels      []label
	Classifiers []classifier
	Vocabulary  vocabulary
	Weights     []byte             // signed; a row for each feature, a column for each classifier
	Facts       map[string]float64 // how many labelled issues had each fact in their environment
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

// signals are what a label's confidence is computed from.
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

// signals gathers the evidence for label l, given every classifier's margin.
func (m *model) signals(l int, p *post, margins []float32) signals {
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
	return s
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
		for l, w := range m.Weights[int(id)*n:][:n] {
			margins[l] += value * float32(int8(w))
		}
	}
	for l, c := range m.Classifiers {
		margins[l] = margins[l]*c.Scale + c.Bias
	}
	confidences := make([]float64, n)
	for l := range m.Classifiers {
		s := m.signals(l, p, margins)
		confidences[l] = m.Classifiers[l].Calibration.confidence(&s)
	}
	return confidences
}

func (m *model) encode() ([]byte, error) {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(m); err != nil {
		return nil, fmt.Errorf("encoding a label model: %w", err)
	}
	return data.Bytes(), nil
}

func decodeModel(data []byte) (*model, error) {
	m := new(model)
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(m); err != nil {
		return nil, fmt.Errorf("decoding a label model: %w", err)
	}
	features := len(m.Vocabulary.Features)
	if len(m.Vocabulary.Rarity) != features || len(m.Weights) != features*len(m.Classifiers) {
		return nil, errors.New("decoding a label model: its tables differ in size")
	}
	m.Vocabulary.index()
	return m, nil
}
