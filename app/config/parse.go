package config

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/kb/playbook"
	"precedent/kb/redact"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 256 << 10

// An Error is a mistake in a file.
type Error struct {
	Line    int // zero when the fault is in no one line
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// Read returns the text of a file, whichever byte-order mark it was saved with.
// Its secrets are masked, since it is stored, shown and quoted in comments.
// A file past [MaxSize] gives an [*Error].
func Read(r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), MaxSize+1))
	if err != nil {
		return "", err
	}
	if len(text) > MaxSize {
		return "", &Error{Message: fmt.Sprintf("the file is larger than %d KiB", MaxSize>>10)}
	}
	return redact.Text(string(text)), nil
}

// Parse reads a file strictly, and reports its first mistake as an [*Error].
// Empty text gives the defaults.
func Parse(text string) (*Config, error) {
	root, err := document(text)
	if err != nil {
		return nil, err
	}
	c := &Config{Mode: Comment}
	if root == nil {
		return c, nil
	}
	if (scale{}).weigh(root) > maxWeight {
		return nil, &Error{Message: "the file is too large once its aliases and the repeats in its patterns are written out"}
	}
	decoder := yaml.NewDecoder(strings.NewReader(text)) // a Node cannot be decoded strictly
	decoder.KnownFields(true)
	if err := decoder.Decode(c); err != nil {
		mistake := explain(err)
		if mistake.Line == 0 {
			mistake.Line = lineOfPattern(root, mistake.Message)
		}
		return nil, mistake
	}
	if path, err := c.check(); err != nil {
		return nil, &Error{lineOf(root, path), err.Error()}
	}
	return c, nil
}

// document returns the file's one YAML document, or nil if it has none.
func document(text string) (root *yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for documents := 0; ; documents++ {
		var next yaml.Node
		switch err := decoder.Decode(&next); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, explainSyntax(text, err)
		case next.Content[0].Tag == "!!null":
		case documents > 0:
			return nil, &Error{next.Line, "a second document begins here; the file may hold only one"}
		default:
			root = next.Content[0]
		}
	}
}

func explainSyntax(text string, err error) *Error {
	mistake := explain(err)
	// The YAML library leaves the line out when it is the first.
	if err := yaml.Unmarshal([]byte("\n"+text), new(yaml.Node)); mistake.Line == 0 && err != nil && explain(err).Line > 0 {
		mistake.Line = 1
	}
	if before, _, found := strings.Cut(text, "\u00a0"); found {
		mistake.Message += fmt.Sprintf(" (line %d has a non-breaking space, which YAML does not take for a space)", strings.Count(before, "\n")+1)
	}
	return mistake
}

// lineOfPattern returns the line of the pattern that fails with the message, or
// zero. The YAML library passes such an error on without its line.
func lineOfPattern(node *yaml.Node, message string) int {
	if err := new(playbook.Pattern).UnmarshalText([]byte(node.Value)); err != nil && err.Error() == message {
		return node.Line
	}
	for _, child := range node.Content {
		if line := lineOfPattern(child, message); line != 0 {
			return line
		}
	}
	return 0
}

// lineOf returns the line of the value at a path such as "labels.deny.2", or of
// as much of the path as is written out.
func lineOf(node *yaml.Node, path string) int {
	step, rest, _ := strings.Cut(path, ".")
	for i, child := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && strconv.Itoa(i) == step:
			return lineOf(child, rest)
		case node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == step:
			return lineOf(node.Content[i+1], rest)
		}
	}
	return node.Line
}

// explain rewords the YAML library's error, which speaks of Go types, for
// someone who knows only the file.
func explain(err error) *Error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typed, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = typed.Errors[0]
	}
	e := &Error{Message: message}
	if _, err := fmt.Sscanf(message, "line %d:", &e.Line); err == nil {
		_, e.Message, _ = strings.Cut(message, ": ")
	}
	if field, _, ok := strings.Cut(e.Message, " not found in type "); ok {
		e.Message = fmt.Sprintf("unknown key %q", strings.TrimPrefix(field, "field "))
	} else if _, goType, ok := strings.Cut(e.Message, " into "); ok && strings.HasPrefix(e.Message, "cannot unmarshal") {
		e.Message = "expected " + shape(goType)
	} else if strings.Contains(e.Message, "cannot start any token") {
		e.Message += " (indent with spaces, not tabs, and quote a value that begins with a symbol)"
	}
	return e
}

func shape(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list, such as [a, b]"
	case goType == "int":
		return "a whole number"
	case goType == "bool":
		return "true or false"
	case goType == "string", goType == "config.Mode", goType == "playbook.Pattern":
		return "a single value (quote it if it has brackets or a colon)"
	}
	return "keys and values"
}
