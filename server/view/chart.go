package view

import (
	"fmt"
	"slices"
	"time"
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

// A timeline has at least minMonths columns, and turns to years past maxMonths.
const (
	minMonths = 12
	maxMonths = 72
)

// Timeline counts the moments by month, or by year when they span many.
func Timeline(moments []time.Time) []Column {
	if len(moments) == 0 {
		return nil
	}
	month := func(t time.Time) int { return t.UTC().Year()*12 + int(t.UTC().Month()) - 1 }
	last := month(slices.MaxFunc(moments, time.Time.Compare))
	first := min(month(slices.MinFunc(moments, time.Time.Compare)), last-minMonths+1)
	span, layout := 1, "Jan 2006"
	if last-first >= maxMonths {
		span, layout, first = 12, "2006", first-first%12
	}
	columns := make([]Column, (last-first)/span+1)
	for i := range columns {
		start := time.Date(0, time.Month(first+i*span+1), 1, 0, 0, 0, 0, time.UTC)
		columns[i] = Column{Label: start.Format(layout), Values: []int{0}}
	}
	for _, t := range moments {
		columns[(month(t)-first)/span].Values[0]++
	}
	return columns
}
