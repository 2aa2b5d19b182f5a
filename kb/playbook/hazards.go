package playbook

import (
	"slices"
	"strings"
	"sync"
)

// A hazard is a kind of quick fix that does harm when the diagnosis is wrong.
type hazard struct {
	// Steps are lower-case fragments, each starting a word. In one, " … " stands
	// for anything within the sentence.
	Steps   []string `yaml:"steps"`
	Warning string   `yaml:"warning"`
}

var hazards = sync.OnceValue(func() []hazard { return load[hazard]("hazards.yaml") })

// Warnings returns the consequence of each destructive step that advice
// describes, gravest first.
func Warnings(advice string) []string {
	advice = strings.NewReplacer("\\\n", " ", ". ", "\n", "`", "", `"`, "", "'", "").Replace(strings.ToLower(advice))
	var sentences []string
	for line := range strings.Lines(advice) {
		sentences = append(sentences, strings.Join(strings.Fields(line), " ")+" ")
	}
	var warnings []string
	for _, h := range hazards() {
		if slices.ContainsFunc(sentences, h.in) {
			warnings = append(warnings, h.Warning)
		}
	}
	return warnings
}

func (h hazard) in(sentence string) bool {
	return slices.ContainsFunc(h.Steps, func(step string) bool {
		rest := sentence
		for part := range strings.SplitSeq(step, " … ") {
			before, after, ok := cutAtWord(rest, part)
			if !ok || rest == sentence && forbids(before) {
				return false
			}
			rest = after
		}
		return true
	})
}

// cutAtWord is [strings.Cut] for a fragment that must not continue a word.
func cutAtWord(text, fragment string) (before, after string, found bool) {
	isLetter := func(c byte) bool { return 'a' <= c && c <= 'z' }
	for from := 0; ; {
		n := strings.Index(text[from:], fragment)
		if n < 0 {
			return text, "", false
		}
		at := from + n
		if at == 0 || !isLetter(text[at-1]) || !isLetter(fragment[0]) {
			return text[:at], text[at+len(fragment):], true
		}
		from = at + 1
	}
}

// forbids reports whether the words before a step advise against it.
func forbids(before string) bool {
	before = strings.TrimSuffix(strings.TrimSuffix(before, "run "), "use ")
	return slices.ContainsFunc([]string{"do not ", "dont ", "never ", "no need to "}, func(s string) bool {
		return strings.HasSuffix(before, s)
	})
}
