package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Where a repository keeps its stale rules.
const (
	StalePath     = ".github/stale.yml"
	WorkflowsPath = ".github/workflows"
)

// StaleExempt returns the labels that keep an issue from going stale under a
// workflow that uses actions/stale, or under Probot's stale.yml. Adding one would
// keep the issue open for ever. These files are other programs' to judge, so
// whatever cannot be read exempts nothing.
func StaleExempt(file []byte) []string {
	var rules struct {
		ExemptLabels []string `yaml:"exemptLabels"`
		Issues       struct {
			ExemptLabels []string `yaml:"exemptLabels"`
		}
		Jobs map[string]struct {
			Steps []struct {
				Uses string
				With struct {
					Exempt string `yaml:"exempt-issue-labels"`
				}
			}
		}
	}
	_ = yaml.Unmarshal(file, &rules) // a value of another shape leaves the rest decoded
	names := slices.Concat(rules.ExemptLabels, rules.Issues.ExemptLabels)
	for _, job := range rules.Jobs {
		for _, step := range job.Steps {
			if !strings.HasPrefix(strings.ToLower(step.Uses), "actions/stale@") {
				continue
			}
			for name := range strings.SplitSeq(step.With.Exempt, ",") {
				if name = strings.TrimSpace(name); name != "" {
					names = append(names, name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
