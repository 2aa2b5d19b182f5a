package phrase

import (
	"slices"
	"testing"
)

func TestSetMatchesWholeWordsLongestFirst(t *testing.T) {
	set := Of("not found, not, x86_64, didn't, 失败")
	text := "Knot: NOT-found, not x86-64, didn’t nothing k3s失败"
	var got []string
	for m := range set.All(Lower(text)) {
		got = append(got, text[m.Start:m.End])
	}
	if want := []string{"NOT-found", "not", "x86-64", "didn’t", "失败"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !set.Is("not found") || set.Is("not found here") || new(Set[int]).In("anything") {
		t.Error("Is or the zero Set matched wrongly")
	}
}
