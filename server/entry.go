package server

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"precedent/kb/playbook"
)

const entrySignatures = 2

// playbookEntry drafts the configuration that would make a case a known
// problem. It returns "" for a case without a telling error or a resolution.
func playbookEntry(file *caseFile) (string, error) {
	name := strings.Trim(notInID.ReplaceAllString(strings.ToLower(path.Base(file.Ref.Repo)), "-"), "-")
	entry := playbook.Entry{
		ID:       fmt.Sprintf("%s-%d", cmp.Or(name, "case"), file.Ref.Number),
		Title:    file.Title,
		Products: []string{name},
		Wording:  playbook.Wording{Cause: file.Title, Remedy: file.Resolution.Text},
		FixedIn:  file.FixedIn,
	}
	if len(file.Versions) > 0 {
		entry.Products = []string{file.Versions[0].Product}
	}
	if file.URL != "" {
		entry.Sources = []string{file.URL}
	}
	for _, line := range file.Errors {
		if part := steadyPart(line); part != "" && len(entry.Signatures) < entrySignatures && !slices.Contains(entry.Signatures, part) {
			entry.Signatures = append(entry.Signatures, part)
		}
	}
	if entry.Validate() != nil {
		return "", nil //nolint:nilerr // The case lacks what an entry needs, which is no fault.
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(map[string][]playbook.Entry{"playbook": {entry}}); err != nil {
		return "", fmt.Errorf("writing a playbook entry: %w", err)
	}
	return text.String(), nil
}

var (
	notInID = regexp.MustCompile(`[^a-z0-9]+`)
	// particular matches what differs between reports: quoted names, and words with digits.
	particular = regexp.MustCompile(`"[^"]*"|\S*\d\S*`)
)

// minSteady is the length below which a fragment is likely to be in other errors too.
const minSteady = 16

// steadyPart returns the longest stretch of an error that other reports would share.
func steadyPart(line string) string {
	longest := slices.MaxFunc(particular.Split(line, -1), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	if longest = strings.Trim(longest, " :,=\\"); len(longest) < minSteady {
		return ""
	}
	return longest
}
