package comment

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"precedent/kb"
	"precedent/kb/playbook"
)

// A source is where a passage was written. Anyone can open an issue, answer it
// from a second account and confirm the answer, so unless a maintainer stands
// behind the passage it must lead nowhere outside its repository and fetch nothing.
type source struct {
	thread  *kb.Thread // may be nil
	home    string     // the repository where the passage will be repeated
	trusted bool
}

const (
	linkLeftOut    = "[link left out]"
	commandLeftOut = "[command left out]"
)

// fetchesCode matches, in lower case, commands that download something to run or
// install, or that run what they are fed. The system's own package manager is
// not among them.
var fetchesCode = regexp.MustCompile(strings.Join([]string{
	`\|\s*(?:sudo\s+(?:-\S+\s+)*)?(?:\w+=(?:"[^"]*"|'[^']*'|\S*)\s+)*(?:\S*/)?(?:env\s+)?(?:(?:ba|z|da|k|a)?sh|python[\d.]*|perl|ruby|node|php|iex|pwsh|powershell)\b`,
	"(?:[$<]\\(|`)\\s*(?:curl|wget)\\b",
	`\bcurl\s(?:.*\s)?(?:-[a-z]*o\b|--output|--remote-name|>)`,
	`\bwget\s+(?:[-$]|\S+[./:]\S)`,
	`\b(?:aria2c|iwr|irm|invoke-webrequest|invoke-restmethod|invoke-expression|npx|uvx|bunx|certutil|add-apt-repository)\s+\S`,
	`\b(?:pip[\dx]?|npm|pnpm|yarn|gem|cargo|krew|snap)\s+(?:install|add|i|run|dlx)\s+\S`,
	`\bgo\s+(?:install|run|get)\s+(?:-\S+\s+)*[\w-]+\.[\w.-]+/`,
	`\b(?:docker|podman|nerdctl)\s+(?:run|pull)\s+(?:-|\S+[/:])|\bctr\s.*\brun\s|\bkubectl\s.*--image[= ]|\bkubectl\s+set\s+image\s`,
	`\bgit\s+clone\s|\bhelm\s+(?:repo\s+add|plugin\s+install)\s|\bbrew\s+(?:tap\s|install\s+\S+/)`,
	`/dev/tcp/|\b(?:nc|ncat)\s.*-[ec]\s|\beval\s+["$]|\bpowershell\S*\s.*-e(?:nc)?\w*\s`,
}, "|"))

// address matches a URL, and a host's name where it is not part of a path.
var address = regexp.MustCompile(`(?i)(?:^|[^\w./-]|[^/\w]//|\.\.)((?:[a-z][a-z0-9+]*://\S+|(?:[\pL\d-]+\.)+[\pL\d]+(?::\d+)?(?:/\S*)?))|[a-z]{3,5}://\S+`)

// vet returns a line without what its source may not pass on, and whether there
// was any.
func (s source) vet(line string) (string, bool) {
	if s.trusted {
		return line, false
	}
	sentences := strings.Split(line, ". ")
	for i, sentence := range sentences {
		if fetchesCode.MatchString(strings.ToLower(sentence)) {
			sentences[i] = commandLeftOut
		}
	}
	words := strings.Split(strings.Join(sentences, ". "), " ")
	for i, word := range words {
		if strings.ContainsAny(strings.TrimRight(word, closing), ".:") {
			words[i] = s.withoutLinks(word)
		}
	}
	vetted := strings.Join(words, " ")
	return vetted, vetted != line
}

// closing is the punctuation that may follow an address.
const closing = `.,;:!?)]>'"`

func (s source) withoutLinks(word string) string {
	var out strings.Builder
	done := 0
	for _, m := range address.FindAllStringSubmatchIndex(word, -1) {
		start := max(m[0], m[2]) // after what the pattern needed before a host
		if found := strings.TrimRight(word[start:m[1]], closing); s.outside(found) {
			out.WriteString(word[done:start] + linkLeftOut)
			done = start + len(found)
		}
	}
	return out.String() + word[done:]
}

