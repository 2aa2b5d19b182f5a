// Package train fits the built-in models: the ranking to the links that people
// made in trackers, and the choice of a case's passage to labelled threads.
package train

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"precedent/indexer/profile"
	"precedent/kb"
	"precedent/matcher"
	"precedent/matcher/links"
	"precedent/matcher/rank"
)

// An Example is a report's candidates when it was opened, and what people made of them.
type Example struct {
	candidates []rank.Candidate
	duplicate  []bool // marked as the same problem
	connected  []bool // that, or mentioned
}

// Examples returns an example for each of the repository's earliest posts, up
// to the given share of them. It uses no link made after the last of those, so
// the rest of the tracker remains fit for measuring.
func Examples(ctx context.Context, store *kb.Store, m *matcher.Matcher, repo kb.RepoID, share float64) ([]Example, error) {
	graph, err := links.Read(ctx, store, repo)
	if err != nil {
		return nil, err
	}
	var posts []*kb.Thread
	for t, err := range store.Posts(ctx, repo) {
		if err != nil {
			return nil, err
		}
		posts = append(posts, t)
	}
	var horizon time.Time
	if cut := int(share * float64(len(posts))); cut < len(posts) {
		posts, horizon = posts[:cut], posts[cut].CreatedAt
	}
	examples := make([]Example, len(posts))
	for i, t := range posts {
		e := &examples[i]
		if e.candidates, err = m.Candidates(ctx, matcher.AsOpened(t, nil)); err != nil {
			return nil, err
		}
		for j := range e.candidates {
			c := &e.candidates[j]
			// To find what the reporter has already found is no help.
			e.duplicate = append(e.duplicate, !c.Cited && graph.Duplicates(t.Ref.Number, c.Ref.Number, horizon))
			e.connected = append(e.connected, !c.Cited && graph.Connected(t.Ref.Number, c.Ref.Number, horizon))
			c.Profile = &profile.Profile{Repo: c.Repo, Ref: c.Ref, Parent: c.Parent} // the rest is large
		}
	}
	return examples, nil
}

const (
	// mentionWeight is what a mere mention counts for, beside a duplicate.
	mentionWeight = 0.15
	// judged is how many of each report's best candidates the confidence is fitted to.
	judged = 3

	rankingPenalty    = 1
	confidencePenalty = 0.3
)

// Fit returns the model that best explains the examples.
func Fit(examples []Example) (*rank.Model, error) {
	var choices []choice
	for _, e := range examples {
		options := make([]vector, len(e.candidates))
		for i := range e.candidates {
			options[i] = dense(e.candidates[i].Features[:])
		}
		if slices.Contains(e.duplicate, true) {
			choices = append(choices, choice{options, e.duplicate, 1})
		} else if slices.Contains(e.connected, true) {
			choices = append(choices, choice{options, e.connected, mentionWeight})
		}
	}
	if len(choices) == 0 {
		return nil, errors.New("nobody linked these issues to earlier ones, so there is nothing to learn from")
	}
	ranking, err := fit(choices, penalise(int(rank.NumFeatures), rankingPenalty))
	if err != nil {
		return nil, fmt.Errorf("fitting the ranking: %w", err)
	}
	m := &rank.Model{Ranking: rank.Features(ranking)}

	choices = nil
	var nothing sparse
	for _, e := range examples {
		best := m.Rank(e.candidates)
		best = best[:min(len(best), judged)]
		for i := range e.candidates {
			if c := &e.candidates[i]; slices.Contains(best, c) {
				choices = append(choices, choice{[]vector{dense(c.Features[:]), nothing}, []bool{e.connected[i], !e.connected[i]}, 1})
			}
		}
	}
	confidence, err := fit(choices, penalise(int(rank.NumFeatures), confidencePenalty))
	if err != nil {
		return nil, fmt.Errorf("fitting the confidence: %w", err)
	}
	m.Confidence = rank.Features(confidence)
	return m, nil
}
