package githubtest

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"strings"
	"time"
)

// An object is JSON as GitHub sends it. The fake shares no types with the
// client, so that a mistake in one cannot hide a mistake in the other.
type object map[string]any

// with adds fields.
func (o object) with(more object) object {
	maps.Copy(o, more)
	return o
}

// fill gives one value to fields that GitHub always sends and we never read.
func (o object) fill(value any, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name] = value
	}
	return o
}

// links adds a NAME_url field under base for each name.
func (o object) links(base, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name+"_url"] = base + "/" + name
	}
	return o
}

// each renders a list, which is never null.
func each[T any](items []T, render func(T) object) []object {
	list := make([]object, len(items))
	for i, item := range items {
		list[i] = render(item)
	}
	return list
}

// orNull renders the zero value as null.
func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func stamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format(time.RFC3339)
}

// longAgo dates what no test asks the date of.
const longAgo = "2020-01-01T00:00:00Z"

// idOf gives a stable ID to what is known only by its name.
func idOf(name string) int64 { return int64(crc32.ChecksumIEEE([]byte(strings.ToLower(name)))>>1) + 1 }

const botSuffix = "[bot]"

func (s *Server) userJSON(login string, bot bool) object {
	if login == "" {
		login = "ghost"
	}
	api := s.URL + restRoot + "/users/" + strings.TrimSuffix(login, botSuffix)
	user := object{
		"login": login, "id": idOf(login), "node_id": "U_" + login, "type": "User", "site_admin": false,
		"gravatar_id": "", "url": api, "html_url": s.URL + "/" + strings.TrimSuffix(login, botSuffix),
	}
	if bot || strings.HasSuffix(login, botSuffix) {
		user["type"] = "Bot"
	}
	return user.links(api, "avatar events followers following gists organizations received_events repos starred subscriptions")
}

// account is userJSON, encoded once: accounts are most of a large listing.
func (s *Server) account(login string) json.RawMessage {
	if s.accounts[login] == nil {
		s.accounts[login], _ = json.Marshal(s.userJSON(login, false)) // only strings and numbers
	}
	return s.accounts[login]
}
