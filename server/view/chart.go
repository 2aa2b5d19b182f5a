package view

import (
	"fmt"

	"precedent/indexer/search"
)

// A Column is one period of a chart. Its values are stacked, the first lowest.
type Column struct {
	Label  string
	Values []int
}

// A Chart is a bar chart laid out in percentages, so that it fills any width
// while its text keeps its size.
type Chart struct {
	Title       string
	Series      []string
	Bars        []Bar
	Max         int
	First, Last string // the labels at the ends of the axis
}

// A Bar is one value of one column.
type Bar struct {
	Series              int
	X, Y, Width, Height string
	Text                string
}

// barShare is how much of its column's width a bar takes.
const barShare = 0.72

// NewChart lays out the columns, which have a value for each series. It returns
// nil when there is nothing to draw.
func NewChart(title string, series []string, columns []Column) *Chart {
	chart := &Chart{Title: title, Series: series}
	for _, column := range columns {
		total := 0
		for _, value := range column.Values {
			total += value
		}
		chart.Max = max(chart.Max, total)
	}
	if chart.Max == 0 {
		return nil
	}
	chart.First, chart.Last = columns[0].Label, columns[len(columns)-1].Label
	step := 1 / float64(len(columns))
	for i, column := range columns {
		top := 1.0
		for s, value := range column.Values {
			if value == 0 {
				continue
			}
			height := float64(value) / float64(chart.Max)
			top -= height
			chart.Bars = append(chart.Bars, Bar{
				Series: s,
				X:      share(step * (float64(i) + (1-barShare)/2)), Width: share(step * barShare),
				Y: share(max(top, 0)), Height: share(height),
				Text: fmt.Sprintf("%s: %d %s", column.Label, value, series[s]),
			})
		}
	}
	return chart
}

func share(x float64) string { return fmt.Sprintf("%.2f%%", 100*x) }

// A chart of months has at least minMonths columns, and turns to years past maxMonths.
const (
	minMonths = 12
	maxMonths = 72
)

// monthly charts the reports of consecutive months.
func monthly(months []search.Month) *Chart {
	for len(months) > 0 && len(months) < minMonths {
		months = append([]search.Month{{Start: months[0].Start.AddDate(0, -1, 0)}}, months...)
	}
	title, layout := "Reports by month", "Jan 2006"
	if len(months) > maxMonths {
		title, layout = "Reports by year", "2006"
	}
	var columns []Column
	for _, month := range months {
		if label := month.Start.Format(layout); len(columns) == 0 || columns[len(columns)-1].Label != label {
			columns = append(columns, Column{Label: label, Values: []int{0}})
		}
		columns[len(columns)-1].Values[0] += month.Reports
	}
	return NewChart(title, []string{"reported"}, columns)
}
