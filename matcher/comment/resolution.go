package comment

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"precedent/indexer/cases"
	"precedent/indexer/report"
	"precedent/kb"
)

// resolution introduces a case's passage with how sure it is and whose it is.
func resolution(c *kb.Case, p passage) string {
	r := c.Resolution
	where := cmp.Or(r.URL, threadURL(c.Thread))
	if p.markdown == "" {
		return unquoted(c, where)
	}
	text := fmt.Sprintf("%s (%s):\n%s", certainty(r), attribution(c, where), p.markdown)
	if p.withheld {
		text += "\n\nLinks and downloads are left out of this quotation; the linked comment has them."
	}
	return text
}

// unquoted says what is known of a case that has no passage to quote.
func unquoted(c *kb.Case, where string) string {
	if c.Resolution.Grade != kb.Fixed {
		return "See " + link("how it ended", where) + "."
	}
	text := "It was " + link("fixed by a merged change", where) + "."
	if len(c.FixedIn) == 0 {
		text += " Which release first had the fix is not known, so try the latest if you run an older one."
	}
	return text
}

func certainty(r kb.Resolution) string {
	switch {
	case r.Corrected:
		return "What resolved it, according to the maintainers"
	case r.Grade == kb.Fixed:
		return "It was fixed by a merged change"
	case r.Grade == kb.Confirmed:
		return "What resolved it, confirmed by the reporter"
	}
	return "What was suggested there, though nobody confirmed that it worked"
}

// attribution names the author without notifying them.
func attribution(c *kb.Case, where string) string {
	r := c.Resolution
	whose := link("source", where)
	switch {
	case r.Author == "":
	case r.Grade == kb.Confirmed && strings.EqualFold(r.Author, c.Thread.Author.Login):
		whose = "in " + link("their own words", where)
	default:
		whose = "in " + link(oneLine(r.Author)+"'s words", where)
	}
	if !r.Trusted {
		whose += ", not vetted by a maintainer"
	}
	return whose
}

// fix says what the fixed releases mean for someone who runs the given version.
func fix(fixedIn []string, running string) string {
	if len(fixedIn) == 0 {
		return ""
	}
	f := cases.FixFor(fixedIn, running)
	fixed, runs := "Fixed in **"+inline(f.Version)+"**", inline(running)
	switch f.Status {
	case cases.FixOnLine:
		return fixed + "; you run " + runs + "."
	case cases.FixRunning:
		return fixed + ". You already run the fix (" + runs + "), so this may be a regression or another cause."
	case cases.FixOnOlderLine:
		return fixed + ". Your " + runs + " is newer and probably has the fix, so this may be a regression or another cause."
	case cases.FixOnNewerLine:
		return fixed + ". No fixed release is known on the line of your " + runs + "."
	case cases.FixUnknown:
	}
	const most = 4
	var releases []string
	for _, v := range fixedIn[max(len(fixedIn)-most, 0):] {
		releases = append(releases, "**"+inline(v)+"**")
	}
	return "Fixed in " + list(releases) + "."
}

// Running returns the reporter's version of the product that the case's fixed
// releases are of, or "". Versions of different products cannot be compared.
func (c Case) Running(r *report.Report) string {
	if len(c.Case.FixedIn) == 0 {
		return ""
	}
	products := []string{strings.ToLower(path.Base(c.Case.Thread.Ref.Repo))}
	if c.Earlier != nil && len(c.Earlier.Products) > 0 {
		products = append(products, c.Earlier.Products[0])
	}
	want := build(c.Case.FixedIn[0])
	for _, v := range r.Versions {
		if v.Role == report.Runs && (want != "" && build(v.Version) == want || want == "" && slices.Contains(products, v.Product)) {
			return v.Version
		}
	}
	if want != "" && strings.HasPrefix(want, products[0]) {
		return r.Running(products[0])
	}
	return ""
}

// build returns the "k3s" of v1.30.4+k3s1.
func build(version string) string {
	_, suffix, _ := strings.Cut(version, "+")
	return strings.TrimRight(suffix, "0123456789")
}
