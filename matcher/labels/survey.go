package labels

import (
	"cmp"
	"slices"
	"strings"
)

// survey counts what needs no classifier: which labels people use, which never
// go together, and how often a label follows the environment.
func survey(examples []example) *model {
	m := &model{Labels: usedLabels(examples), Regulars: regulars(examples), Facts: map[string]float64{}}
	position := make(map[string]int, len(m.Labels))
	for l, label := range m.Labels {
		position[strings.ToLower(label.Name)] = l
	}

	labelled, together := 0, map[[2]int]int{}
	for _, e := range examples {
		if len(e.labels) == 0 {
			continue
		}
		labelled++
		for _, fact := range e.facts {
			m.Facts[fact] += e.weight()
		}
		for _, name := range e.labels {
			l := position[strings.ToLower(name)]
			if slices.Contains(e.facts, m.Labels[l].Topic) {
				m.Labels[l].Named += e.weight()
			}
			for _, other := range e.labels {
				together[[2]int{l, position[strings.ToLower(other)]}]++
			}
		}
	}

	common := m.Labels[:min(len(m.Labels), maxLearned)]
	for a := range common {
		for b := range common {
			if a != b && areRivals(common[a], common[b], together[[2]int{a, b}], labelled) {
				common[a].Rivals = append(common[a].Rivals, b)
			}
		}
	}
	return m
}

// usedLabels lists the examples' labels in their latest spelling, commonest first.
func usedLabels(examples []example) []label {
	byName := map[string]label{}
	for _, e := range examples {
		for _, name := range e.labels {
			key := strings.ToLower(name)
			byName[key] = label{Name: name, Uses: byName[key].Uses + 1}
		}
	}
	used := make([]label, 0, len(byName))
	for _, l := range byName {
		l.Topic = topic(l.Name)
		used = append(used, l)
	}
	slices.SortFunc(used, func(a, b label) int {
		return cmp.Or(cmp.Compare(b.Uses, a.Uses), cmp.Compare(a.Name, b.Name))
	})
	return used
}

// areRivals reports whether two labels meet far less often than chance would
// have them. Where chance says little, a shared group ("kind/…") settles it.
func areRivals(a, b label, together, labelled int) bool {
	const fewestMeetings, shareOfChance = 3, 0.25
	chance := float64(a.Uses) * float64(b.Uses) / float64(labelled)
	if float64(together) > shareOfChance*chance {
		return false
	}
	groupA, _ := split(a.Name)
	groupB, _ := split(b.Name)
	return chance >= fewestMeetings || groupA != "" && groupA == groupB
}
