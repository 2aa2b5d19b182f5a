package triage

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/kb"
	"precedent/kb/redact"
)

// The limits on one report's attachments.
const (
	maxAttachments  = 3
	maxLog          = 2 << 20 // bytes of each one, from its start
	downloadTimeout = 8 * time.Second
)

// attachments returns the logs that the reporter attached last, secrets masked.
// A report is still worth diagnosing without one that cannot be read.
func (v *visit) attachments(ctx context.Context) []string {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	var logs []string
	for _, link := range attached(v.GitHub.Host().URL(), v.thread) {
		text, err := v.download(ctx, link)
		if err != nil {
			v.log.Warn("an attachment was not read", "file", path.Base(link), "error", err)
			continue
		}
		logs = append(logs, redact.Text(text))
	}
	return logs
}

var logLink = regexp.MustCompile(`https?://[\w.:/-]+/files/\d+/[\w.%+-]+\.(?i:txt|log|gz|json|ya?ml|md)\b`)

func attached(site string, t *kb.Thread) []string {
	var links []string
	for _, post := range append([]string{t.Body}, replies(t)...) {
		for _, link := range logLink.FindAllString(post, -1) {
			if strings.HasPrefix(link, site+"/") && !strings.HasSuffix(link, ".tar.gz") && !slices.Contains(links, link) {
				links = append(links[max(0, len(links)+1-maxAttachments):], link)
			}
		}
	}
	return links
}

func (v *visit) download(ctx context.Context, link string) (string, error) {
	file, err := v.GitHub.Host().Attachment(ctx, link, maxLog)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var r io.Reader = file
	if strings.EqualFold(path.Ext(link), ".gz") {
		if r, err = gzip.NewReader(file); err != nil {
			return "", err
		}
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxLog))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // the start of a log is still a log
	}
	return string(text), err
}
