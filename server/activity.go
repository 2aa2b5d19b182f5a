package server

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/kb"
	"precedent/server/auth"
	"precedent/server/view"
)

const (
	decisionsPerPage = 30
	chartWeeks       = 12
	week             = 7 * 24 * time.Hour
)

type activityPage struct {
	Local         bool
	Total         kb.Period // of the charted weeks
	Spoke, Helped *view.Chart
	Waiting       int
	Filters       []view.Link
	Decisions     []*kb.Decision
	Pager         view.Pager
}

var activityTemplate = view.Page[activityPage]("activity")

type activityFilter struct {
	key, name string
	kb.DecisionFilter
}

var activityFilters = []activityFilter{
	{"", "All", kb.DecisionFilter{}},
	{"review", "To review", kb.DecisionFilter{Status: kb.StatusPending}},
	{"posted", "Posted", kb.DecisionFilter{Status: kb.StatusPosted}},
	{"silent", "Silent", kb.DecisionFilter{Status: kb.StatusSilent}},
	{"held", "Held back", kb.DecisionFilter{Status: kb.StatusHeld}},
	{"shadow", "Shadow", kb.DecisionFilter{Status: kb.StatusShadow}},
	{"helped", "Helped", kb.DecisionFilter{Verdict: kb.Helped}},
	{"unhelpful", "Unhelpful", kb.DecisionFilter{Verdict: kb.Unhelpful}},
}

func (s *Server) showActivity(c echo.Context, viewer auth.Viewer) error {
	ctx, show := c.Request().Context(), c.QueryParam("show")
	chosen := slices.IndexFunc(activityFilters, func(f activityFilter) bool { return f.key == show })
	if chosen < 0 {
		return errNotFound
	}
	page, err := s.summarise(ctx, viewer.Member)
	if err != nil {
		return err
	}
	filter := activityFilters[chosen].DecisionFilter
	filter.Scope, filter.Limit = viewer.Member, decisionsPerPage+1
	filter.Before = integer(c.QueryParam("before"))
	if page.Decisions, err = s.Store.Decisions(ctx, filter); err != nil {
		return err
	}
	if len(page.Decisions) > decisionsPerPage {
		page.Decisions = page.Decisions[:decisionsPerPage]
		last := strconv.FormatInt(page.Decisions[decisionsPerPage-1].ID, 10)
		page.Pager.Next = "/activity?" + url.Values{"show": {show}, "before": {last}}.Encode()
	}
	for _, f := range activityFilters {
		page.Filters = append(page.Filters, view.Link{Text: f.name, URL: "/activity?show=" + f.key, Current: f.key == show})
	}
	return render(c, http.StatusOK, activityTemplate, "Activity", page)
}

// summarise returns a page with its figures and charts filled in.
func (s *Server) summarise(ctx context.Context, scope kb.Scope) (activityPage, error) {
	start := time.Now().UTC().Truncate(week).Add(-(chartWeeks - 1) * week) // Go's weeks begin on a Monday
	weeks, err := s.Store.Activity(ctx, scope, start, week, chartWeeks)
	if err != nil {
		return activityPage{}, err
	}
	page := activityPage{Local: scope.All}
	var spoke, helped []view.Column
	for _, w := range weeks {
		label := w.Start.Format("2 Jan")
		spoke = append(spoke, view.Column{Label: label, Values: []int{w.Spoke, w.Reports - w.Spoke}})
		helped = append(helped, view.Column{Label: label, Values: []int{w.Helped, max(0, w.Spoke-w.Helped-w.Unhelpful), w.Unhelpful}})
		page.Total.Reports += w.Reports
		page.Total.Spoke += w.Spoke
		page.Total.Helped += w.Helped
		page.Total.Unhelpful += w.Unhelpful
	}
	page.Spoke = view.NewChart("Reports by week", []string{"commented on", "left alone"}, spoke)
	page.Helped = view.NewChart("Comments by week", []string{"helped", "no sign yet", "unhelpful"}, helped)
	page.Waiting, err = s.Store.CountDecisions(ctx, kb.DecisionFilter{Scope: scope, Status: kb.StatusPending})
	return page, err
}
