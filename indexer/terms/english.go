package terms

import (
	"bytes"
	"strings"
)

// stopWords are English's function words, and what is left of its contractions.
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		about again also am an and any are aren as at be because been being both but by can cannot could couldn
		did didn do does doesn doing don each even for from further had has hasn have haven having he hello her here hi
		him his how however if in into is isn it its itself just ll me might more most much must my myself no nor not
		now of on once one or other our own please re really seem seems shall she should shouldn so some still such
		than thank thanks that the their them then there these they this those though through thus to too us ve very
		via was wasn we were weren what when where whether which while who whom why will with won would wouldn yet you your`) {
		set[word] = true
	}
	return set
}()

func isStopWord(word []byte) bool { return stopWords[string(word)] }

// suffixes are tried in order; the first that leaves a long enough stem is cut.
var suffixes = [...]string{"ation", "ating", "ated", "ate", "ing", "ion", "ure", "ment", "ed", "ly", "er", "e"}

// minStem keeps short words such as "ring" and "red" whole.
const minStem = 3

// stem cuts the inflections from a word in place, so that "fails", "failed" and
// "failure" meet. A full Snowball stemmer costs more than the rest of Scan.
func stem(word []byte) []byte {
	n := len(word)
	switch {
	case n <= minStem:
		return word
	case bytes.HasSuffix(word, []byte("ies")), bytes.HasSuffix(word, []byte("ied")):
		word[n-3] = 'y'
		return word[:n-2]
	case word[n-1] == 's' && word[n-2] != 's' && word[n-2] != 'u':
		word = word[:n-1]
	}
	for _, suffix := range suffixes {
		if cut := len(word) - len(suffix); cut >= minStem && word[len(word)-1] == suffix[len(suffix)-1] && string(word[cut:]) == suffix {
			word = word[:cut]
			break
		}
	}
	if n = len(word); n > minStem && word[n-1] == word[n-2] && isLower(word[n-1]) {
		return word[:n-1] // "running" and "run"
	}
	return word
}
