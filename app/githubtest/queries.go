package githubtest

import (
	"cmp"
	"slices"
	"strings"

	"precedent/kb"
)

func (c *call) queries() object {
	return object{
		"repository": func(args arguments) (any, error) {
			r := c.repos[strings.ToLower(args.text("owner")+"/"+args.text("name"))]
			if !c.caller.sees(r) {
				return nil, unresolved("a Repository")
			}
			return c.repoFields(r), nil
		},
		"node": func(args arguments) (any, error) {
			if n := c.nodes[args.text("id")]; n != nil {
				return n.fields(c)
			}
			return nil, unresolved("a node")
		},
	}
}

func (c *call) repoFields(r *Repo) object {
	thread := func(kind kb.Kind) resolver {
		return func(args arguments) (any, error) {
			if t := r.threads[args.number("number")]; t != nil && t.data.Kind == kind {
				return t.fields(c)
			}
			return nil, unresolved("a thread with that number")
		}
	}
	visibility := "PUBLIC"
	if r.private {
		visibility = "PRIVATE"
	}
	return object{
		"__typename": "Repository", "databaseId": r.ID, "visibility": visibility,
		"issue": thread(kb.Issue), "discussion": thread(kb.Discussion),
		"issues": func(args arguments) (any, error) {
			if !c.caller.may(r, "issues=read") {
				return nil, graphError{"FORBIDDEN", notAccessible}
			}
			issues := r.list(func(t *Thread) bool { return t.data.Kind == kb.Issue })
			return connection(issues, func(t *Thread) object { return object{"number": t.data.Ref.Number} })(args)
		},
		"discussionCategories": func(args arguments) (any, error) {
			if !c.caller.may(r, "discussions=read") {
				return nil, graphError{"FORBIDDEN", notAccessible}
			}
			return connection(categories, categoryFields)(args)
		},
		"discussions": func(args arguments) (any, error) { return c.discussions(r, args) },
	}
}

func (c *call) discussions(r *Repo, args arguments) (any, error) {
	if !c.caller.may(r, "discussions=read") {
		return nil, graphError{"FORBIDDEN", notAccessible}
	}
	order := args.input("orderBy")
	list := r.list(func(t *Thread) bool { return t.isDiscussion() && !r.noDiscussions })
	if inOrder(list, order.text("field") != "CREATED_AT"); order.text("direction") != "ASC" {
		slices.Reverse(list)
	}
	return connection(list, (*Thread).discussionFields)(args)
}

// reach returns why the caller cannot read or write a thread, if so.
func (c *call) reach(t *Thread, level string) error {
	switch {
	case t.deleted, !c.caller.sees(t.repo), t.isDiscussion() && t.repo.noDiscussions:
		return unresolved("a node")
	case !c.caller.may(t.repo, t.either("issues=", "discussions=")+level):
		return graphError{"FORBIDDEN", notAccessible}
	case level == "write" && t.repo.archived:
		return graphError{"FORBIDDEN", archivedMessage}
	}
	return nil
}

func (t *Thread) fields(c *call) (object, error) {
	if t.isDiscussion() {
		return t.discussionFields(), c.reach(t, "read")
	}
	issue := object{"__typename": "Issue", "duplicateOf": nil}
	if t.duplicateOf != nil {
		issue["duplicateOf"] = object{"url": t.duplicateOf.web()}
	}
	return issue, c.reach(t, "read")
}

func (c *Comment) fields(call *call) (object, error) {
	if c.deleted {
		return nil, unresolved("a node")
	}
	return c.ownFields(), call.reach(c.thread, "read")
}

func (c *Comment) ownFields() object {
	d := &c.data
	return authorFields(d.Author).with(object{
		"__typename": c.thread.either("IssueComment", "DiscussionComment"),
		"id":         d.NodeID, "databaseId": d.GitHubID, "url": c.web(), "body": d.Body, "isAnswer": d.Answer,
		"createdAt": stamp(d.CreatedAt), "updatedAt": stamp(d.UpdatedAt),
		"replies": connection(c.thread.children(c), (*Comment).ownFields), "reactions": connection(c.reactions, reaction.fields),
	})
}

// authorFields shows a deleted account as null, and a bot without its suffix.
func authorFields(p kb.Person) object {
	fields := object{"author": nil, "authorAssociation": cmp.Or(p.Association, "NONE")}
	if p.Bot {
		fields["author"] = object{"__typename": "Bot", "login": strings.TrimSuffix(p.Login, botSuffix)}
	} else if p.Login != "" {
		fields["author"] = object{"__typename": "User", "login": p.Login}
	}
	return fields
}
