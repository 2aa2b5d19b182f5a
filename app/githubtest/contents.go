package githubtest

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"maps"
	"path"
	"slices"
	"strings"
)

// maxInlineBytes is the size above which GitHub leaves a file's content out.
const maxInlineBytes = 1 << 20

// Push commits a file to the default branch.
func (r *Repo) Push(name, content string) {
	defer r.s.lock()()
	change := "added"
	if _, exists := r.files[name]; exists {
		change = "modified"
	}
	r.files[name] = content
	r.pushed(change, name)
}

// PushRemoval deletes a file from the default branch.
func (r *Repo) PushRemoval(name string) {
	defer r.s.lock()()
	delete(r.files, name)
	r.pushed("removed", name)
}

func (r *Repo) pushed(change, name string) {
	at, author := r.s.tick(), object{"name": r.owner(), "email": nil}
	commit := object{
		"id": sha(at.String()), "tree_id": sha(name), "distinct": true, "message": "Change " + name,
		"timestamp": stamp(at), "url": r.web() + "/commits", "author": author, "committer": author,
	}.fill([]string{}, "added modified removed").with(object{change: []string{name}})
	r.emit("push", "", r.owner(), object{
		"ref": "refs/heads/" + defaultBranch, "before": sha(""), "after": commit["id"], "base_ref": nil,
		"commits": []object{commit}, "head_commit": commit, "pusher": author, "compare": r.web() + "/compare",
	}.fill(false, "created deleted forced"))
}

func sha(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:20])
}

func (r *Repo) entryJSON(name string) object {
	content, isFile := r.files[name]
	entry := object{
		"type": "dir", "name": path.Base(name), "path": name, "sha": sha(content), "size": len(content),
		"url": r.api() + "/contents", "_links": object{"self": r.api() + "/contents", "git": nil, "html": nil},
	}.fill(nil, "git_url html_url download_url")
	if isFile {
		entry["type"] = "file"
	}
	return entry
}

func (c *call) getContents() reply {
	name := strings.Trim(c.params["path"], "/")
	if content, isFile := c.repo.files[name]; isFile {
		if len(content) > maxInlineBytes {
			return ok(c.repo.entryJSON(name).with(object{"encoding": "none", "content": ""}))
		}
		return ok(c.repo.entryJSON(name).with(object{"encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(content)) + "\n"}))
	}
	var entries []string
	for _, file := range slices.Sorted(maps.Keys(c.repo.files)) {
		if below, inside := strings.CutPrefix(file, name+"/"); inside {
			child, _, _ := strings.Cut(below, "/")
			entries = append(entries, name+"/"+child)
		}
	}
	if len(entries) == 0 {
		return notFound()
	}
	return ok(each(slices.Compact(entries), c.repo.entryJSON))
}
