package config

import (
	"regexp/syntax"
	"strings"

	"go.yaml.in/yaml/v3"

	"precedent/kb/playbook"
)

// maxWeight leaves room for the largest file of plain text. Aliases, repeats and
// classes can make a far smaller one take gigabytes once it is compiled.
const maxWeight = 2 * MaxSize

// A scale weighs YAML in about the instructions that it would compile to. It
// remembers each node, so an alias costs no time however much it stands for.
type scale map[*yaml.Node]int

func (s scale) weigh(node *yaml.Node) int {
	if node == nil {
		return 0
	}
	if weight, seen := s[node]; seen {
		return weight
	}
	s[node] = 0 // should an alias lead back here, which decoding refuses
	weight := 1 + weighText(node.Value) + s.weigh(node.Alias)
	for _, child := range node.Content {
		if weight > maxWeight {
			break
		}
		weight += s.weigh(child)
	}
	s[node] = weight
	return weight
}

// weighText takes any text that could be a pattern for one.
func weighText(text string) int {
	if len(text) > playbook.MaxPattern || !strings.ContainsAny(text, `{\`) {
		return len(text)
	}
	re, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return len(text)
	}
	return weighPattern(re)
}

func weighPattern(re *syntax.Regexp) int {
	weight := max(len(re.Rune), 1)
	for _, sub := range re.Sub {
		weight += weighPattern(sub)
	}
	return weight * max(re.Min, re.Max, 1)
}
