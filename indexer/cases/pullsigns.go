package cases

import (
	"slices"
	"time"

	"precedent/indexer/cases/pick"
)

// change measures a pull request.
func (s *setting) change(c change) pick.Option {
	o := pick.Option{Name: pick.Pull.Name(c.pull.Ref.Number), Words: vocabulary(c.parts())}
	o.Mark("pull", true)
	s.measureNews(&o, c)
	s.measureRole(&o, c)
	return o
}

// measureNews measures how much a change tells. To say the issue's title again
// tells what was done about a task, and nothing about a problem.
func (s *setting) measureNews(o *pick.Option, c change) {
	kind := ", for a task"
	if s.problem {
		kind = ", for a problem"
	}
	fixed, how := c.account()
	o.Mark("pull has a release note", len(c.note) > 0)
	o.Mark("pull says that it is a fix", fixed)
	o.Mark("pull says only that it is a fix"+kind, len(how) == 0)
	o.Mark("pull only repeats the report", (fixed || s.problem) && !c.informs())
	o.Mark("pull only repeats the title"+kind, c.stems.beyond(s.given) == 0)
	o.Measure("pull's words beyond the report"+kind, logCount(c.novel)/2)
	o.Measure("pull's words on how, beyond the title"+kind, logCount(how.beyond(s.given))/2)
	o.Measure("pull's words on how, beyond the report"+kind, logCount(how.beyond(s.report, s.given))/2)
	o.Measure("pull's share of the title"+kind, s.title.shareIn(c.stems))
	o.Measure("pull's title's likeness"+kind, 2*c.likeness)
}

// measureRole measures whether a pull request is the heart of the fix.
func (s *setting) measureRole(o *pick.Option, c change) {
	issue, pull := s.main.thread, c.pull
	o.Measure("pull's title's likeness, short of the best", 2*(s.bestLikeness-c.likeness))
	o.Mark("pull is a side matter", isSideMatter(pull, issue))
	o.Mark("pull is a follow-up", containsAny(pull.Title+head(pull.Body), "follow-up", "follow up", "followup"))
	for _, label := range []string{"doc", "cleanup", "feature"} {
		o.Mark("pull alone is labelled "+label, isLabelled(pull, label) && !isLabelled(issue, label))
	}

	closes, linked := addressed(pull)
	o.Mark("pull is for the issue", slices.ContainsFunc(slices.Concat(closes, linked), issue.Ref.Is))
	o.Mark("pull is the main one", s.fix != nil && pull == s.fix.pull)
	if slices.Contains(s.steps, pull) {
		o.Mark("pull is a step", true)
		o.Measure("pull is one of many steps", logCount(len(s.steps)-1))
	}
	o.Mark("pull is older than the report", pull.CreatedAt.Before(issue.CreatedAt))
	if issue.Closed() {
		o.Mark("pull was merged after the closing", pull.MergedAt.After(issue.ClosedAt.Add(time.Minute)))
		o.Measure("pull's time from the closing", distance(pull.MergedAt, issue.ClosedAt))
	}
}
