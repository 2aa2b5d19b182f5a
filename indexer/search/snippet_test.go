package search

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

func TestAWordThatIsSearchedForIsMarked(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[a-zA-Z0-9éÉ]{1,4}(ies|ied|ing|s|File)?`).Draw(t, "word")
		if lower := lowerWords(word); termOf(lower[0]) != "" && !newMarker(true, lower).wanted(word) {
			t.Errorf("a search for %q does not mark it", word)
		}
	})
}
