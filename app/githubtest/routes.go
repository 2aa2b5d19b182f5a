package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// A route is one REST operation. Its path is spelled as in GitHub's OpenAPI description.
type route struct {
	method, path string
	needs        string // a permission, such as "issues=write", or else the kind of credential
	handle       func(*call) reply
}

const (
	repoPath  = "/repos/{owner}/{repo}"
	issuePath = repoPath + "/issues/{issue_number}"
)

// routes returns what is served. The first that matches wins.
func routes() []route {
	return []route{
		{"GET", "/app", asApp, (*call).getApp},
		{"GET", "/app/hook/config", asApp, (*call).getHookConfig},
		{"GET", "/app/hook/deliveries", asApp, (*call).listDeliveries},
		{"POST", "/app/hook/deliveries/{delivery_id}/attempts", asApp, (*call).redeliver},
		{"GET", "/app/installations", asApp, (*call).listInstallations},
		{"GET", "/app/installations/{installation_id}", asApp, (*call).getInstallation},
		{"POST", "/app/installations/{installation_id}/access_tokens", asApp, (*call).mintToken},
		{"POST", "/app-manifests/{code}/conversions", asNobody, (*call).convertManifest},
		{"GET", "/installation/repositories", asInstallation, (*call).listInstalledRepos},
		{"GET", "/user", asPerson, (*call).getUser},
		{"GET", "/user/installations", asUser, (*call).listUserInstallations},
		{"GET", "/user/installations/{installation_id}/repositories", asUser, (*call).listUserRepos},
		{"GET", repoPath, "metadata=read", (*call).getRepo},
		{"GET", repoPath + "/collaborators/{username}/permission", "metadata=read", (*call).getRole},
		{"GET", repoPath + "/contents/{path}", "contents=read", (*call).getContents},
		{"GET", repoPath + "/releases", "contents=read", (*call).listReleases},
		{"GET", repoPath + "/releases/tags/{tag}", "contents=read", (*call).getRelease},
		{"GET", repoPath + "/labels", "issues=read", (*call).listLabels},
		{"GET", repoPath + "/pulls", "pull_requests=read", (*call).listPulls},
		{"GET", repoPath + "/pulls/{pull_number}", "pull_requests=read", (*call).getPull},
		{"GET", repoPath + "/issues", "issues=read", (*call).listIssues},
		{"GET", repoPath + "/issues/comments", "issues=read", (*call).listRepoComments},
		{"PATCH", repoPath + "/issues/comments/{comment_id}", "issues=write", (*call).editComment},
		{"DELETE", repoPath + "/issues/comments/{comment_id}", "issues=write", (*call).deleteComment},
		{"GET", issuePath, "issues=read", (*call).getIssue},
		{"GET", issuePath + "/comments", "issues=read", (*call).listComments},
		{"POST", issuePath + "/comments", "issues=write", (*call).createComment},
		{"GET", issuePath + "/timeline", "issues=read", (*call).listTimeline},
		{"POST", issuePath + "/labels", "issues=write", (*call).addLabels},
		{"DELETE", issuePath + "/labels/{name}", "issues=write", (*call).removeLabel},
	}
}

// match returns the parameters in path, if it is the route's.
func (r route) match(path string) (map[string]string, bool) {
	want, got := strings.Split(r.path, "/"), strings.Split(path, "/")
	if strings.HasSuffix(r.path, "{path}") {
		got = strings.SplitN(path, "/", len(want))
	}
	if len(want) != len(got) {
		return nil, false
	}
	params := map[string]string{}
	for i, segment := range want {
		if name, ok := strings.CutPrefix(segment, "{"); ok {
			params[strings.TrimSuffix(name, "}")], _ = url.PathUnescape(got[i])
		} else if segment != got[i] {
			return nil, false
		}
	}
	return params, true
}

// A call is one request to the API, with what has been learnt about it.
type call struct {
	*Server

	req    *http.Request
	body   []byte
	header http.Header // of the reply

	route  *route
	params map[string]string
	caller *credential
	repo   *Repo
	thread *Thread
	rest   string // the path after the repository's
}

// A reply is a status and what is sent as JSON.
type reply struct {
	status int
	body   any
}

func ok(body any) reply { return reply{http.StatusOK, body} }

func refuse(status int, message string) reply {
	return reply{status, object{"message": message, "documentation_url": "https://docs.github.com/rest", "status": strconv.Itoa(status)}}
}

