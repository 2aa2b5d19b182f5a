package view

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func FuzzMarkdown(f *testing.F) {
	f.Add("# a\n<details><summary>b</summary>\n\n![c](https://example.com) [d](javascript:e) <sub onclick=f>\n```\n<script>")
	f.Fuzz(func(t *testing.T, text string) {
		page := string(Markdown(text))
		root, err := html.Parse(strings.NewReader(page))
		if err != nil {
			t.Fatal(err)
		}
		for n := range root.Descendants() {
			active := n.Type == html.ElementNode && (n.Data == "script" || n.Data == "style" || n.Data == "form")
			for _, a := range n.Attr {
				active = active || a.Key == "src" || strings.HasPrefix(a.Key, "on") || a.Key == "href" && strings.HasPrefix(strings.ToLower(a.Val), "javascript:")
			}
			if active {
				t.Fatalf("<%s> can act in %s", n.Data, page)
			}
		}
	})
}
