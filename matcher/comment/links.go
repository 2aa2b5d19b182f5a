package comment

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"precedent/kb"
	"precedent/matcher/advice"
)

// cite links a thread and gives its title.
func cite(t *kb.Thread) string {
	cited := link(t.Ref.String(), threadURL(t))
	if name := title(t.Title); name != "" {
		cited += ", *" + name + "*"
	}
	return cited
}

const maxTitle = 120

// title returns a stranger's title as text that can stand between asterisks.
func title(text string) string {
	text, _ = source{}.vet(oneLine(text))
	return inline(clip(strings.TrimRight(text, ". "), maxTitle))
}

func threadURL(t *kb.Thread) string {
	if t.URL != "" {
		return t.URL
	}
	return fmt.Sprintf("https://github.com/%s/issues/%d", t.Ref.Repo, t.Ref.Number) // GitHub redirects to the right kind
}

var threadPath = regexp.MustCompile(`^/([^/]+/[^/]+)/(?:issues|pull|discussions)/(\d+)`)

// link returns a link that leaves no trace on its target. A link to a thread on
// github.com would add a backlink there; one through redirect.github.com does
// not. Enterprise Server has no such host.
func link(text, address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" {
		return inline(text)
	}
	if strings.TrimPrefix(strings.ToLower(u.Host), "www.") == "github.com" && threadPath.MatchString(u.Path) {
		u.Host = "redirect.github.com"
	}
	return "[" + escape(text) + "](" + destination.Replace(u.String()) + ")"
}

var destination = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60")

// sources links a playbook entry's best thread and its best page of
// documentation. Those of the reporter's own product are best, and another
// product's manual is no use.
func sources(hit advice.Hit) string {
	var thread, page string
	ownThread := false
	for _, address := range hit.Entry.Sources {
		u, err := url.Parse(address)
		if err != nil {
			continue
		}
		names := strings.FieldsFunc(u.Host+u.Path, func(r rune) bool { return r == '/' || r == '.' })
		of := func(product string) bool {
			return slices.ContainsFunc(names, func(n string) bool { return n == product || strings.HasPrefix(n, product+"-") })
		}
		own := of(hit.Product) || !slices.ContainsFunc(hit.Entry.Products, of)
		if m := threadPath.FindStringSubmatch(u.Path); m == nil && own && page == "" {
			page = link("the documentation", address)
		} else if m != nil && (thread == "" || own && !ownThread) {
			thread, ownThread = link(m[1]+"#"+m[2], address), own
		}
	}
	if thread+page == "" {
		return ""
	}
	return "More in " + join(" and ", thread, page) + "."
}
