package triage

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"precedent/app/config"
	"precedent/kb"
)

// A command is a line of a comment that begins "/precedent".
type command struct {
	kb.Comment
	verb string
	rest string // of the comment
}

// parseCommand finds the first command in a comment, outside any code block.
func parseCommand(c kb.Comment) (command, bool) {
	fenced := false
	for rest := c.Body; rest != ""; {
		line, after, _ := strings.Cut(rest, "\n")
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~") {
			fenced = !fenced
		}
		if !fenced && strings.HasPrefix(line, "/") {
			if words := strings.Fields(line); len(words) > 1 && strings.EqualFold(words[0], "/precedent") {
				_, text, _ := strings.Cut(rest[len(words[0]):], words[1])
				return command{c, strings.ToLower(words[1]), strings.TrimSpace(text)}, true
			}
		}
		rest = after
	}
	return command{}, false
}

var verbs = map[string]func(*visit, context.Context, command) error{
	"retry":    (*visit).retry,
	"wrong":    (*visit).wrong,
	"resolved": (*visit).resolved,
}

// commands returns those of a thread that are still to be dealt with. They are
// read from the thread, not from events, so that each is found whatever was lost.
func commands(t *kb.Thread, since time.Time, actions map[string]kb.Action) []command {
	var open []command
	for _, c := range t.Comments {
		if c.Author.Bot || c.CreatedAt.Before(since.Truncate(time.Second)) || time.Since(c.CreatedAt) > maxAge || actions[commandAction(c)].Done {
			continue
		}
		if cmd, ok := parseCommand(c); ok && verbs[cmd.verb] != nil {
			open = append(open, cmd)
		}
	}
	return open
}

// errRefused is returned, wrapped, for a command that will never be carried out.
var errRefused = errors.New("refused")

// obey carries out each command once, and acknowledges it with a thumb.
func (v *visit) obey(ctx context.Context) error {
	for _, cmd := range commands(v.thread, v.repo.Since, v.actions) {
		log := v.log.With("command", cmd.verb, "by", cmd.Author.Login)
		refusal := v.execute(ctx, cmd)
		if refusal != nil && !errors.Is(refusal, errRefused) {
			return refusal
		}
		if err := v.note(ctx, true, commandAction(cmd.Comment)); err != nil {
			return err
		}
		if refusal != nil {
			log.Info("command ignored", "reason", refusal)
			continue
		}
		log.Info("command carried out")
		if err := v.acknowledge(ctx, cmd); err != nil {
			log.Warn("command not acknowledged", "error", err)
		}
	}
	return nil
}

func (v *visit) acknowledge(ctx context.Context, cmd command) error {
	if v.profile.Config.Mode == config.Shadow {
		return nil
	}
	if err := v.awaitTurn(ctx); err != nil {
		return err
	}
	return v.repo.Client.ThumbsUp(ctx, cmd.Comment)
}

func (v *visit) execute(ctx context.Context, cmd command) error {
	if v.profile.Config.Mode == config.Off {
		return fmt.Errorf("%w: the mode is off", errRefused)
	}
	allowed, err := v.hasRights(ctx, cmd.Author.Login)
	if err != nil {
		return err
	}
	if !allowed {
		return fmt.Errorf("%w: it needs triage rights", errRefused)
	}
	return verbs[cmd.verb](v, ctx, cmd)
}

// retry has the report diagnosed afresh, although Precedent would keep out.
func (v *visit) retry(ctx context.Context, cmd command) error {
	d := v.open()
	d.Evidence, d.Maintainer, d.Note = requested, cmd.Author.Login, ""
	if len(v.own) > 0 {
		d.Status = kb.StatusPosted
	} else if d.Status = kb.StatusHeld; v.actions[postAction(d.Round)].Done {
		d.Round = cmd.GitHubID // the first comment is gone, and a maintainer wants another
	}
	return v.save(ctx)
}

// wrong withdraws the comment and the labels, and counts against the cases cited.
func (v *visit) wrong(ctx context.Context, cmd command) error {
	d := v.decision
	if d == nil {
		return fmt.Errorf("%w: nothing was decided here", errRefused)
	}
	d.Status, d.Maintainer, d.Note, d.Outcome.Wrong = kb.StatusWithdrawn, cmd.Author.Login, "", true
	if err := v.save(ctx); err != nil {
		return err
	}
	if err := v.deleteOwn(ctx, 0); err != nil {
		return err
	}
	return v.unlabel(ctx, v.thread.OwnLabels)
}

// resolved sets the thread's resolution to the given text or the linked comment.
func (v *visit) resolved(ctx context.Context, cmd command) error {
	correction := kb.Correction{Resolution: cmd.rest, URL: cmd.URL, Hidden: v.thread.Correction.Hidden, By: cmd.Author.Login}
	if ref, id, ok := parseCommentLink(cmd.rest); ok {
		linked, err := v.linkedComment(ctx, ref, id)
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return err
		}
		// What was edited after the command is not what the maintainer endorsed.
		if err != nil || linked.UpdatedAt.After(cmd.CreatedAt) {
			linked = kb.Comment{}
		}
		correction.Resolution, correction.URL = linked.Body, linked.URL
	}
	if correction.Resolution == "" {
		return fmt.Errorf("%w: it needs text, or a link to an unchanged comment in this repository", errRefused)
	}
	return v.Store.Correct(ctx, v.thread.Ref, correction)
}

// parseCommentLink reads an address such as …/owner/name/issues/12#issuecomment-34.
func parseCommentLink(text string) (ref kb.Ref, comment int64, ok bool) {
	link, err := url.Parse(strings.Trim(text, "<>"))
	if err != nil || link.Host == "" {
		return ref, 0, false
	}
	_, digits, _ := strings.Cut(link.Fragment, "comment-")
	comment, badID := strconv.ParseInt(digits, 10, 64)
	ref, badRef := kb.ParseRef(strings.TrimPrefix(path.Dir(path.Dir(link.Path)), "/") + "#" + path.Base(link.Path))
	return ref, comment, badID == nil && badRef == nil
}

// linkedComment looks in this repository alone: another's text may be private.
func (v *visit) linkedComment(ctx context.Context, ref kb.Ref, id int64) (kb.Comment, error) {
	thread, err := v.Store.ThreadByRef(ctx, ref)
	if err != nil {
		return kb.Comment{}, err
	}
	for _, c := range thread.Comments {
		if c.GitHubID == id && thread.RepoID == v.repo.ID {
			return c, nil
		}
	}
	return kb.Comment{}, fmt.Errorf("comment %d: %w", id, kb.ErrNotFound)
}
