package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
)

// plainAccount returns a maintainer's statement of what was wrong, for a fix that
// has no words of its own. People who know a cause often just tell it, with no
// phrase that announces one, so this goes by the shape of the thread: it is the
// first answer to the report or the fixer's own, and it went undisputed.
func (d *dossier) plainAccount(claim *turn) *turn {
	const few = 3 // turns that say something; more make a discussion
	c := d.main
	said := slices.DeleteFunc(slices.Clone(c.turns[:slices.Index(c.turns, claim)]), func(t *turn) bool { return t.words < storyWords })
	if len(said) == 0 || len(said) > few {
		return nil
	}
	last := said[len(said)-1]
	if !last.maintainer || !last.statesFacts() || len(said) > 1 && !d.wroteFix(last, claim) {
		return nil
	}
	switch {
	case last.states.Has(remark.Cause | remark.Workaround):
		return last
	case last.hasLog(), last.Cues.Has(remark.Plan | remark.Promise):
		return nil // more evidence, or what is to be done about it
	case last.states.Has(remark.Reason), !last.reporter && last.speaksOf(c.thread.Title):
		return last
	}
	return nil
}

// statesFacts reports whether the turn is mostly flat statements about something
// other than its author and their plans.
func (t *turn) statesFacts() bool {
	const clause = 5 // words
	if t.Cues.Has(remark.Request | remark.Question | remark.Dismissal | remark.MeToo | remark.Duplicate | remark.Fix | remark.Failure) {
		return false
	}
	facts := 0
	for _, p := range t.Parts {
		if p.Words >= clause && !isAside(p) && !isPersonal(p) && !p.Cues.Has(doubtful|remark.Plan|remark.Change|remark.Success) {
			facts += p.Words
		}
	}
	return facts > storyWords && 2*facts > t.words
}

// isPersonal reports whether a sentence tells what people did, or should do.
func isPersonal(p remark.Part) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(p.Text)), func(word string) bool {
		word, _, _ = strings.Cut(word, "'")
		return slices.Contains([]string{"i", "me", "my", "our", "let", "please", "would"}, word)
	})
}

// speaksOf reports whether the turn repeats one of the title's longer words.
func (t *turn) speaksOf(title string) bool {
	return echoes(t.Remark, remark.Read(title)) > 0
}
