package triage

import (
	"context"
	"fmt"
	"slices"
	"time"

	"precedent/app/config"
	"precedent/indexer/cases"
	"precedent/kb"
)

// maxAge is when a first comment would come too late to be welcome.
const maxAge = 48 * time.Hour

// isNew reports whether a thread was opened after the App was installed, and lately.
func isNew(t *kb.Thread, since time.Time) bool {
	return t.CreatedAt.After(since) && time.Since(t.CreatedAt) < maxAge
}

// objection returns why Precedent should keep out of the thread, or "".
// invited says that a maintainer has asked for it or approved of it.
func (v *visit) objection(ctx context.Context, invited bool) (string, error) {
	t, cfg := v.thread, v.profile.Config
	unanswered := len(v.own) == 0 && v.saved.Status != kb.StatusPending
	switch ignored := cfg.Ignore.Match(t); {
	case cfg.Mode == config.Off:
		return "the mode is off", nil
	case v.repo.Archived:
		return "the repository is archived", nil
	case t.Locked:
		return "the thread is locked", nil
	case invited:
		return "", nil
	case t.Closed():
		return "the thread is closed", nil
	case unanswered && time.Since(t.CreatedAt) > maxAge:
		return fmt.Sprintf("the report is more than %.0f hours old", maxAge.Hours()), nil
	case ignored != "":
		return "the configuration ignores its " + ignored, nil
	case slices.ContainsFunc(t.Comments, func(c kb.Comment) bool { return c.Answer }):
		return "the discussion has an accepted answer", nil
	}
	if t.Kind == kb.Discussion {
		questions, err := v.repo.Client.QuestionCategories(ctx, v.repo.Name)
		if err != nil || !slices.Contains(questions, t.Category) {
			return "the discussion is not in a question category", err
		}
	}
	if answered, err := v.maintainerAnswered(ctx); err != nil || answered {
		return "a maintainer has answered", err
	}
	return "", nil
}

// maxRoleChecks bounds the requests that one busy thread can cause.
const maxRoleChecks = 10

func (v *visit) maintainerAnswered(ctx context.Context) (bool, error) {
	for _, c := range v.thread.Comments {
		if _, isCommand := parseCommand(c); isCommand || c.Author.Login == v.thread.Author.Login || cases.Automated(c) {
			continue
		}
		answered, err := v.Index.Miner().IsMaintainer(ctx, v.repo.ID, c.Author)
		if err == nil && !answered && len(v.roles) < maxRoleChecks {
			// Someone whose membership is private looks like a stranger.
			answered, err = v.hasRights(ctx, c.Author.Login)
		}
		if err != nil || answered {
			return answered, err
		}
	}
	return false, nil
}
