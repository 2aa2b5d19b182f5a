package report

import (
	"cmp"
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
	versions *semver.Constraints // nil allows any
}

func knownProducts(catalog *product.Catalog) []known {
	var all []known
	for _, p := range catalog.Products() {
		versions, _ := p.Version.Constraint() // the catalog has validated it
		all = append(all, known{p, versions})
	}
	return all
}

func (k *known) allows(n number) bool {
	return k.versions == nil || k.versions.Check(semver.New(n.major, n.minor, n.patch, "", ""))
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

// What speaks for a report being about a product.
const (
	mentionVotes = 1 // each of its first few mentions
	mostMentions = 3
	homeVotes    = 4
	versionVotes = 5
)

// about returns the products that a report is about, likeliest first, followed
// by those that they involve.
func (r *Reader) about(home *known, title line, lines []line, versions []Version) []string {
	votes := map[*known]int{}
	for l := range withTitle(&title, lines) {
		if l.entry.Logged {
			continue
		}
		for m := range r.names.All(l.lower) {
			if !m.Value.Component {
				votes[m.Value] = min(votes[m.Value]+mentionVotes, mostMentions)
			}
		}
	}
	if home != nil {
		votes[home] += homeVotes
	}
	for i := range r.products {
		p := &r.products[i]
		if !p.Component && slices.ContainsFunc(versions, func(v Version) bool { return v.Product == p.Name && v.Role == Runs }) {
			votes[p] += versionVotes
		}
	}
	return likeliest(votes)
}

func likeliest(votes map[*known]int) []string {
	var ranked []*known
	most := 0
	for _, n := range votes {
		most = max(most, n)
	}
	for p, n := range votes {
		// A passing mention, as in "it works on rke2", counts only where nothing says more.
		if n >= min(most, homeVotes) || n == mostMentions && len(p.Involves) > 1 {
			ranked = append(ranked, p)
		}
	}
	slices.SortFunc(ranked, func(a, b *known) int {
		// A product that runs another is the nearer to the reporter.
		return cmp.Or(cmp.Compare(len(b.Involves), len(a.Involves)), cmp.Compare(votes[b], votes[a]), strings.Compare(a.Name, b.Name))
	})
	var names []string
	for _, p := range ranked {
		names = appendNew(names, p.Name)
	}
	for _, p := range ranked {
		for _, name := range p.Involves {
			names = appendNew(names, name)
		}
	}
	return names
}
