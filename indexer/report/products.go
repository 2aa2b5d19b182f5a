package report

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"precedent/indexer/report/phrase"
	"precedent/kb/product"
)

// A known product is one of the catalog, or the one that a repository is named after.
type known struct {
	product.Product
	versions *semver.Constraints // nil unless listed
}

func knownProducts(catalog *product.Catalog) []known {
	var all []known
	for _, p := range catalog.Products() {
		versions, _ := p.Version.Constraint() // the catalog has validated it
		all = append(all, known{p, versions})
	}
	return all
}

// listed reports whether the product is one of the catalog.
func (k *known) listed() bool { return k.versions != nil }

func (k *known) allows(n number) bool {
	return !k.listed() || k.versions.Check(semver.New(n.major, n.minor, n.patch, "", ""))
}

// home returns the product whose tracker a repository is, or nil when the
// repository is unknown. One that the catalog lacks goes by the repository's name.
func (r *Reader) home(repo string) *known {
	if repo == "" {
		return nil
	}
	name := phrase.Lower(path.Base(repo))
	for m := range r.names.All(name) {
		if !m.Value.Component || m.End-m.Start == len(name) {
			return m.Value
		}
	}
	return &known{Product: product.Product{Name: name}}
}

// manyMentions is how often a report must name a product to be about it, when
// neither its tracker nor its versions say so.
const manyMentions = 3

// about returns the products that a report is about, likeliest first, followed
// by those that they involve.
func (r *Reader) about(home *known, title line, lines []line, versions []Version) []string {
	mentions := r.mentions(title, lines)
	var found []*known
	for i := range r.products {
		p := &r.products[i]
		runs := slices.ContainsFunc(versions, func(v Version) bool { return v.Product == p.Name && v.Role == Runs })
		wrapsHome := home != nil && !home.Component && p.runs(home)
		if !p.Component && runs || mentions[p] >= manyMentions && (wrapsHome || home == nil) {
			found = append(found, p)
		}
	}
	if home == nil && len(found) == 0 {
		found = slices.Collect(maps.Keys(mentions))
	}
	// A report of a sibling product, filed in the wrong tracker, is not about this one.
	if home != nil && (len(found) == 0 || !home.listed() || home.Component || slices.ContainsFunc(found, home.runs)) {
		found = append(found, home)
	}
	slices.SortFunc(found, func(a, b *known) int {
		// A product that runs another is the nearer to the reporter.
		return cmp.Or(cmp.Compare(b.nearness(), a.nearness()), cmp.Compare(mentions[b], mentions[a]), strings.Compare(a.Name, b.Name))
	})
	var names []string
	for _, p := range found {
		names = appendNew(names, p.Name)
	}
	for _, p := range found {
		for _, name := range p.Involves {
			names = appendNew(names, name)
		}
	}
	return names
}

func (k *known) runs(other *known) bool { return slices.Contains(k.Involves, other.Name) }

func (k *known) nearness() int {
	if !k.listed() || k.Component { // only ever the tracker's own
		return math.MaxInt
	}
	return len(k.Involves)
}

// mentions counts how often the reporter names each product that is no component.
func (r *Reader) mentions(title line, lines []line) map[*known]int {
	counts := map[*known]int{}
	for l := range withTitle(&title, lines) {
		if l.entry.Logged {
			continue
		}
		for m := range r.names.All(l.lower) {
			if !m.Value.Component {
				counts[m.Value]++
			}
		}
	}
	return counts
}
