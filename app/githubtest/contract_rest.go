package githubtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// A description is an OpenAPI document, parsed only as far as pruning needs.
type description struct {
	OpenAPI    string                                `json:"openapi"`
	Info       json.RawMessage                       `json:"info"`
	Paths      map[string]map[string]json.RawMessage `json:"paths"`
	Components map[string]map[string]json.RawMessage `json:"components"`
}

var reference = regexp.MustCompile(`"#/components/(\w+)/([^"]+)"`)

// borrow copies from whole the components that text refers to, directly or not.
func (d *description) borrow(whole *description, text []byte) {
	for _, match := range reference.FindAllSubmatch(text, -1) {
		section, name := string(match[1]), string(match[2])
		if d.Components[section] == nil {
			d.Components[section] = map[string]json.RawMessage{}
		}
		if d.Components[section][name] == nil {
			d.Components[section][name] = whole.Components[section][name]
			d.borrow(whole, whole.Components[section][name])
		}
	}
}

// loadOpenAPI loads the operations that are served. All of them would take many seconds.
func loadOpenAPI() (*openapi3.T, error) {
	var whole description
	if err := decodeOctokit("openapi/generated/api.github.com.json", &whole); err != nil {
		return nil, err
	}
	pruned := description{whole.OpenAPI, whole.Info, map[string]map[string]json.RawMessage{}, map[string]map[string]json.RawMessage{}}
	for _, r := range routes() {
		method := strings.ToLower(r.method)
		operation := whole.Paths[r.path][method]
		if operation == nil {
			return nil, fmt.Errorf("GitHub has no %s %s", r.method, r.path)
		}
		if pruned.Paths[r.path] == nil {
			pruned.Paths[r.path] = map[string]json.RawMessage{}
		}
		pruned.Paths[r.path][method] = operation
		pruned.borrow(&whole, operation)
	}
	data, err := json.Marshal(pruned)
	if err != nil {
		return nil, err
	}
	doc, err := openapi3.NewLoader().LoadFromData(data)
	if err != nil {
		return nil, err
	}
	// The description has an account be both a user and an enterprise, which none
	// is. That of the webhooks has it right.
	account := doc.Components.Schemas["installation"].Value.Properties["account"].Value
	account.AnyOf, account.AllOf = append(account.AnyOf, account.AllOf...), nil
	return doc, nil
}

// checkREST holds a request and its reply to the description.
func (k *contract) checkREST(c *call, status int, body []byte) error {
	if k == nil || c.route == nil {
		return nil
	}
	item := k.rest.Paths.Value(c.route.path)
	operation := item.GetOperation(c.route.method)
	for name := range c.req.URL.Query() {
		// GitHub puts the undocumented "after" in its own links.
		if name != "after" && operation.Parameters.GetByInAndName(openapi3.ParameterInQuery, name) == nil {
			return fmt.Errorf("there is no parameter %q", name)
		}
	}
	// Few operations list the refusals that any of them can give.
	options := &openapi3filter.Options{SkipSettingDefaults: true, IncludeResponseStatus: status < http.StatusMultipleChoices}
	options.WithCustomSchemaErrorFunc(func(e *openapi3.SchemaError) string {
		return fmt.Sprintf("%s: %s", strings.Join(e.JSONPointer(), "."), e.Reason)
	})
	c.req.Body = io.NopCloser(bytes.NewReader(c.body))
	request := &openapi3filter.RequestValidationInput{
		Request: c.req, PathParams: c.params, Options: options,
		Route: &routers.Route{Spec: k.rest, Path: c.route.path, PathItem: item, Method: c.route.method, Operation: operation},
	}
	if err := openapi3filter.ValidateRequest(c.req.Context(), request); err != nil {
		return err
	}
	return openapi3filter.ValidateResponse(c.req.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: request, Status: status, Header: c.header, Body: io.NopCloser(bytes.NewReader(body)), Options: options,
	})
}
