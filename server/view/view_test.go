package view

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/indexer/search"
)

func TestMarkdown(t *testing.T) {
	const rel = ` rel="nofollow noreferrer"`
	for _, tt := range []struct{ name, text, want string }{
		{"emphasis and code", "**a** `<b>`", "<p><strong>a</strong> <code>&lt;b&gt;</code></p>"},
		{"heading", "# Steps", "<h4>Steps</h4>"},
		{"script", "<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"},
		{"placeholder", "ssh <node name>", "<p>ssh &lt;node name&gt;</p>"},
		{"handler", `a <sub onclick="x()">b`, "<p>a &lt;sub onclick=&#34;x()&#34;&gt;b</p>"},
		{"small print", "a <sub>b</sub>", "<p>a <sub>b</sub></p>"},
		{"template comment", "<!-- say what happened -->\nIt broke.", "<p>It broke.</p>"},
		{"details", "<details><summary>Log</summary>\n\nboom\n\n</details>", "<p>Log</p><p>boom</p>"},
		{"image", "![graph](https://example.com/a.png)", `<p><a href="https://example.com/a.png"` + rel + `>[image] graph</a></p>`},
		{"script link", "[a](javascript:alert(1))", "<p>a</p>"},
		{"script image", "![a](javascript:alert(1))", "<p>[image] a</p>"},
		{"link into this site", "[a](/signout)", "<p>a</p>"},
		{"deep nesting", strings.Repeat(">", 200), "<pre>" + strings.Repeat("&gt;", 200) + "</pre>"},
		{"unclosed links", strings.Repeat("[a](", 3000), "<pre>" + strings.Repeat("[a](", 3000) + "</pre>"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := strings.TrimSpace(string(Markdown(tt.text))); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
		})
	}
}

func TestMonthlyChartSuitsItsSpan(t *testing.T) {
	for _, tt := range []struct {
		months      int
		first, last string
		peak        int
	}{
		{2, "Mar 2014", "Feb 2015", 1},
		{30, "Jan 2015", "Jun 2017", 1},
		{100, "2015", "2023", 12},
	} {
		var months []search.Month
		for i := range tt.months {
			months = append(months, search.Month{Start: time.Date(2015, time.Month(1+i), 1, 0, 0, 0, 0, time.UTC), Reports: 1})
		}
		if got := monthly(months); got.First != tt.first || got.Last != tt.last || got.Max != tt.peak {
			t.Errorf("%d months: %s to %s, peak %d; want %s to %s, peak %d", tt.months, got.First, got.Last, got.Max, tt.first, tt.last, tt.peak)
		}
	}
}

func TestChartStacksValues(t *testing.T) {
	chart := NewChart("Reports", []string{"spoken", "silent"}, []Column{{"Mon", []int{1, 3}}, {"Tue", []int{0, 2}}})
	want := []Bar{
		{Series: 0, X: "7.00%", Y: "75.00%", Width: "36.00%", Height: "25.00%", Text: "Mon: 1 spoken"},
		{Series: 1, X: "7.00%", Y: "0.00%", Width: "36.00%", Height: "75.00%", Text: "Mon: 3 silent"},
		{Series: 1, X: "57.00%", Y: "50.00%", Width: "36.00%", Height: "50.00%", Text: "Tue: 2 silent"},
	}
	if diff := cmp.Diff(want, chart.Bars); diff != "" {
		t.Errorf("bars (-want +got):\n%s", diff)
	}
	if NewChart("Reports", []string{"spoken"}, []Column{{"Mon", []int{0}}}) != nil {
		t.Error("a chart of nothing was drawn")
	}
}

func BenchmarkMarkdown(b *testing.B) {
	for _, piece := range []string{"word ", "[a](", "*a_", "- ", "> a\n", "|a", "|a|\n|-|\n", "a@b.", "www.a", "&a", "[a]: b\n\n"} {
		text := strings.Repeat(piece, 64<<10/len(piece))
		b.Run(piece, func(b *testing.B) {
			for b.Loop() {
				Markdown(text)
			}
		})
	}
}
