package githubtest

import (
	"slices"
	"strings"
)

// A Reaction is an emoji, by its name in GraphQL.
type Reaction string

// Some of the reactions.
const (
	ThumbsUp   Reaction = "THUMBS_UP"
	ThumbsDown Reaction = "THUMBS_DOWN"
	Heart      Reaction = "HEART"
)

type reaction struct {
	login   string
	content Reaction
}

// React adds a reaction. GitHub sends no webhook for it, and changes no date.
func (c *Comment) React(login string, content Reaction) {
	defer c.thread.lock()()
	c.react(reaction{login, content})
}

func (c *Comment) react(r reaction) {
	if !slices.Contains(c.reactions, r) {
		c.reactions = append(c.reactions, r)
	}
}

// Reacted reports whether someone gave the comment that reaction.
func (c *Comment) Reacted(login string, content Reaction) bool {
	defer c.thread.lock()()
	return slices.Contains(c.reactions, reaction{login, content})
}

func reactionsJSON(api string, reactions []reaction) object {
	counts := map[Reaction]int{}
	for _, r := range reactions {
		counts[r.content]++
	}
	return object{
		"url": api + "/reactions", "total_count": len(reactions), "+1": counts[ThumbsUp], "-1": counts[ThumbsDown], "heart": counts[Heart],
	}.fill(0, "confused eyes hooray laugh rocket")
}

func (r reaction) fields() object {
	user := any(object{"__typename": "User", "login": r.login})
	if r.login == "" || strings.HasSuffix(r.login, botSuffix) {
		user = nil
	}
	return object{"__typename": "Reaction", "content": string(r.content), "user": user}
}
