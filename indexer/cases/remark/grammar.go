package remark

import (
	"slices"
	"strings"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// functionWords can open a sentence as a verb would, but give no order.
	functionWords = setOf(`a an the this that these those it its i we you he she they my our your their there here
		in on at by for from to of with without within into over under after before during since until as like unlike
		about above below between through via per among inside outside upon given despite except besides
		and or but so if when while once then than because although though unless whether however otherwise
		is are was were be been am do does did have has had can could will would shall should may might must
		what which who why how where not no yes all both each every some any most only even just also now still
		maybe perhaps same such either neither again today yesterday sure well ok okay oh ah hmm yeah yep hi hey
		see note consider think thank hope guess wish love agree look suppose imagine say let please sorry glad
		need want seem got made found saw ran sent took thought said fix close reopen test check cc`)
	// idle verbs tell of something done that changed nothing.
	idle = setOf(`tried tested checked looked noticed wanted expected asked opened filed reported attached posted
		mentioned missed assumed wondered needed searched confirmed verified reproduced realized realised observed created submitted mailed`)
	objects      = setOf("the your it them both all every each those these " + codeWord)
	suppositions = setOf("if whether unless until hope hoping hopefully will would should might may could maybe perhaps")
	// fillers leave a clause still at its start.
	fillers = setOf("please just simply also either first now instead ok okay ah oh well " + personWord)
	// joiners start a clause as a comma would.
	joiners = setOf("so then but " + breakWord)
)

// openingVerb recognises an order ("Remap the port") or a deed ("Remapped the port")
// by the shape of the sentence, since no table could list every verb.
func openingVerb(tokens []token, cues Cue) Cue {
	for len(tokens) > 0 && (fillers[tokens[0].word] || joiners[tokens[0].word]) {
		tokens = tokens[1:]
	}
	if len(tokens) > 3 && cues.Has(Success) && strings.HasSuffix(tokens[0].word, "ing") && !strings.HasSuffix(tokens[0].word, "thing") {
		return Action // "Binding the port fixed it"
	}
	if len(tokens) < 3 || !objects[tokens[1].word] {
		return 0
	}
	switch verb := tokens[0].word; {
	case functionWords[verb] || !isLower(verb[0]) || hasAnySuffix(verb, "ing", "ly", "s"):
		return 0
	case idle[verb]:
		return 0
	case strings.HasSuffix(verb, "ed"):
		return Action
	}
	return Remedy
}

// ownDeed recognises "I remapped the port", whatever the verb.
func ownDeed(tokens []token) Cue {
	for i := 1; i < len(tokens); i++ {
		if who, verb := tokens[i-1].word, tokens[i].word; (who == "i" || who == "we") && len(verb) > 4 && strings.HasSuffix(verb, "ed") && !idle[verb] {
			return Action
		}
	}
	return 0
}

// negate returns what a phrase means when it is denied.
func negate(cue Cue) Cue {
	kept := cue &^ (claims | Release)
	if cue.Has(Success | Fix) {
		kept |= Failure
	}
	if cue.Has(Duplicate) {
		kept |= Distinct
	}
	return kept
}

// isNegated reports whether the words just before a phrase deny it.
func isNegated(before []token) bool {
	for _, t := range slices.Backward(before) {
		switch t.word {
		case "not", "never", "nothing", "neither", "none":
			return true
		case breakWord, "and", "but":
			return false
		}
	}
	return false
}
