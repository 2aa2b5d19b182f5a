package githubtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
)

func loadSchema() (*ast.Schema, error) {
	text, err := readOctokit("graphql-schema/schema.graphql")
	if err != nil {
		return nil, err
	}
	return gqlparser.LoadSchema(&ast.Source{Name: "schema.graphql", Input: string(text)})
}

// parseQuery parses a document of one operation, and holds it and its variables to the schema.
func (k *contract) parseQuery(query string, variables map[string]any) (*ast.QueryDocument, error) {
	doc, err := parser.ParseQuery(&ast.Source{Input: query})
	if err != nil {
		return nil, err
	}
	if len(doc.Operations) != 1 {
		return nil, errors.New("there must be one operation")
	}
	if k == nil {
		return doc, nil
	}
	if problems := validator.ValidateWithRules(k.graphQL, doc, nil); len(problems) > 0 {
		return nil, problems
	}
	_, err = validator.VariableValues(k.graphQL, doc.Operations[0], variables)
	return doc, err
}

// checkField holds the value of a field to its type.
func (k *contract) checkField(f *ast.Field, value any) error {
	if k == nil || k.fits(f.Definition.Type, value) {
		return nil
	}
	return fmt.Errorf("%s is of type %s, and cannot be %v", f.Name, f.Definition.Type, value)
}

func (k *contract) fits(t *ast.Type, value any) bool {
	if _, isList := value.([]object); isList != (t.Elem != nil) {
		return value == nil && !t.NonNull
	}
	definition := k.graphQL.Types[t.Name()]
	switch v := value.(type) {
	case nil:
		return !t.NonNull
	case object, []object:
		return definition.IsCompositeType()
	case bool:
		return t.Name() == "Boolean"
	case int, int64:
		return t.Name() == "Int"
	case string:
		return definition.EnumValues.ForName(v) != nil || slices.Contains([]string{"String", "ID", "URI", "DateTime"}, t.Name())
	}
	return false
}
