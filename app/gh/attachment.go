package gh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Reasons why an attachment is not read.
var (
	ErrNotAttachment = errors.New("not on one of GitHub's attachment hosts")
	ErrTooLarge      = errors.New("larger than the limit")
)

// IsAttachment reports whether address is a file that someone attached on this GitHub.
func (h *Host) IsAttachment(address string) bool {
	u, err := url.Parse(address)
	return err == nil && h.isAttachment(u)
}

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

// Attachment downloads an attached file of at most limit bytes. It sends no
// credentials, so that of a private repository fails with [ErrNotFound].
func (h *Host) Attachment(ctx context.Context, address string, limit int64) ([]byte, error) {
	data, err := h.download(ctx, address, limit)
	return data, failed(err, "downloading an attachment")
}

func (h *Host) download(ctx context.Context, address string, limit int64) ([]byte, error) {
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
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	tooLarge := fmt.Errorf("%w of %d bytes", ErrTooLarge, limit)
	if resp.ContentLength > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}
