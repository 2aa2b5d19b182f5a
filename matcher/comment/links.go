package comment

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"precedent/kb"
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

// sources links a playbook entry's best thread, from the home repository if it
// has one, and its best page of documentation.
func sources(addresses []string, home string) string {
	var threads, pages []string
	for _, address := range addresses {
		u, err := url.Parse(address)
		if err != nil {
			continue
		}
		m := threadPath.FindStringSubmatch(u.Path)
		switch {
		case m == nil:
			pages = append(pages, link("the documentation", address))
		case strings.EqualFold(m[1], home):
			threads = append(threads, link(m[1]+"#"+m[2], address))
			home = "" // only the first is moved up
			threads[0] = threads[len(threads)-1]
		default:
			threads = append(threads, link(m[1]+"#"+m[2], address))
		}
	}
	best := slices.Concat(threads[:min(len(threads), 1)], pages[:min(len(pages), 1)])
	if len(best) == 0 {
		return ""
	}
	return "More in " + list(best) + "."
}
