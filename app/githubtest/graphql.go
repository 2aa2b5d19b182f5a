package githubtest

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// In GraphQL an object's field may also be a resolver, which runs only if asked for.
type resolver = func(arguments) (any, error)

// A node is what a node ID names.
type node interface {
	fields(*call) (object, error)
}

// arguments are those of a field, or the fields of an input.
type arguments map[string]any

func (a arguments) text(name string) string {
	s, _ := a[name].(string)
	return s
}

func (a arguments) number(name string) int {
	if n, literal := a[name].(int64); literal {
		return int(n)
	}
	n, _ := a[name].(float64)
	return int(n)
}

func (a arguments) input(name string) arguments {
	fields, _ := a[name].(map[string]any)
	return fields
}

// A graphError is a failure that GitHub reports with status 200.
type graphError struct{ kind, message string }

func (e graphError) Error() string { return e.message }

func (e graphError) json() object { return object{"type": e.kind, "message": e.message} }

func (e graphError) reply() reply { return ok(object{"data": nil, "errors": []object{e.json()}}) }

func unresolved(what string) error { return graphError{"NOT_FOUND", "Could not resolve to " + what} }

// interfaces lists the types that have each interface which queries name.
var interfaces = map[string][]string{"Reactable": {"IssueComment", "DiscussionComment"}}

func (c *call) graphQL() reply {
	if c.caller.kind == asNobody || c.caller.kind == asApp {
		return refuse(http.StatusUnauthorized, "This endpoint requires you to be authenticated.")
	}
	var request struct {
		Query     string
		Variables map[string]any
	}
	if c.req.Method != http.MethodPost || !c.decode(&request) {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	result, err := c.execute(request.Query, request.Variables)
	if err != nil {
		c.t.Errorf("GraphQL: %v, in %s", err, request.Query)
		return graphError{"INVALID", err.Error()}.reply()
	}
	return ok(result)
}

// execute answers each of an operation's fields, with null and an error if it is refused.
func (c *call) execute(query string, variables map[string]any) (object, error) {
	doc, err := c.contract.parseQuery(query, variables)
	if err != nil {
		return nil, err
	}
	root := c.queries()
	if doc.Operations[0].Operation == ast.Mutation {
		root = c.mutations()
	}
	data := object{}
	var refusals []object
	for _, selection := range doc.Operations[0].SelectionSet {
		field := object{}
		err := execution{c.contract, doc, variables}.collect(field, root, ast.SelectionSet{selection})
		refusal, refused := errors.AsType[graphError](err)
		if err != nil && !refused {
			return nil, err
		}
		for alias, value := range field {
			if data[alias] = value; refused {
				data[alias], refusals = nil, append(refusals, refusal.json())
			}
		}
	}
	if refusals != nil {
		return object{"data": data, "errors": refusals}, nil
	}
	return object{"data": data}, nil
}

type execution struct {
	contract  *contract
	doc       *ast.QueryDocument
	variables map[string]any
}

// collect copies the selected fields.
func (e execution) collect(into, from object, selections ast.SelectionSet) error {
	for _, selection := range selections {
		var err error
		switch s := selection.(type) {
		case *ast.Field:
			into[s.Alias], err = e.field(from, s)
		case *ast.InlineFragment:
			err = e.fragment(into, from, s.TypeCondition, s.SelectionSet)
		case *ast.FragmentSpread:
			f := e.doc.Fragments.ForName(s.Name)
			if f == nil {
				return fmt.Errorf("there is no fragment %s", s.Name)
			}
			err = e.fragment(into, from, f.TypeCondition, f.SelectionSet)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e execution) fragment(into, from object, on string, selections ast.SelectionSet) error {
	if name, _ := from["__typename"].(string); name != on && !slices.Contains(interfaces[on], name) {
		return nil
	}
	return e.collect(into, from, selections)
}

func (e execution) field(from object, f *ast.Field) (value any, err error) {
	value, served := from[f.Name]
	if !served {
		return nil, fmt.Errorf("the fake GitHub does not serve the field %s", f.Name)
	}
	if resolve, lazy := value.(resolver); lazy {
		args := arguments{}
		for _, a := range f.Arguments {
			if args[a.Name], err = a.Value.Value(e.variables); err != nil {
				return nil, err
			}
		}
		if value, err = resolve(args); err != nil {
			return nil, err
		}
	}
	if err := e.contract.checkField(f, value); err != nil {
		return nil, err
	}
	return e.narrow(value, f.SelectionSet)
}

// narrow returns what is selected of a value.
func (e execution) narrow(value any, selections ast.SelectionSet) (any, error) {
	switch v := value.(type) {
	case object:
		out := object{}
		return out, e.collect(out, v, selections)
	case []object:
		list := make([]object, len(v))
		for i, item := range v {
			list[i] = object{}
			if err := e.collect(list[i], item, selections); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return value, nil
}

// connection pages through items.
func connection[T any](items []T, render func(T) object) resolver {
	return func(args arguments) (any, error) {
		size := args.number("first")
		if size < 1 || size > maxPerPage {
			return nil, errors.New("a connection needs `first`, from 1 to 100")
		}
		start := min(decodeCursor(args.text("after")), len(items))
		end := min(start+size, len(items))
		return object{
			"nodes": each(items[start:end], render), "totalCount": len(items),
			"pageInfo": object{"hasNextPage": end < len(items), "endCursor": encodeCursor(end)},
		}, nil
	}
}
