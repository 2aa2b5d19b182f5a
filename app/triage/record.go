package triage

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"precedent/kb"
	"precedent/matcher"
)

// recall loads the repository's profile and what is on record about the thread.
func (v *visit) recall(ctx context.Context) (err error) {
	if v.profile, err = v.Roster.Profile(ctx, v.repo.Repo); err != nil {
		return err
	}
	if !v.profile.Read {
		if err := v.Roster.ReadSettings(ctx, v.repo, false); err != nil {
			return err
		}
		return v.recall(ctx)
	}
	if v.actions, err = v.Store.Actions(ctx, v.thread.ID); err != nil {
		return err
	}
	decision, err := v.Store.DecisionOn(ctx, v.thread.ID)
	if errors.Is(err, kb.ErrNotFound) {
		return nil
	}
	if err == nil {
		v.decision, v.saved = decision, *decision
	}
	return err
}

// open returns the thread's decision, having begun one if there was none.
func (v *visit) open() *kb.Decision {
	if v.decision == nil {
		v.decision = &kb.Decision{
			CreatedAt: time.Now(), ThreadID: v.thread.ID, RepoID: v.repo.ID,
			Action: string(matcher.Silent), Status: kb.StatusHeld, Mode: string(v.profile.Config.Mode),
		}
	}
	return v.decision
}

// save stores the decision if it has changed.
func (v *visit) save(ctx context.Context) error {
	if v.decision == nil || reflect.DeepEqual(*v.decision, v.saved) {
		return nil
	}
	if err := v.Store.PutDecision(ctx, v.decision); err != nil {
		return err
	}
	v.stored()
	return nil
}

func (v *visit) stored() {
	d := v.decision
	if d.Status != kb.StatusDue && d.Evidence != requested && (d.Status != v.saved.Status || d.Action != v.saved.Action) {
		v.log.Info("decided", "action", d.Action, "status", d.Status, "reason", d.Reason, "note", d.Note)
		v.Decided(d)
	}
	v.saved = *d
}

// The names in the action log.
func postAction(round int64) string     { return fmt.Sprint("comment/", round) }
func editAction(revision int64) string  { return fmt.Sprint("edit/", revision) }
func deleteAction(c kb.Comment) string  { return fmt.Sprint("delete/", c.GitHubID) }
func commandAction(c kb.Comment) string { return fmt.Sprint("command/", c.GitHubID) }
func labelAction(label string) string   { return "label/" + strings.ToLower(label) }
func unlabelAction(label string) string { return "unlabel/" + strings.ToLower(label) }

// awaitTurn spaces an installation's writes, as GitHub asks of every App.
func (v *visit) awaitTurn(ctx context.Context) error {
	return v.Queue.Turn(ctx, fmt.Sprint("writes/", v.job.Installation), v.WriteGap)
}

// logged makes one write, in its turn, between a row in the action log that says
// it has begun, for each of the names, and one that says it is done.
func (v *visit) logged(ctx context.Context, write func() error, names ...string) error {
	if err := v.awaitTurn(ctx); err != nil {
		return err
	}
	if err := v.note(ctx, false, names...); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	return v.note(ctx, true, names...)
}

func (v *visit) note(ctx context.Context, done bool, names ...string) error {
	var actions []kb.Action
	for _, name := range names {
		if !v.actions[name].Done {
			v.actions[name] = kb.Action{Name: name, BegunAt: time.Now(), Done: done}
			actions = append(actions, v.actions[name])
		}
	}
	if len(actions) == 0 {
		return nil
	}
	return v.Store.PutActions(ctx, v.thread.ID, actions...)
}
