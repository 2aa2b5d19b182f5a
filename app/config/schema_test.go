package config

import (
	"bytes"
	"encoding"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

const schemaFile = "../../docs/precedent.schema.json"

var update = flag.Bool("update", false, "write "+schemaFile+" from the Go types")

type schema struct {
	Schema     string             `json:"$schema,omitempty"`
	Title      string             `json:"title,omitempty"`
	Ref        string             `json:"$ref,omitempty"`
	Type       string             `json:"type,omitempty"`
	Enum       []Mode             `json:"enum,omitempty"`
	Items      *schema            `json:"items,omitempty"`
	Properties map[string]*schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
	Additional any                `json:"additionalProperties,omitempty"` // false or a *schema
	Defs       map[string]*schema `json:"$defs,omitempty"`
}

// describe returns the schema of a type, adding its structs to the definitions.
func (root *schema) describe(t reflect.Type) *schema {
	switch {
	case t == reflect.TypeFor[Mode]():
		return &schema{Enum: modes}
	case t.Kind() == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return &schema{Type: "string"}
	case t.Kind() == reflect.Bool:
		return &schema{Type: "boolean"}
	case t.Kind() == reflect.Int:
		return &schema{Type: "integer"}
	case t.Kind() == reflect.Slice:
		return &schema{Type: "array", Items: root.describe(t.Elem())}
	case t.Kind() == reflect.Map:
		return &schema{Type: "object", Additional: root.describe(t.Elem())}
	}
	if root.Defs[t.Name()] == nil {
		root.Defs[t.Name()] = &schema{Type: "object", Properties: map[string]*schema{}, Additional: false}
		root.addFields(root.Defs[t.Name()], t)
	}
	return &schema{Ref: "#/$defs/" + t.Name()}
}

func (root *schema) addFields(object *schema, t reflect.Type) {
	for field := range t.Fields() {
		switch name, options, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case !field.IsExported():
		case options == "inline":
			root.addFields(object, field.Type)
		default:
			object.Properties[name] = root.describe(field.Type)
			if options != "omitempty" {
				object.Required = append(object.Required, name)
			}
		}
	}
}

func TestSchemaFollowsTheTypes(t *testing.T) {
	root := &schema{Schema: "https://json-schema.org/draft/2020-12/schema", Title: Path, Defs: map[string]*schema{}}
	root.Ref = root.describe(reflect.TypeFor[Config]()).Ref
	want, err := json.MarshalIndent(root, "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(schemaFile, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if have, err := os.ReadFile(schemaFile); !bytes.Equal(have, want) {
		t.Errorf("%s is out of date (%v): run go test ./app/config -update", schemaFile, err)
	}
}

func TestSchemaAgreesWithParse(t *testing.T) {
	compiled, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	example, err := os.ReadFile("../../examples/precedent.yml")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{
		string(example), "noise: [all is well]", "mode: loud", "colour: red", "labels: {deny: bug}", "products: [{aliases: [a]}]", "playbook: [{id: a}]",
	} {
		var value any
		if err := yaml.Unmarshal([]byte(file), &value); err != nil {
			t.Fatal(err)
		}
		_, parseErr := Parse(file)
		if schemaErr := compiled.Validate(value); (schemaErr == nil) != (parseErr == nil) {
			t.Errorf("%.40q: the schema says %v, and Parse %v", file, schemaErr, parseErr)
		}
	}
}
