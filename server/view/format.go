package view

import (
	"fmt"
	"html/template"
	"net/url"
	"strconv"
	"strings"
	"time"

	"precedent/kb"
	"precedent/matcher"
)

// funcs are the functions that templates may call.
var funcs = template.FuncMap{
	"assetVersion": assetVersion,
	"casePath":     CasePath,
	"count":        count,
	"date":         func(t time.Time) string { return t.UTC().Format("2 Jan 2006") },
	"moment":       func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	"environment":  environment,
	"monthly":      monthly,
	"matchPath":    matchPath,
	"join":         strings.Join,
	"markdown":     Markdown,
	"number":       number,
	"percent":      func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
}

// CasePath returns the address of a thread's page.
func CasePath(ref kb.Ref) string {
	owner, name, _ := strings.Cut(ref.Repo, "/")
	return "/cases/" + url.PathEscape(owner) + "/" + url.PathEscape(name) + "/" + strconv.Itoa(ref.Number)
}

// matchPath returns the address of a match's page, or a playbook entry's source.
func matchPath(m matcher.Match) string {
	if ref, err := kb.ParseRef(m.Ref); err == nil {
		return CasePath(ref)
	}
	return m.URL
}

// number writes n with its thousands apart.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// count writes n and a noun that takes -s in the plural.
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}
