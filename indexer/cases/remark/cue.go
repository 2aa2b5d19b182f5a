package remark

import "iter"

// A Cue is a set of things that a sentence does.
type Cue uint64

// The cues. The tables in phrases/ list the phrases that give each.
const (
	// Answering.
	Cause      Cue = 1 << iota // names what went wrong: "the root cause is"
	Reason                     // reasons about something: "because", "so it"
	Remedy                     // says what to do
	Workaround                 // says what to do until there is a fix
	Verdict                    // rules that the product is not at fault
	Code                       // names a flag, a path or a command
	Hedge                      // is unsure
	Opinion                    // is a view rather than a finding
	Retraction                 // takes back what the speaker said before
	Agreement                  // endorses what was said before

	// Reporting back.
	Success // it works now
	Solved  // the speaker found the answer alone
	Action  // tells what the speaker changed
	Failure // it did not work, or no longer does
	Trouble // something may still be wrong
	Lasting // something is still so, which may be good news or bad
	Promise // will try it
	Noted   // takes in what was said, without trying anything
	Untried // passed the advice over, or did something else
	MeToo

	// Moving the thread on.
	Question
	Request   // asks for information
	Plan      // talks over what the project should do
	Proposal  // puts forward something for it to do: "let us", "we need to"
	Change    // tells of a change that is up for review
	Fix       // says that a change fixed it
	Release   // names a release that has, or is to have, the fix
	Shipped   // announces a release
	Validated // a tester's report on a fix
	Closes    // is a pull request's "Fixes #12"
	Partial   // is its "Part of #12"
	Unfixed   // is its "This does not fix the issue"
	Duplicate
	Distinct  // says that it is no duplicate after all
	Elsewhere // puts the matter in another project
	Closing
	Dismissal // gives up on it
	Ruling    // an older tracker's record of how it ended

	// Saying nothing about the problem.
	Courtesy // greets or thanks
	Process  // is about who does what, and when
	Handling // tells how a change was tested, or is to be reviewed or followed up
	Redirect // sends the question to another forum
	Command  // addresses a bot
	Robot    // gives a program away as the author
)

// Has reports whether c includes any of the cues.
func (c Cue) Has(cues Cue) bool { return c&cues != 0 }

// Names yields the name of each of the cues.
func (c Cue) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, name := range cueNames {
			if c.Has(1<<i) && !yield(name) {
				return
			}
		}
	}
}

// cueNames are in the order of the constants.
var cueNames = [...]string{
	"cause", "reason", "remedy", "workaround", "verdict", "code", "hedge", "opinion", "retraction", "agreement",
	"success", "solved", "action", "failure", "trouble", "lasting", "promise", "noted", "untried", "me-too",
	"question", "request", "plan", "proposal", "change", "fix", "release", "shipped", "validated", "closes", "partial", "unfixed",
	"duplicate", "distinct", "elsewhere", "closing", "dismissal", "ruling",
	"courtesy", "process", "handling", "redirect", "command", "robot",
}
