// Package view draws the web pages: templates, styles, charts and Markdown.
//
// Everything is embedded, and nothing needs an inline script or style, so the
// server can forbid both.
package view

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"sync"
)

//go:embed templates static
var files embed.FS

// A Frame is what surrounds a page's content.
type Frame struct {
	Title    string
	Section  string // the path of the navigation entry to mark
	Nav      bool   // the visitor may use the pages
	Login    string // empty unless signed in
	Indexing bool   // the index has yet to catch up
}

// A Template draws the page whose content is a T.
type Template[T any] struct {
	parse func() (*template.Template, error)
}

// Page returns the template in templates/NAME.html. It is parsed on first use,
// so that commands that serve nothing pay nothing.
func Page[T any](name string) Template[T] {
	return Template[T]{sync.OnceValues(func() (*template.Template, error) {
		return template.New("layout.html").Funcs(funcs).
			ParseFS(files, "templates/layout.html", "templates/parts.html", "templates/"+name+".html")
	})}
}

// Render returns the whole page, or none of it.
func (t Template[T]) Render(frame Frame, content T) ([]byte, error) {
	parsed, err := t.parse()
	if err != nil {
		return nil, fmt.Errorf("parsing a template: %w", err)
	}
	var page bytes.Buffer
	err = parsed.Execute(&page, struct {
		Frame
		Content T
	}{frame, content})
	if err != nil {
		return nil, fmt.Errorf("drawing a page: %w", err)
	}
	return page.Bytes(), nil
}

// Asset returns a file of the static directory.
func Asset(name string) ([]byte, error) {
	return files.ReadFile("static/" + name)
}

// assetVersion changes whenever an asset does, so browsers may keep them for ever.
var assetVersion = sync.OnceValues(func() (string, error) {
	sum := sha256.New()
	err := fs.WalkDir(files, "static", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := files.ReadFile(path)
		sum.Write(data)
		return err
	})
	return fmt.Sprintf("%.5x", sum.Sum(nil)), err
})
