package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestLearnTemplate(t *testing.T) {
	const (
		prompt  = "Tell us in your own words what went sideways."
		failure = "failed to open the ledger: permission denied"
		copied  = "The ledger of our shop vanishes at night."
	)
	var bodies []string
	for i := range 60 {
		bodies = append(bodies, fmt.Sprintf("%s\n\nIt is the %dth time that I see it.\n\n- [ ] I have read the manual\n\n%s", prompt, i, failure))
	}
	for range 10 {
		bodies = append(bodies, copied)
	}
	data, err := LearnTemplate(slices.Values(bodies)).MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	var template Template
	if err := template.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}

	r := testReader.Read(Post{Body: strings.Join([]string{"> " + prompt, "* [x] I have read the manual", copied, failure}, "\n\n")}, template)
	if r.Prose != copied || r.Code != failure {
		t.Errorf("prose = %q, code = %q", r.Prose, r.Code)
	}
	if err := template.UnmarshalBinary(data[1:]); err == nil {
		t.Error("a cut template was accepted")
	}
}

func TestLearningForgetsRareLinesFirst(t *testing.T) {
	counts := map[lineKey]int32{0: mostShared}
	for key := range lineKey(maxCounted) {
		counts[key+1] = 1
	}
	if forgetRarest(counts); len(counts) != 1 || counts[0] != mostShared {
		t.Errorf("%d lines are left, and the common one counts %d", len(counts), counts[0])
	}
}
