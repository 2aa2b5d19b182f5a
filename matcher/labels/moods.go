package labels

import (
	"math/bits"
	"strings"
)

// moodPhrases are ways of asking, of wishing and of complaining, in one or two
// words. A small tracker sees each too seldom to learn it, but does learn what
// "three signs of asking" means for its labels.
var moodPhrases = [...]string{
	`?, how, why, anyone, someone, help, question, wondering, am i, can i, do i, is there, is it, i tried,
	trying to, i am, my, thanks, thank, please, unable, cannot, advice, understand, i need, i get`,

	`add, support, allow, feature, request, proposal, propose, improve, implement, provide, enable, option,
	would be, would like, nice, useful, ability, should, could, suggest, suggestion, consider, we, new,
	expose, make, better, enhancement`,

	`bug, crash, crashes, fails, failure, failed, broken, regression, incorrect, incorrectly, wrong, segfault,
	panic, leak, hang, hangs, unexpected, reproduce, repro, no longer, doesn, does not, missing, invalid,
	inconsistent, instead, expected, fix`,
}

// A phrase is one of moodPhrases: its mood, and a bit of its own in that mood.
type phrase struct {
	mood int
	bit  uint64
}

var phrases = func() map[uint32]phrase {
	byHash := map[uint32]phrase{}
	for mood, list := range moodPhrases {
		for i, text := range strings.Split(list, ",") {
			first, second, two := strings.Cut(strings.TrimSpace(text), " ")
			h := hash(first)
			if two {
				h = pair(h, hash(second))
			}
			byHash[h] = phrase{mood, 1 << i}
		}
	}
	return byHash
}()

// mostSigns is the count from which more signs of a mood say nothing more.
const mostSigns = 4

// addMoods adds, for each mood, either "no sign of it" or "at least one", "at
// least two" and so on. The place tells the title's signs from the prose's.
func (p *post) addMoods(place, text string) {
	var found [len(moodPhrases)]uint64
	for h := range hashedWords(text) {
		if ph, ok := phrases[h]; ok {
			found[ph.mood] |= ph.bit
		}
	}
	for mood, set := range found {
		signs := min(bits.OnesCount64(set), mostSigns)
		for n := min(signs, 1); n <= signs; n++ {
			p.add(moods, pair(hash(place), uint32(mood<<8|n)))
		}
	}
}
