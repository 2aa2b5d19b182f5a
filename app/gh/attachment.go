package gh

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// ErrNotAttachment is returned for an address that is not one of GitHub's
// attachments, or that redirects away from them, as to the sign-in page.
var ErrNotAttachment = errors.New("not a public attachment on GitHub")

// isAttachment reports whether u is a file that someone attached on this GitHub.
func (h *Host) isAttachment(u *url.URL) bool {
	if u.Scheme != h.web.Scheme || !strings.EqualFold(u.Host, h.web.Host) || u.User != nil || path.Clean(u.Path) != u.Path {
		return false
	}
	// The second form, /owner/name/files/id/file, is that of older attachments.
	return slices.ContainsFunc([]string{"/user-attachments/files/[0-9]*/*", "/*/*/files/[0-9]*/*"}, func(pattern string) bool {
		ok, _ := path.Match(pattern, u.Path)
		return ok
	})
}

// isStorage reports whether u is where GitHub redirects the download of an attachment.
func (h *Host) isStorage(u *url.URL) bool {
	switch {
	case u.Scheme != h.web.Scheme:
		return false
	case h.web.Host == publicHost:
		return u.Host == "objects.githubusercontent.com"
	}
	// An Enterprise Server uses a subdomain or a path, as it is configured.
	return u.Host == "media."+h.web.Host || (u.Host == h.web.Host && strings.HasPrefix(path.Clean(u.Path), "/storage/"))
}

// Attachment opens an attached file, which ends after limit bytes if it is longer.
// It sends no credentials, so it cannot read those of a private repository.
func (h *Host) Attachment(ctx context.Context, address string, limit int64) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !h.isAttachment(req.URL) {
		return nil, ErrNotAttachment
	}
	client := &http.Client{Transport: checked{}, Timeout: h.Timeout, CheckRedirect: func(req *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects || (!h.isAttachment(req.URL) && !h.isStorage(req.URL)) {
			return ErrNotAttachment
		}
		return nil
	}}
	resp, err := client.Do(req) //nolint:bodyclose // the caller closes it
	if err != nil {
		return nil, failed(err, "downloading")
	}
	return struct {
		io.Reader
		io.Closer
	}{io.LimitReader(resp.Body, limit), resp.Body}, nil
}
