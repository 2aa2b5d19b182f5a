package triage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"precedent/app/config"
	"precedent/app/queue"
	"precedent/kb"
	"precedent/matcher"
)

// decide diagnoses a report that is new or has changed, unless Precedent should
// keep out. A decision that is not yet carried out is checked again for that.
func (v *visit) decide(ctx context.Context) error {
	last, now := v.saved, digest(v.thread)
	mode := v.profile.Config.Mode
	changed := last.Evidence != now.String() || unfinished(last.Status) && last.Mode != string(mode)
	switch {
	case v.decision == nil && !v.job.Opened && !isNew(v.thread, v.repo.Since):
		return nil // the backlog
	case final(last.Status), !changed && !unfinished(last.Status):
		return nil
	}
	invited := last.Evidence == requested || !changed && last.Maintainer != ""
	objection, err := v.objection(ctx, invited)
	if err != nil {
		return err
	}
	if objection != "" {
		v.hold(objection)
		return nil
	}
	if !changed {
		return nil
	}
	diagnosis, err := v.diagnose(ctx)
	if err != nil {
		return err
	}
	if err := v.adopt(ctx, diagnosis, now); err != nil {
		return err
	}
	if !invited {
		v.decision.Maintainer = ""
	}
	return v.schedule(ctx, invited)
}

// final reports whether a person has ended Precedent's part in the thread.
func final(s kb.Status) bool {
	return s == kb.StatusRejected || s == kb.StatusWithdrawn || s == kb.StatusDeleted
}

func unfinished(s kb.Status) bool {
	return s == kb.StatusPending || s == kb.StatusDue || s == kb.StatusFailed
}

// hold records that Precedent keeps out. What it has said already stays.
func (v *visit) hold(why string) {
	d := v.open()
	d.Evidence, d.Reason, d.Note = digest(v.thread).String(), cmp.Or(d.Reason, why), why
	switch {
	case !unfinished(d.Status):
	case len(v.own) > 0:
		d.Status = kb.StatusPosted
	default:
		d.Status = kb.StatusHeld
	}
}

// diagnose asks the matcher, once the history that it needs is in the index.
func (v *visit) diagnose(ctx context.Context) (*matcher.Diagnosis, error) {
	if waited := time.Since(v.job.At); v.profile.Syncing && waited < v.SyncWait {
		return nil, queue.Later(min(waited/2, v.SyncWait/20, v.SyncWait-waited))
	}
	if err := v.Index.Update(ctx, nil); err != nil {
		return nil, err
	}
	existing, err := v.repo.Client.Labels(ctx, v.repo.Name)
	if err != nil {
		return nil, err
	}
	query := matcher.Query{Thread: v.thread, Attachments: v.attachments(ctx), Scope: v.profile.Scope}
	query.Labels.Existing = append([]string{}, existing...) // nil would mean "unknown"
	return v.consult(ctx, v.profile, query)
}

// nothingFurther replaces a comment that an edit has left with no grounds.
const nothingFurther = "Thanks for the update. No earlier case matches the report as it now reads."

// adopt makes a diagnosis the thread's decision.
func (v *visit) adopt(ctx context.Context, diagnosis *matcher.Diagnosis, now evidence) error {
	citations, err := v.citations(ctx, diagnosis)
	if err != nil {
		return err
	}
	d := v.open()
	stands := v.stands(shown(diagnosis), now)
	d.Evidence, d.Mode, d.Note = now.String(), string(v.profile.Config.Mode), ""
	if stands {
		return nil
	}
	d.Action, d.Reason, d.Comment = string(diagnosis.Action), diagnosis.Reason, diagnosis.Comment
	d.Cases, d.Citations, d.Labels = shown(diagnosis), citations, slices.Clone(v.thread.OwnLabels)
	for _, label := range diagnosis.Labels {
		if !containsFold(d.Labels, label) {
			d.Labels = append(d.Labels, label)
		}
	}
	if d.Comment != "" {
		d.Outcome.Wrong = false // that was said of another comment
	} else if len(v.own) > 0 {
		d.Comment = nothingFurther
	}
	return nil
}

// stands reports whether the comment is to stay, although a reply has changed the
// evidence and the diagnosis now shows those cases.
func (v *visit) stands(cases []string, now evidence) bool {
	d := v.decision
	if len(v.own) == 0 || len(d.Cases) == 0 || !now.samePost(d.Evidence) {
		return false
	}
	// A reply such as "thanks" takes nothing from the evidence for a case, and is
	// no reason to review again what a maintainer has approved and perhaps reworded.
	reviewed := d.Mode == string(config.Review) && d.Status == kb.StatusPosted
	return len(cases) == 0 || reviewed && cases[0] == d.Cases[0]
}

// schedule gives a fresh decision the status that the mode and the caps allow.
func (v *visit) schedule(ctx context.Context, invited bool) error {
	d := v.decision
	unsaid := d.Comment != v.posted() && (d.Comment != v.saved.Comment || v.saved.Status != kb.StatusPosted)
	switch mode := v.profile.Config.Mode; {
	case !unsaid && len(v.labelsOwed()) == 0:
		d.Status = v.restingStatus()
	case mode == config.Shadow:
		d.Status = kb.StatusShadow
	case mode == config.Review:
		d.Status = kb.StatusPending
	case d.Comment == "" || !d.DueAt.IsZero():
		d.Status = kb.StatusDue
	case invited:
		d.Status, d.DueAt = kb.StatusDue, time.Now()
	default:
		return v.scheduleCapped(ctx)
	}
	return nil
}

func (v *visit) scheduleCapped(ctx context.Context) error {
	d := v.decision
	d.Status, d.DueAt = kb.StatusDue, time.Now()
	err := v.Store.PutCapped(ctx, d, v.Caps)
	for _, reached := range []error{kb.ErrRepoCap, kb.ErrAuthorCap} {
		if errors.Is(err, reached) {
			d.Status, d.DueAt, d.Note = kb.StatusHeld, time.Time{}, reached.Error()
			return nil
		}
	}
	if err == nil {
		v.stored()
	}
	return err
}

// restingStatus is that of a decision with nothing left to write.
func (v *visit) restingStatus() kb.Status {
	if len(v.own) > 0 {
		return kb.StatusPosted
	}
	return kb.StatusSilent
}
