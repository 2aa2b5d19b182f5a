package triage

import (
	"context"
	"errors"
	"slices"
	"strings"

	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/kb"
	"precedent/matcher"
)

// carryOut writes what is due.
func (v *visit) carryOut(ctx context.Context) error {
	d := v.decision
	if d == nil || d.Status != kb.StatusDue && d.Status != kb.StatusFailed {
		return nil
	}
	err := v.comment(ctx)
	if err == nil {
		err = v.label(ctx)
	}
	_, denied := errors.AsType[*gh.PermissionError](err)
	switch {
	case err == nil:
		d.Status, d.Note = v.restingStatus(), ""
	case errors.Is(err, gh.ErrLocked), errors.Is(err, gh.ErrRejected):
		v.hold(err.Error())
	case denied:
		d.Status, d.Note = kb.StatusFailed, err.Error()
		return errors.Join(err, v.save(ctx))
	default:
		return err
	}
	return nil
}

// comment posts the decision's comment, or edits the one that is there.
func (v *visit) comment(ctx context.Context) error {
	d := v.decision
	if d.Comment == "" || d.Comment == v.posted() {
		return nil
	}
	if err := v.confirmQuotable(ctx); err != nil {
		return err
	}
	if len(v.own) > 0 {
		return v.logged(ctx, func() error {
			return v.repo.Client.EditComment(ctx, v.thread, v.own[0], d.Comment+marker)
		}, editAction(d.Revision))
	}
	name := postAction(d.Round)
	return v.logged(ctx, func() error {
		posted, err := v.repo.Client.CreateComment(ctx, v.thread, d.Comment+marker)
		if _, limited := errors.AsType[*gh.RateLimitError](err); limited || gh.Permanent(err) {
			// GitHub said no, so the next attempt need not wonder about this one.
			return errors.Join(err, v.Store.DeleteAction(ctx, v.thread.ID, name))
		}
		if err == nil {
			v.own, d.CommentURL = []kb.Comment{posted}, posted.URL
		}
		return err
	}, name)
}

// confirmQuotable checks that every other repository that the comment draws on is
// still public. If one is not, the decision has been retracted, and is made again.
func (v *visit) confirmQuotable(ctx context.Context) error {
	checked := []int64{0, v.repo.GitHubID}
	for _, c := range v.decision.Citations {
		if slices.Contains(checked, c.Source) {
			continue
		}
		public, err := v.Roster.ConfirmPublic(ctx, v.repo.Client, c.Source)
		if err != nil {
			return err
		}
		if !public {
			return queue.Later(0)
		}
		checked = append(checked, c.Source)
	}
	return nil
}

// labelsOwed returns the decision's labels that the thread has never been given.
func (v *visit) labelsOwed() []string {
	return slices.DeleteFunc(slices.Clone(v.decision.Labels), func(label string) bool {
		return containsFold(v.thread.Labels, label) || v.actions[labelAction(label)].Done
	})
}

// label adds the labels that are owed, and takes back those of a question that
// has been answered.
func (v *visit) label(ctx context.Context) error {
	if v.decision.Action != string(matcher.Ask) {
		if err := v.unlabel(ctx, v.profile.Config.Labels.OnAsk); err != nil {
			return err
		}
	}
	if err := v.noteRemovedLabels(ctx); err != nil {
		return err
	}
	owed := v.labelsOwed()
	if len(owed) == 0 {
		return nil
	}
	// First, so that no crash leaves a label that would be learned from as a person's.
	if err := v.Store.AddOwnLabels(ctx, v.thread.Ref, owed); err != nil {
		return err
	}
	return v.logged(ctx, func() error {
		added, err := v.repo.Client.AddLabels(ctx, v.thread, owed)
		v.thread.Labels, v.thread.OwnLabels = append(v.thread.Labels, added...), append(v.thread.OwnLabels, added...)
		return err
	}, labelActions(owed)...)
}

// noteRemovedLabels reads an issue's timeline, since the event that says a label
// was removed may be yet to come. A discussion has only those events.
func (v *visit) noteRemovedLabels(ctx context.Context) error {
	if v.thread.Kind != kb.Issue || len(v.labelsOwed()) == 0 {
		return nil
	}
	removed, err := v.repo.Client.RemovedLabels(ctx, v.thread.Ref)
	if err != nil {
		return err
	}
	return v.note(ctx, true, labelActions(removed)...)
}

// unlabel removes those of the labels that Precedent added, once.
func (v *visit) unlabel(ctx context.Context, labels []string) error {
	for _, label := range slices.Clone(v.thread.Labels) {
		if !containsFold(labels, label) || !containsFold(v.thread.OwnLabels, label) || v.actions[unlabelAction(label)].Done {
			continue
		}
		if err := v.logged(ctx, func() error { return v.repo.Client.RemoveLabel(ctx, v.thread, label) }, unlabelAction(label)); err != nil {
			return err
		}
		v.thread.Labels = slices.DeleteFunc(v.thread.Labels, func(l string) bool { return l == label })
	}
	return nil
}

func labelActions(labels []string) []string {
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = labelAction(label)
	}
	return names
}

// containsFold compares labels as GitHub does.
func containsFold(labels []string, label string) bool {
	return slices.ContainsFunc(labels, func(l string) bool { return strings.EqualFold(l, label) })
}
