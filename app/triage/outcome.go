package triage

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"precedent/app/gh"
	"precedent/indexer/cases"
	"precedent/kb"
)

// measure records what people have made of a decision. It serves shadow mode too,
// where it shows whether the comment would have been right.
func (v *visit) measure(ctx context.Context) (err error) {
	d := v.decision
	if d == nil || unfinished(d.Status) {
		return nil
	}
	o := d.Outcome
	o.LabelsKept, o.LabelsRemoved = nil, nil
	for _, label := range v.thread.OwnLabels {
		switch {
		case containsFold(o.LabelsKept, label):
		case containsFold(v.thread.Labels, label):
			o.LabelsKept = append(o.LabelsKept, label)
		case v.actions[labelAction(label)].Done:
			o.LabelsRemoved = append(o.LabelsRemoved, label)
		}
	}
	if len(d.Cases) > 0 {
		if o.Duplicate, err = v.closedAsSuggested(ctx); err != nil {
			return err
		}
		if o.Linked, err = v.linkedAsSuggested(ctx); err != nil {
			return err
		}
	}
	if len(v.own) > 0 && !v.job.Opened {
		thumbs, err := v.repo.Client.Thumbs(ctx, v.own[0])
		if err != nil && !errors.Is(err, gh.ErrNotFound) {
			return err
		}
		o.Up, o.Down, o.CheckedAt = thumbs.Up, thumbs.Down, time.Now()
	}
	d.Outcome = o
	return nil
}

func (v *visit) suggested(ref kb.Ref) bool { return containsFold(v.decision.Cases, ref.String()) }

func (v *visit) closedAsSuggested(ctx context.Context) (bool, error) {
	if original, _, ok := cases.DuplicateOf(v.thread); ok && v.suggested(original) {
		return true, nil
	}
	if v.thread.Kind != kb.Issue || v.thread.StateReason != "duplicate" {
		return false, nil
	}
	original, err := v.repo.Client.DuplicateOf(ctx, v.thread.Ref)
	return v.suggested(original), err
}

// linkedAsSuggested reports whether a person has since mentioned a suggested case
// here, or this report there.
func (v *visit) linkedAsSuggested(ctx context.Context) (bool, error) {
	if slices.ContainsFunc(v.laterMentions(v.thread), v.suggested) {
		return true, nil
	}
	mentioning, err := v.Store.Mentioning(ctx, v.thread.Ref)
	return slices.ContainsFunc(mentioning, func(t *kb.Thread) bool {
		return v.suggested(t.Ref) && slices.ContainsFunc(v.laterMentions(t), v.thread.Ref.Is)
	}), err
}

// laterMentions returns what people have mentioned in a thread since the decision,
// leaving out what they only quote.
func (v *visit) laterMentions(t *kb.Thread) []kb.Ref {
	var refs []kb.Ref
	for _, c := range t.Comments {
		if c.Author.Bot || c.CreatedAt.Before(v.decision.CreatedAt.Truncate(time.Second)) {
			continue
		}
		for line := range strings.Lines(c.Body) {
			if !strings.HasPrefix(line, ">") {
				refs = append(refs, kb.Mentions(line, t.Ref.Repo)...)
			}
		}
	}
	return refs
}
