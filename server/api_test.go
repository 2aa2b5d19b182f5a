package server

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/legacy"
)

func TestTheAPIKeepsToItsDescription(t *testing.T) {
	s := localSite(t)
	v := s.stranger().with("Content-Type", "application/json")
	description := must(openapi3.NewLoader().LoadFromData([]byte(v.get("/api/v1/openapi.yaml").text)))(t)
	description.Servers[0].URL = s.url + description.Servers[0].URL
	router := must(legacy.NewRouter(description))(t) // which validates the description

	described := strings.NewReplacer("/api/v1", "", ":owner", "{owner}", ":name", "{name}", ":number", "{number}")
	for _, route := range s.routes().Routes() {
		if strings.HasPrefix(route.Path, "/api/") && !strings.HasSuffix(route.Path, ".yaml") {
			if item := description.Paths.Value(described.Replace(route.Path)); item == nil || item.GetOperation(route.Method) == nil {
				t.Errorf("%s %s is not described", route.Method, route.Path)
			}
		}
	}

	report := string(must(json.Marshal(trial{Title: "No backups", Body: leaseReport, Repo: "example/ferry"}))(t))
	for _, call := range []struct {
		path, body string
		status     int
		text       string
	}{
		{"/search", "", 200, `"total":`},
		{"/search?sort=oldest&q=lease+label:bug", "", 200, `"match":true`},
		{"/search?q=" + url.QueryEscape(leaseReport), "", 200, "example/ferry#3"},
		{"/search?q=zebra", "", 200, `"hits":[]`},
		{"/search?page=9", "", 200, `"hits":[]`},
		{"/search?page=0", "", 400, "page"},
		{"/search?sort=sideways", "", 400, "newest"},
		{"/cases/example/ferry/3", "", 200, `"fixed_in":["v0.4.2"]`},
		{"/cases/EXAMPLE/ferry/5", "", 200, `"canonical":{"ref":"example/ferry#3"`},
		{"/cases/example/ferry/4", "", 200, `"kind":"pull"`},
		{"/cases/example/ferry/2", "", 200, `"kind":"none"`},
		{"/cases/example/ferry/99", "", 404, ""},
		{"/diagnose", report, 200, `"ref":"example/ferry#3"`},
		{"/diagnose", "\ufeff" + `{"title": "Hello"}` + "\r\n", 200, `"labels":[]`},
		{"/diagnose", `{"issue": "https://github.com/example/ferry/issues/12"}`, 200, `"number":12`},
		{"/diagnose", `{"issue": "example/ferry#99"}`, 404, "paste"},
		{"/diagnose", `{"issue": "example/ferry#3", "body": "both"}`, 400, "nothing else"},
		{"/diagnose", `{"text": "a"}`, 400, "unknown field"},
		{"/diagnose", `{"title": "a"} {"title": "b"}`, 400, "one report"},
		{"/diagnose", `{}`, 400, "title or body"},
	} {
		method := http.MethodGet
		if call.body != "" {
			method = http.MethodPost
		}
		r := v.send(method, "/api/v1"+call.path, call.body).expect(call.status, call.text)
		route, parameters, err := router.FindRoute(r.Request)
		check(t, err)
		input := &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r.Request, PathParams: parameters, Route: route},
			Status:                 r.StatusCode, Header: r.Header,
		}
		if err := openapi3filter.ValidateResponse(t.Context(), input.SetBodyBytes([]byte(r.text))); err != nil {
			t.Errorf("%s %s: %.500v", call.path, call.body, err)
		}
	}
}
