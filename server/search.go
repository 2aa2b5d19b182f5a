package server

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/indexer/search"
	"precedent/kb/redact"
	"precedent/server/auth"
	"precedent/server/view"
)

// maxAddress is what proxies and chat programs pass on. A longer query is
// answered in place, and the page's links carry the search's shorter form of it.
const maxAddress = 6000

type searchPage struct {
	search.Request

	Results *search.Results
	Problem string // why the query was refused
	Local   bool
}

var searchTemplate = view.Page[searchPage]("search")

// submitSearch takes the search box, which may hold more than an address can.
func (s *Server) submitSearch(c echo.Context, viewer auth.Viewer) error {
	if address := searchPath(typed(c, "q"), search.Best, 1); len(address) <= maxAddress {
		return c.Redirect(http.StatusSeeOther, address)
	}
	return s.showSearch(c, viewer)
}

func (s *Server) showSearch(c echo.Context, viewer auth.Viewer) error {
	request, results, err := s.search(c, viewer)
	page, status := searchPage{Request: request, Results: results, Local: viewer.Read.All}, http.StatusOK
	if refused, ok := errors.AsType[search.QueryError](err); ok {
		page.Problem, status = refused.Error(), http.StatusBadRequest
	} else if err != nil {
		return err
	}
	return render(c, status, searchTemplate, "Search", page)
}

// search runs the query in a page's or the API's parameters.
func (s *Server) search(c echo.Context, viewer auth.Viewer) (search.Request, *search.Results, error) {
	request := search.Request{Query: typed(c, "q"), Scope: viewer.Read, Sort: search.Sort(c.FormValue("sort"))}
	page, err := strconv.Atoi(cmp.Or(c.FormValue("page"), "1"))
	if err != nil || page < 1 {
		return request, nil, search.QueryError("The page must be a number from 1.")
	}
	request.Page = page
	results, err := s.Index.Search(c.Request().Context(), request)
	return request, results, err
}

// typed returns a field's text as it may be shown, stored or put in an address:
// with its secrets masked, and without the CRLF that browsers send.
func typed(c echo.Context, name string) string {
	text := strings.ReplaceAll(strings.ToValidUTF8(c.FormValue(name), "\ufffd"), "\r\n", "\n")
	return strings.TrimSpace(redact.Text(text))
}

// Rows is the height of the search box.
func (p searchPage) Rows() int {
	const most = 6
	return min(strings.Count(p.Query, "\n")+1, most)
}

// Refined returns the address of another query, in the same order.
func (p searchPage) Refined(query string) string { return searchPath(query, p.Sort, 1) }

// Sorts are the orders to choose from.
func (p searchPage) Sorts() []view.Link {
	var links []view.Link
	for _, sort := range []search.Sort{search.Best, search.Newest, search.Oldest} {
		links = append(links, view.Link{
			Text: string(sort), URL: searchPath(p.Results.Query, sort, 1), Current: sort == cmp.Or(p.Sort, search.Best),
		})
	}
	return links
}

// Pager leads to the neighbouring pages.
func (p searchPage) Pager() view.Pager {
	var pager view.Pager
	if p.Results.Page > 1 {
		pager.Previous = searchPath(p.Results.Query, p.Sort, min(p.Results.Page-1, p.Results.Pages))
	}
	if p.Results.Page < p.Results.Pages {
		pager.Next = searchPath(p.Results.Query, p.Sort, p.Results.Page+1)
	}
	return pager
}

func searchPath(query string, sort search.Sort, page int) string {
	values := url.Values{}
	if query != "" {
		values.Set("q", query)
	}
	if sort != "" && sort != search.Best {
		values.Set("sort", string(sort))
	}
	if page > 1 {
		values.Set("page", strconv.Itoa(page))
	}
	return (&url.URL{Path: "/", RawQuery: values.Encode()}).String()
}
