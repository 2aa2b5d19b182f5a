package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"precedent/matcher"
)

// A Summary sums up a replay for a maintainer. Its zero value is empty.
type Summary struct {
	issues  int
	actions map[matcher.Action]int
	// The predictions that link an earlier issue, by whether people did too.
	confirmed, unconfirmed []Prediction
}

// Add counts a prediction.
func (s *Summary) Add(p Prediction) {
	if s.actions == nil {
		s.actions = map[matcher.Action]int{}
	}
	s.issues++
	s.actions[p.Action]++
	p.Comment = ""
	if p.Confirmed {
		s.confirmed = append(s.confirmed, p)
	} else if len(p.Shown) > 0 {
		s.unconfirmed = append(s.unconfirmed, p)
	}
}

// String says how often Precedent would have spoken and been confirmed, with
// its best and its worst suggestions.
func (s *Summary) String() string {
	var b strings.Builder
	spoke, linked := s.issues-s.actions[matcher.Silent], len(s.confirmed)+len(s.unconfirmed)
	fmt.Fprintf(&b, "Precedent would have spoken on %d of %d issues (%s):\n", spoke, s.issues, percent(spoke, s.issues))
	for _, action := range []matcher.Action{matcher.Diagnose, matcher.Related, matcher.Ask} {
		fmt.Fprintf(&b, "  %-9s %d\n", action, s.actions[action])
	}
	if linked > 0 {
		fmt.Fprintf(&b, "People later linked %d of the %d earlier issues that it suggested (%s).\n", len(s.confirmed), linked, percent(len(s.confirmed), linked))
		b.WriteString("That is a floor on how often it was right: many repeats are never marked.\n")
	}
	examples(&b, "Best: the surest suggestions that people confirmed", s.confirmed)
	examples(&b, "Worst: the surest suggestions that nobody confirmed", s.unconfirmed)
	return b.String()
}

func examples(b *strings.Builder, heading string, predictions []Prediction) {
	const most = 5
	if len(predictions) == 0 {
		return
	}
	slices.SortStableFunc(predictions, func(a, b Prediction) int { return cmp.Compare(b.sure, a.sure) })
	fmt.Fprintf(b, "\n%s\n", heading)
	for _, p := range predictions[:min(len(predictions), most)] {
		// Quoting keeps a title's control characters from the terminal.
		fmt.Fprintf(b, "  %.2f  #%d %.90q\n        #%d %.90q\n", p.sure, p.Number, p.Title, p.Shown[0], p.shownTitle)
	}
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}
