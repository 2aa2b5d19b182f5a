package matcher

import (
	"precedent/indexer/report"
	"precedent/kb/playbook"
	"precedent/kb/product"
)

// Rules are what is known of a repository's products and their problems.
type Rules struct {
	catalog *product.Catalog
	reader  *report.Reader
	book    *playbook.Book
}

// NewRules returns the built-in rules extended with a repository's own.
func NewRules(products []product.Product, noise []string, entries []playbook.Entry) (*Rules, error) {
	catalog, err := product.Builtin().Extend(products, noise)
	if err != nil {
		return nil, err
	}
	book, err := playbook.Builtin().Extend(entries)
	if err != nil {
		return nil, err
	}
	return &Rules{catalog: catalog, reader: report.NewReader(catalog), book: book}, nil
}

func builtinRules(reader *report.Reader) *Rules {
	return &Rules{catalog: product.Builtin(), reader: reader, book: playbook.Builtin()}
}
