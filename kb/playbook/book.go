package playbook

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
)

// A Book is a set of entries. It never changes, and the zero Book is empty.
type Book struct {
	entries []Entry
}

//go:embed entries/*.yaml hazards.yaml familiar.yaml
var files embed.FS

// Builtin returns the problems that Precedent knows without being told.
func Builtin() *Book { return builtin() }

var builtin = sync.OnceValue(func() *Book {
	book, err := new(Book).Extend(load[Entry]("entries/*.yaml"))
	if err != nil {
		panic("reading the built-in playbook: " + err.Error())
	}
	return book
})

// load joins the lists in the embedded files. The tests read them all, so a
// fault cannot reach a user.
func load[T any](pattern string) []T {
	var all []T
	names, _ := fs.Glob(files, pattern) // fails only on a malformed pattern
	for _, name := range names {
		data, _ := files.ReadFile(name) // it was just listed
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		var list []T
		if err := decoder.Decode(&list); err != nil {
			panic("reading " + name + ": " + err.Error())
		}
		all = append(all, list...)
	}
	return all
}

// Extend returns a book that also has the given entries. They come first, and
// one with the id of an existing entry replaces it.
func (b *Book) Extend(entries []Entry) (*Book, error) {
	next := new(Book)
	ids := make(map[string]bool)
	for _, e := range entries {
		if err := e.Validate(); err != nil {
			return nil, err
		}
		if ids[e.ID] {
			return nil, fmt.Errorf("two playbook entries have the id %q", e.ID)
		}
		ids[e.ID], next.entries = true, append(next.entries, e)
	}
	for _, e := range b.entries {
		if !ids[e.ID] {
			ids[e.ID], next.entries = true, append(next.entries, e)
		}
	}
	for _, e := range entries {
		if i := slices.IndexFunc(e.ConfusableWith, func(id string) bool { return !ids[id] }); i >= 0 {
			return nil, fmt.Errorf("playbook entry %q is confusable with %q, which is not an entry", e.ID, e.ConfusableWith[i])
		}
	}
	return next, nil
}

// Entries returns every entry. The caller must not change them.
func (b *Book) Entries() []Entry { return b.entries }
