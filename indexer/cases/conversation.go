package cases

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A conversation is a thread as its people held it, without the automation.
type conversation struct {
	thread *kb.Thread
	turns  []*turn

	ownTask    bool      // a maintainer opened it
	proposedAt time.Time // when someone, or a bot, first told of a change under review
}

// A turn is one person's comment.
type turn struct {
	remark.Remark
	gist
	comment kb.Comment
	place   int    // of the comment among the thread's, from 1
	login   string // of whoever's words they are

	reporter   bool
	maintainer bool
	trusted    bool

	outcome   outcome
	retracted bool
}

func converse(t *kb.Thread, s staff) *conversation {
	c := &conversation{thread: t, ownTask: s.includes(speakerOf(t.Author, remark.Speaker(t.Body)))}
	reporter := reporterOf(t)
	for i, comment := range t.Comments {
		r := remark.Read(comment.Body)
		if r.Cues.Has(remark.Change) && !c.changeProposed() {
			c.proposedAt = comment.CreatedAt
		}
		if r.Automated(comment.Author) || len(r.Parts) == 0 && r.Cues == 0 {
			continue
		}
		speaker := speakerOf(comment.Author, r.Speaker)
		c.turns = append(c.turns, &turn{
			Remark: r, comment: comment, place: i + 1, login: speaker.Login, gist: gistOf(r), outcome: outcomeOf(r),
			reporter:   sameLogin(speaker.Login, reporter),
			maintainer: s.includes(speaker) || speaker.Association == "" && r.Cues.Has(remark.Ruling) && !sameLogin(speaker.Login, reporter),
			trusted:    r.Speaker == "" && s.trusts(speaker),
		})
	}
	c.dropRetracted()
	c.settleMixed()
	c.settleLasting()
	return c
}

func (c *conversation) changeProposed() bool { return !c.proposedAt.IsZero() }

// dropRetracted empties the turns that their authors took back in their next.
func (c *conversation) dropRetracted() {
	previous := map[string]*turn{}
	for _, t := range c.turns {
		if before := previous[t.login]; before != nil && len(t.Parts) > 0 && t.Parts[0].Cues.Has(remark.Retraction) {
			before.gist, before.retracted = gist{}, true
		}
		previous[t.login] = t
	}
}

// speakerOf returns whose words a post holds. A relay's heading is believed
// unless GitHub says that an outsider posted it.
func speakerOf(poster kb.Person, relayed string) kb.Person {
	if relayed == "" || poster.Association != "" && !privileged(poster) && !poster.Bot {
		return poster
	}
	return kb.Person{Login: relayed}
}

func reporterOf(t *kb.Thread) string { return speakerOf(t.Author, remark.Speaker(t.Body)).Login }

// sameLogin reports whether both are one account. Deleted accounts have no login.
func sameLogin(a, b string) bool { return a != "" && strings.EqualFold(a, b) }

// resolution quotes a turn.
func (c *conversation) resolution(t *turn, grade kb.Grade) kb.Resolution {
	return c.excerpt(t, t.Parts, grade)
}

// excerpt quotes some of a turn's parts.
func (c *conversation) excerpt(t *turn, parts []remark.Part, grade kb.Grade) kb.Resolution {
	url := t.comment.URL
	if url == "" && t.comment.GitHubID != 0 && c.thread.URL != "" {
		anchor := "#issuecomment-"
		if c.thread.Kind == kb.Discussion {
			anchor = "#discussioncomment-"
		}
		url = c.thread.URL + anchor + strconv.FormatInt(t.comment.GitHubID, 10)
	}
	return kb.Resolution{
		Grade: grade, Text: passage(c.ownWords(t, parts), stemsIn(c.thread.Title), maxPassage), URL: cmp.Or(url, c.thread.URL), Author: t.login,
		Trusted: t.trusted || c.endorsed(t),
	}
}

// endorsed reports whether a trusted maintainer agreed with the turn as it now
// reads: in the next turn that is not the reporter's thanks, or by name.
func (c *conversation) endorsed(t *turn) bool {
	next := true
	for _, reply := range c.after(t) {
		if reply.trusted && reply.Cues.Has(remark.Agreement) && !reply.Cues.Has(remark.Trouble|remark.Failure) && !t.editedAfter(reply) &&
			(reply.addresses(t) || next && !strings.Contains(reply.comment.Body, "@")) {
			return true
		}
		next = next && reply.reporter && !t.reporter && reply.outcome == worked
	}
	return false
}

func (c *conversation) after(t *turn) []*turn { return c.turns[slices.Index(c.turns, t)+1:] }

func (t *turn) editedAfter(other *turn) bool {
	return t.comment.UpdatedAt.After(later(other.comment.CreatedAt, t.comment.CreatedAt))
}

// addresses reports whether the turn mentions the other's author.
func (t *turn) addresses(other *turn) bool {
	_, rest, found := strings.Cut(t.comment.Body, "@"+other.login)
	return found && other.login != "" && (rest == "" || strings.ContainsAny(rest[:1], " \r\n,.:;!?')"))
}

// ownWords returns the turn's parts, less those that repeat an earlier post:
// not everyone marks a quotation as one.
func (c *conversation) ownWords(t *turn, parts []remark.Part) []remark.Part {
	before := recent(c.turns[:slices.Index(c.turns, t)])
	return slices.DeleteFunc(slices.Clone(parts), func(p remark.Part) bool {
		return isCopied(p, c.thread.Body) || slices.ContainsFunc(before, func(u *turn) bool { return u.login != t.login && isCopied(p, u.comment.Body) })
	})
}

// isCopied reports whether a sentence stands in the text word for word.
func isCopied(p remark.Part, text string) bool {
	const telling = 40 // bytes; shorter texts are repeated by chance
	return p.Form == remark.Sentence && len(p.Text) >= telling && strings.Contains(head(text), p.Text)
}

// head returns as much of a post as anyone answers or copies. The rest is logs.
func head(text string) string {
	const size = 8 << 10
	return text[:min(len(text), size)]
}
