package triage

import (
	"context"
	"slices"

	"precedent/app/roster"
	"precedent/kb"
	"precedent/matcher"
	"precedent/matcher/labels"
)

// mutedAfter is how many maintainers' marks stop a case from being suggested.
const mutedAfter = 2

// consult diagnoses a report under a repository's rules.
func (d *Desk) consult(ctx context.Context, profile *roster.Profile, query matcher.Query) (*matcher.Diagnosis, error) {
	muted, err := d.Store.Muted(ctx, query.Thread.RepoID, query.Thread.ID, mutedAfter)
	if err != nil {
		return nil, err
	}
	cfg := profile.Config.Labels
	query.Muted, query.Rules = muted, profile.Rules
	query.Labels = labels.Policy{Existing: query.Labels.Existing, Allow: cfg.Allow, Deny: cfg.Deny, Exempt: profile.Settings.Exempt}
	diagnosis, err := d.Matcher.Diagnose(ctx, query)
	if err != nil {
		return nil, err
	}
	// Naming a label for an action allows it, as naming it in the allow list does.
	named := query.Labels
	named.Allow = map[matcher.Action][]string{matcher.Diagnose: cfg.OnDiagnose, matcher.Related: cfg.OnRelated, matcher.Ask: cfg.OnAsk}[diagnosis.Action]
	for _, label := range named.Allow {
		if named.Permits(label) && !containsFold(diagnosis.Labels, label) {
			diagnosis.Labels = append(diagnosis.Labels, label)
		}
	}
	return diagnosis, nil
}

// Simulate diagnoses a report as a visit to its repository would, and writes
// nothing. The query's scope, which is the viewer's, narrows the repository's.
func (d *Desk) Simulate(ctx context.Context, query matcher.Query) (*matcher.Diagnosis, error) {
	repo, err := d.Store.Repo(ctx, query.Thread.RepoID)
	if err != nil {
		return nil, err
	}
	profile, err := d.Roster.Profile(ctx, repo)
	if err != nil {
		return nil, err
	}
	viewer := query.Scope
	query.Scope = kb.Scope{Repos: slices.DeleteFunc(profile.Scope.Repos, func(id kb.RepoID) bool { return !viewer.Contains(id) })}
	return d.consult(ctx, profile, query)
}

// shown returns the cases and playbook entries that the comment links.
func shown(diagnosis *matcher.Diagnosis) []string {
	var refs []string
	for _, match := range diagnosis.Matches {
		if match.Shown {
			refs = append(refs, match.Ref)
		}
	}
	return refs
}

// citations returns everywhere that the comment's text may have come from.
func (v *visit) citations(ctx context.Context, diagnosis *matcher.Diagnosis) ([]kb.Citation, error) {
	var citations []kb.Citation
	if diagnosis.Comment != "" && v.profile.Config.HasProse() {
		citations = append(citations, kb.Citation{Source: v.profile.Settings.Holder.GitHubID})
	}
	for _, name := range shown(diagnosis) {
		ref, err := kb.ParseRef(name)
		if err != nil {
			citations = append(citations, kb.Citation{Entry: name})
			continue
		}
		repo, err := v.Store.RepoByName(ctx, ref.Repo)
		if err != nil {
			return nil, err
		}
		citations = append(citations, kb.Citation{Source: repo.GitHubID, Number: ref.Number})
	}
	return citations, nil
}
