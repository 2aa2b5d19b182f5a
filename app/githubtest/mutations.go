package githubtest

import "fmt"

func (c *call) mutations() object {
	return object{
		"addDiscussionComment":      mutation(c.addDiscussionComment),
		"updateDiscussionComment":   mutation(c.updateDiscussionComment),
		"deleteDiscussionComment":   mutation(c.deleteDiscussionComment),
		"addReaction":               mutation(c.addReaction),
		"addLabelsToLabelable":      mutation(c.relabel((*Thread).addLabel)),
		"removeLabelsFromLabelable": mutation(c.relabel(func(t *Thread, login string, l *label) { t.removeLabel(login, l) })),
	}
}

// mutation makes a resolver of a change, which may add fields to its payload.
func mutation(change func(input arguments, payload object) error) resolver {
	return func(args arguments) (any, error) {
		payload := object{"clientMutationId": nil}
		return payload, change(args.input("input"), payload)
	}
}

func (c *call) writableThread(id string) (*Thread, error) {
	t, found := c.nodes[id].(*Thread)
	if !found {
		return nil, unresolved("a node")
	}
	return t, c.reach(t, "write")
}

func (c *call) writableComment(id string) (*Comment, error) {
	comment, found := c.nodes[id].(*Comment)
	if !found || comment.deleted {
		return nil, unresolved("a node")
	}
	return comment, c.reach(comment.thread, "write")
}

func (c *call) addDiscussionComment(input arguments, payload object) error {
	t, err := c.writableThread(input.text("discussionId"))
	switch problem := bodyProblem(input.text("body")); {
	case err != nil:
		return err
	case !t.isDiscussion():
		return unresolved("a Discussion")
	case t.data.Locked:
		return graphError{"UNPROCESSABLE", "Discussion is locked"}
	case problem != "":
		return graphError{"UNPROCESSABLE", problem}
	}
	payload["comment"] = t.comment(c.caller.login, input.text("body"), nil).ownFields()
	return nil
}

func (c *call) updateDiscussionComment(input arguments, _ object) error {
	comment, err := c.writableComment(input.text("commentId"))
	if err != nil {
		return err
	}
	if problem := bodyProblem(input.text("body")); problem != "" {
		return graphError{"UNPROCESSABLE", problem}
	}
	comment.edit(c.caller.login, input.text("body"))
	return nil
}

func (c *call) deleteDiscussionComment(input arguments, _ object) error {
	comment, err := c.writableComment(input.text("id"))
	if err == nil {
		comment.delete(c.caller.login)
	}
	return err
}

func (c *call) addReaction(input arguments, _ object) error {
	comment, err := c.writableComment(input.text("subjectId"))
	if err == nil {
		comment.react(reaction{c.caller.login, Reaction(input.text("content"))})
	}
	return err
}

func (c *call) relabel(change func(t *Thread, login string, l *label)) func(arguments, object) error {
	return func(input arguments, _ object) error {
		t, err := c.writableThread(input.text("labelableId"))
		if err != nil {
			return err
		}
		ids, _ := input["labelIds"].([]any)
		for _, id := range ids {
			l, found := c.nodes[fmt.Sprint(id)].(*label)
			if !found || t.repo.label(l.name) != l {
				return unresolved("a Label")
			}
			change(t, c.caller.login, l)
		}
		return nil
	}
}
