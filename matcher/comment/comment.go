// Package comment writes what Precedent says on an issue.
//
// It composes no claims: it quotes people, says how sure they were, and links to
// them. Whatever it did not write itself passes through [quote] or [inline], and
// so stays text.
package comment

import (
	"fmt"
	"slices"
	"strings"

	"precedent/indexer/report"
	"precedent/kb"
	"precedent/kb/playbook"
	"precedent/matcher/advice"
)

// Footer ends every comment.
const Footer = "<sub>Automated suggestion from earlier issues. 👍 or 👎 tells the maintainers whether it helped.</sub>"

// A Case is an earlier case and why it was chosen.
type Case struct {
	Case          *kb.Case
	Earlier       *report.Report // what was read from its opening post; may be nil
	Evidence      []string       // what both reports contain
	EvidenceIsLog bool           // the evidence is error lines, not phrases
}

// Context is the report that is being answered.
type Context struct {
	Report *report.Report
	Home   string     // its repository, as owner/name
	Leaks  []string   // the kinds of secret that it shows
	Also   *kb.Thread // a further case worth a look, or nil
}

// Diagnosis says what resolved an earlier case of the same problem.
func Diagnosis(c Case, ctx Context) string {
	thread := c.Case.Thread
	passage := quote(c.Case.Resolution.Text, source{thread: thread, home: ctx.Home, trusted: c.Case.Resolution.Trusted})
	return ctx.finish(
		"This looks like "+cite(thread)+"."+shared(c),
		resolution(c.Case, passage),
		caution(passage.plain),
		join(" ", fix(c.Case.FixedIn, c.Running(ctx.Report)), differences(c, ctx.Report)),
	)
}

// Related points to a case that is probably the same problem and has no answer.
func Related(c Case, ctx Context) string {
	state := "which is still open"
	if c.Case.Thread.Closed() {
		state = "which is closed"
	}
	return ctx.finish("This may be the same problem as " + cite(c.Case.Thread) + ", " + state + "." + shared(c))
}

// Known explains a problem from the playbook.
func Known(hit advice.Hit, ctx Context) string {
	e, w := hit.Entry, hit.Wording()
	opening, remedy := "This looks like a known problem", "**What usually resolves it:** "
	if e.Unconfirmed {
		opening, remedy = "This may be a problem seen before", "**What was suggested, though nobody confirmed it:** "
	}
	return ctx.finish(
		fmt.Sprintf("%s: *%s*. Your report contains:\n%s", opening, title(e.Title), logBlock([]string{hit.Evidence})),
		prose("", w.Cause),
		prose("**To confirm:** ", w.Check),
		prose(remedy, w.Remedy),
		caution(w.Check+"\n"+w.Remedy),
		join(" ", fix(e.FixedIn, ctx.Report.Running(e.Products[0])), sources(hit)),
	)
}

// Ask requests what a report lacks.
func Ask(requests []advice.Request, ctx Context) string {
	var items []string
	for _, r := range requests {
		what := join(": ", prose("", oneLine(r.What)), codeSpan(oneLine(r.Command)))
		items = append(items, "- "+join(". ", what, prose("", oneLine(r.Why))))
	}
	return ctx.finish("A little more would help to find the cause. Please add, with any secrets removed:", strings.Join(items, "\n"))
}

// Leak advises rotating a secret, for when there is nothing else to say.
func Leak(ctx Context) string {
	return join("\n\n", rotate(ctx.Leaks), Footer)
}

// finish joins a comment's paragraphs and adds those that any comment may have.
func (ctx Context) finish(paragraphs ...string) string {
	var also, partial string
	if ctx.Also != nil {
		also = "Also similar: " + cite(ctx.Also) + "."
	}
	if ctx.Report.Truncated {
		partial = "The report is very long, so only part of it was read."
	}
	return join("\n\n", append(paragraphs, also, rotate(ctx.Leaks), partial, Footer)...)
}

// shared continues the opening line with the evidence.
func shared(c Case) string {
	const maxLines, maxPhrases = 2, 4
	switch {
	case len(c.Evidence) == 0:
		return ""
	case c.EvidenceIsLog:
		return " Both reports contain:\n" + logBlock(c.Evidence[:min(len(c.Evidence), maxLines)])
	}
	var phrases []string
	for _, phrase := range c.Evidence[:min(len(c.Evidence), maxPhrases)] {
		phrases = append(phrases, codeSpan(clip(oneLine(phrase), maxTitle)))
	}
	return " Both reports mention " + list(phrases) + "."
}

// caution warns of the destructive steps in a piece of advice.
func caution(steps string) string {
	const most = 2
	warnings := playbook.Warnings(steps)
	if len(warnings) == 0 {
		return ""
	}
	return "⚠️ **Confirm the diagnosis before you try this.** " + strings.Join(warnings[:min(len(warnings), most)], " ")
}

func rotate(leaks []string) string {
	if len(leaks) == 0 {
		return ""
	}
	var secrets []string
	for _, kind := range leaks {
		article := "a "
		if strings.IndexAny(kind, "aeiou") == 0 {
			article = "an "
		}
		secrets = append(secrets, article+kind)
	}
	it := "it"
	if len(leaks) > 1 {
		it = "them"
	}
	return fmt.Sprintf("🔑 **Your report seems to contain %s.** If so, please rotate %s: editing is not enough, as the edit history keeps the old text.", list(secrets), it)
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), separator)
}

// list writes "a, b and c".
func list(items []string) string {
	last := len(items) - 1
	if last <= 0 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
