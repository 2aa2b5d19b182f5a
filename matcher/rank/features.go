// Package rank orders the earlier threads that may be the same problem as a
// report, and says how confident it is in each. Both are linear models over the
// features in this file, so any score can be read off feature by feature.
package rank

// A Feature is one measure of a report and an earlier thread.
type Feature int

// The features. Weights are stored by name, so the order is free within each group.
const (
	// Similarities, from 0 to 1. Each has a twin: see relative.
	words          Feature = iota // cosine of the whole texts
	wordsCovered                  // the share of the report's words in the earlier post
	wordsInReplies                // and the share that only its replies have
	title
	titleCovered
	titleInReplies
	earlierTitleCovered
	titleSpelling
	prose
	phrases
	code
	errorWording
	frames

	// Specific things that the two share.
	rareWords
	rareWordsInReplies
	rarestWord
	rarestPhrase
	sameSubject
	sameError
	sameTest

	// What sets them apart.
	otherError
	otherTest
	otherOS

	// Context. Recency is a bonus that fades, never a penalty that grows, so
	// that an old case with strong evidence is not buried.
	sameDays
	activeThisMonth
	activeThisYear
	open
	discussed
	sameAuthor
	repeated
	cited

	// How the thread stands among the other candidates.
	retrieved // the logarithm of its place before ranking
	lead      // over the next in words
	share     // of the ranking's probability, with its duplicates; for confidence only
	odds      // the same, as log-odds
	bias

	firstRelative
	numSimilarities = rareWords
	// NumFeatures is how many features there are.
	NumFeatures = firstRelative + numSimilarities
)

// relative returns the twin of a similarity: its value as a share of the best
// candidate's. How alike two reports of one problem are varies far more between
// reports than between a report's candidates.
func (f Feature) relative() Feature { return firstRelative + f }

var names = [firstRelative]string{
	words:               "words",
	wordsCovered:        "report's words found",
	wordsInReplies:      "report's words found in replies",
	title:               "title",
	titleCovered:        "report's title found",
	titleInReplies:      "report's title found in replies",
	earlierTitleCovered: "earlier title found",
	titleSpelling:       "title's spelling",
	prose:               "prose",
	phrases:             "phrases",
	code:                "logs and code",
	errorWording:        "wording of errors",
	frames:              "stack frames",
	rareWords:           "rare words",
	rareWordsInReplies:  "rare words in replies",
	rarestWord:          "rarest shared word",
	rarestPhrase:        "rarest shared phrase",
	sameSubject:         "same subject tag",
	sameError:           "same rare error",
	sameTest:            "same test",
	otherError:          "another error",
	otherTest:           "another test",
	otherOS:             "another OS",
	sameDays:            "opened within days",
	activeThisMonth:     "active within weeks",
	activeThisYear:      "active within months",
	open:                "still open",
	discussed:           "length of the discussion",
	sameAuthor:          "same author",
	repeated:            "already has duplicates",
	cited:               "linked by the report",
	retrieved:           "place before ranking",
	lead:                "lead over the next",
	share:               "share of the ranking",
	odds:                "odds in the ranking",
	bias:                "bias",
}

func (f Feature) String() string {
	if f >= firstRelative {
		return names[f-firstRelative] + ", against the best"
	}
	return names[f]
}

// Features holds a number for each Feature: its value, or its weight.
type Features [NumFeatures]float64