func notFound() reply { return refuse(http.StatusNotFound, "Not Found") }

func (c *call) answer(fault Fault) reply {
	defer c.lock()()
	switch fault {
	case ServerError:
		return reply{status: http.StatusBadGateway}
	case Hidden:
		return notFound()
	case Forbidden:
		return refuse(http.StatusForbidden, "The organization has an IP allow list enabled")
	case ExpiredToken:
		c.expire(c.token())
	}
	if r, refused := c.authenticate(); refused {
		return r
	}
	if r, refused := c.charge(fault); refused {
		return r
	}
	if c.req.URL.Path == graphQLPath {
		return c.graphQL()
	}
	if !c.find() {
		return notFound()
	}
	for _, check := range []func() (reply, bool){c.checkCredential, c.findRepo, c.findThread} {
		if r, refused := check(); refused {
			return r
		}
	}
	return c.route.handle(c)
}

// find finds the route. GitHub's redirects and links name repositories by ID.
func (c *call) find() bool {
	path := strings.TrimPrefix(c.req.URL.EscapedPath(), restRoot)
	if after, byID := strings.CutPrefix(path, "/repositories/"); byID {
		id, _, _ := strings.Cut(after, "/")
		repo := c.repoByID(id)
		if repo == nil {
			return false
		}
		path = "/repos/" + repo.name + after[len(id):]
	}
	for _, r := range routes() {
		if params, found := r.match(path); found && r.method == c.req.Method {
			c.route, c.params = &r, params
			c.rest = strings.TrimPrefix(path, "/repos/"+params["owner"]+"/"+params["repo"])
			return true
		}
	}
	c.t.Errorf("the fake GitHub does not serve %s %s", c.req.Method, c.req.URL)
	return false
}

func (c *call) findRepo() (reply, bool) {
	if !strings.HasPrefix(c.route.path, repoPath) {
		return reply{}, false
	}
	name, write := c.params["owner"]+"/"+c.params["repo"], c.req.Method != http.MethodGet
	c.repo = c.repos[strings.ToLower(name)]
	switch {
	case !c.caller.sees(c.repo):
		return notFound(), true
	case !strings.EqualFold(c.repo.name, name) && write:
		return c.redirect(http.StatusTemporaryRedirect, c.repo, c.rest), true
	case !strings.EqualFold(c.repo.name, name):
		return c.redirect(http.StatusMovedPermanently, c.repo, c.rest), true
	case !c.caller.may(c.repo, c.route.needs):
		c.header.Set("X-Accepted-GitHub-Permissions", c.route.needs)
		return refuse(http.StatusForbidden, notAccessible), true
	case write && c.repo.archived:
		return refuse(http.StatusForbidden, archivedMessage), true
	}
	return reply{}, false
}

func (c *call) findThread() (reply, bool) {
	if !strings.HasPrefix(c.route.path, issuePath) {
		return reply{}, false
	}
	number := int(c.number("issue_number"))
	if moved := c.repo.moved[number]; moved != nil {
		if !c.caller.sees(moved.repo) {
			return notFound(), true
		}
		rest := strings.Replace(c.rest, strconv.Itoa(number), strconv.Itoa(moved.data.Ref.Number), 1)
		return c.redirect(http.StatusMovedPermanently, moved.repo, rest), true
	}
	c.thread = c.repo.threads[number]
	switch t := c.thread; {
	case t == nil, t.isDiscussion():
		return notFound(), true
	case t.deleted:
		return refuse(http.StatusGone, "This issue was deleted"), true
	case c.repo.noIssues && !t.isPull():
		return refuse(http.StatusGone, "Issues are disabled for this repo"), true
	}
	return reply{}, false
}

func (c *call) redirect(status int, repo *Repo, rest string) reply {
	to := url.URL{RawQuery: c.req.URL.RawQuery}
	c.header.Set("Location", c.byID(repo)+rest+to.String())
	return refuse(status, "Moved Permanently")
}

func (s *Server) byID(repo *Repo) string {
	return fmt.Sprintf("%s%s/repositories/%d", s.URL, restRoot, repo.ID)
}

// number returns a parameter of the path, or zero if it is no number.
func (c *call) number(name string) int64 {
	n, _ := strconv.ParseInt(c.params[name], 10, 64)
	return n
}

func (c *call) query(name string) string { return c.req.URL.Query().Get(name) }

func (c *call) decode(into any) bool { return json.Unmarshal(c.body, into) == nil }