// vetLine vets a line of prose span by span, and then as a whole, since a
// command or an address can be split among them.
func (s source) vetLine(spans []span) ([]span, bool) {
	withheld := false
	for i, part := range spans {
		text, changed := s.vet(part.text)
		if !part.code {
			text = s.qualify(text)
		}
		spans[i].text, withheld = text, withheld || changed
	}
	if len(spans) == 1 {
		return spans, withheld
	}
	if text, changed := s.vet(literal(spans)); changed {
		return []span{{text: text}}, true
	}
	return spans, withheld
}

// vetCode vets the commands of a code block, each with its continuation lines.
func (s source) vetCode(lines []string) (vetted []string, withheld bool) {
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && (strings.HasSuffix(lines[n-1], `\`) || strings.HasSuffix(strings.TrimSpace(lines[n-1]), "|") && fetches(lines[n-1])) {
			n++
		}
		if text, changed := s.vet(strings.ReplaceAll(strings.Join(lines[:n], "\n"), "\\\n", "")); changed {
			vetted, withheld = append(vetted, strings.Split(text, "\n")...), true
		} else {
			vetted = append(vetted, lines[:n]...)
		}
		lines = lines[n:]
	}
	return vetted, withheld
}

func fetches(line string) bool {
	return strings.Contains(line, "curl") || strings.Contains(line, "base64")
}

// outside reports whether an address leads to the Internet, beyond the threads
// of the source's repository.
func (s source) outside(found string) bool {
	explicit := strings.Contains(found, "://")
	if !explicit {
		found = "//" + found
	}
	u, err := url.Parse(found)
	if err != nil || strings.Count(found, "://") > 1 {
		return !placeholderHost.MatchString(found)
	}
	host := strings.ToLower(u.Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsGlobalUnicast() && !ip.IsPrivate() && (explicit || strings.Trim(u.Path, "/0123456789") != "")
	}
	if !public(host) {
		return explicit && strings.IndexAny(host, "0123456789") == 0 // an IP address in another notation
	}
	if explicit || strings.HasPrefix(host, "www.") {
		return !s.ownThread(u)
	}
	return !playbook.Familiar(host, u.Path) && (u.Path != "" || slices.Contains(webSuffixes, host[strings.LastIndexByte(host, '.')+1:]))
}

// placeholderHost matches https://<server>:6443 and https://${HOST}/path.
var placeholderHost = regexp.MustCompile(`^\w+://(?:<[\w -]+>?|\$?\{\w+\}?|[\w-]+)(?::[\w<>${}]+)?(?:/[\w/.-]*)?$`)

// webSuffixes are those that make a bare name a site. Most others are also the
// endings of files and settings: install.sh, metadata.name.
var webSuffixes = []string{"com", "net", "org", "io", "dev", "app", "co", "me", "ly", "xyz", "top", "site", "online", "ru", "cn", "de", "uk"}

// public reports whether anyone could own the host.
func public(host string) bool {
	host = strings.TrimSuffix(host, ".")
	domain, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil || slices.Contains([]string{"example.com", "example.net", "example.org"}, domain) {
		return false
	}
	suffix, icann := publicsuffix.PublicSuffix(host)
	return icann || strings.Contains(suffix, ".") || !isASCII(host)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}

func (s source) ownThread(u *url.URL) bool {
	if s.thread == nil || strings.Contains(u.Path, "..") {
		return false
	}
	own, err := url.Parse(threadURL(s.thread))
	m := threadPath.FindStringSubmatch(u.Path)
	return err == nil && m != nil && strings.EqualFold(u.Host, own.Host) && strings.EqualFold(m[1], s.thread.Ref.Repo)
}

var bareNumber = regexp.MustCompile(`(^|[\s(])(#\d+)`)

// qualify makes #12 mean the same thread in another repository.
func (s source) qualify(text string) string {
	if s.thread == nil || s.home == "" || strings.EqualFold(s.home, s.thread.Ref.Repo) {
		return text
	}
	return bareNumber.ReplaceAllString(text, "${1}"+s.thread.Ref.Repo+"${2}")
}
