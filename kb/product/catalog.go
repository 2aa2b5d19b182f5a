package product

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
)

// A Catalog is a set of products. It never changes, and the zero Catalog is empty.
type Catalog struct {
	products []Product
	noise    []string // of no product in particular
	symptoms []string
}

//go:embed products.yaml
var builtinYAML []byte

// Builtin returns the products that Precedent knows without being told.
func Builtin() *Catalog { return builtin() }

var builtin = sync.OnceValue(func() *Catalog {
	c, err := parse(builtinYAML)
	if err != nil {
		panic("reading the built-in products: " + err.Error())
	}
	return c
})

func parse(data []byte) (*Catalog, error) {
	var file struct {
		Products []Product `yaml:"products"`
		Noise    []string  `yaml:"noise"`
		Symptoms []string  `yaml:"symptoms"`
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}
	return (&Catalog{symptoms: file.Symptoms}).Extend(file.Products, file.Noise)
}

// Extend returns a catalog that also has the given products and noise. A product
// that is already known keeps what the new description leaves out.
func (c *Catalog) Extend(products []Product, noise []string) (*Catalog, error) {
	if err := validateFragments(noise); err != nil {
		return nil, fmt.Errorf("noise: %w", err)
	}
	next := &Catalog{products: slices.Clone(c.products), noise: slices.Concat(c.noise, noise), symptoms: c.symptoms}
	for _, p := range products {
		if err := p.Validate(); err != nil {
			return nil, err
		}
		if i := next.index(p.Name); i >= 0 {
			next.products[i] = next.products[i].merged(p)
		} else {
			next.products = append(next.products, p)
		}
	}
	for _, p := range products {
		for _, name := range p.Involves {
			if next.index(name) < 0 {
				return nil, fmt.Errorf("product %q involves %q, which is not a product", p.Name, name)
			}
		}
	}
	return next, nil
}

func (c *Catalog) index(name string) int {
	return slices.IndexFunc(c.products, func(p Product) bool { return p.Name == name })
}

// Products returns every product. The caller must not change them.
func (c *Catalog) Products() []Product { return c.products }

// Lookup returns the product of that name.
func (c *Catalog) Lookup(name string) (Product, bool) {
	if i := c.index(name); i >= 0 {
		return c.products[i], true
	}
	return Product{}, false
}

// Noise returns the fragments of lines that healthy systems log too. Those of
// every product apply to every report, since one's logs turn up in another's.
func (c *Catalog) Noise() []string {
	all := slices.Clone(c.noise)
	for _, p := range c.products {
		all = append(all, p.Noise...)
	}
	return all
}

// Symptoms returns the fragments of lines that many different faults produce.
func (c *Catalog) Symptoms() []string {
	all := slices.Clone(c.symptoms)
	for _, p := range c.products {
		all = append(all, p.Symptoms...)
	}
	return all
}
