package githubtest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
)

const (
	defaultPerPage = 30
	maxPerPage     = 100
	// maxIssueDepth is how far page numbers reach into a list of issues.
	maxIssueDepth = 1000
	// maxCommentDepth is where the list of a repository's comments silently ends.
	maxCommentDepth = 30_000
)

func encodeCursor(offset int) string {
	return base64.StdEncoding.EncodeToString([]byte("cursor:" + strconv.Itoa(offset)))
}

func decodeCursor(cursor string) int {
	text, _ := base64.StdEncoding.DecodeString(cursor)
	offset, _ := strconv.Atoi(strings.TrimPrefix(string(text), "cursor:"))
	return max(offset, 0)
}

// window returns where the requested page starts, and its size.
func (c *call) window() (start, size int) {
	size, _ = strconv.Atoi(c.query("per_page"))
	if size <= 0 {
		size = defaultPerPage
	}
	size = min(size, maxPerPage)
	if cursor := cmp.Or(c.query("after"), c.query("cursor")); cursor != "" {
		return decodeCursor(cursor), size
	}
	number, _ := strconv.Atoi(c.query("page"))
	return (max(number, 1) - 1) * size, size
}

// page renders the requested page, and links to the next one by its number.
func page[T any](c *call, items []T, render func(T) object) []object {
	return pageBy(c, "page", items, render)
}

// pageBy is like page, where param is "page" or the name of a cursor.
func pageBy[T any](c *call, param string, items []T, render func(T) object) []object {
	start, size := c.window()
	end := min(start+size, len(items))
	if end < len(items) {
		query, address := c.req.URL.Query(), c.URL+c.req.URL.Path
		query.Set(param, encodeCursor(end))
		if param == "page" {
			query.Set(param, strconv.Itoa(end/size+1))
		}
		if c.repo != nil {
			address = c.byID(c.repo) + c.rest
		}
		c.header.Set("Link", fmt.Sprintf(`<%s?%s>; rel="next"`, address, query.Encode()))
	}
	return each(items[min(start, end):end], render)
}

func tooDeep() reply {
	return refuse(http.StatusUnprocessableEntity, "Pagination with the page parameter is not supported for large datasets")
}

// dated is what lists are sorted by.
type dated interface {
	dates() (created, updated time.Time, id int64)
}

// inOrder sorts oldest first, by the time of the last update or else of creation.
func inOrder[T dated](items []T, byUpdate bool) []T {
	slices.SortFunc(items, func(a, b T) int {
		aCreated, aUpdated, aID := a.dates()
		bCreated, bUpdated, bID := b.dates()
		if byUpdate {
			return cmp.Or(aUpdated.Compare(bUpdated), cmp.Compare(aID, bID))
		}
		return cmp.Or(aCreated.Compare(bCreated), cmp.Compare(aID, bID))
	})
	return items
}

// arrange applies "since", "sort" and "direction" to items that are in order of update.
func arrange[T dated](c *call, items []T, defaultDirection string) []T {
	since, _ := time.Parse(time.RFC3339, c.query("since"))
	items = items[sort.Search(len(items), func(i int) bool {
		_, updated, _ := items[i].dates()
		return !updated.Before(since)
	}):]
	if c.query("sort") != "updated" {
		items = inOrder(slices.Clone(items), false)
	}
	if cmp.Or(c.query("direction"), defaultDirection) == "desc" {
		items = slices.Clone(items)
		slices.Reverse(items)
	}
	return items
}
