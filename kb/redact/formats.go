package redact

import (
	"encoding/base64"
	"strings"
)

// A format is a secret that its issuer made recognisable by a prefix.
type format struct {
	prefix string
	length int      // the least that follows the prefix
	chars  *charset // what follows the prefix
	kind   kind
}

var (
	capitalsAndDigits = newCharset("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
	lowersAndDigits   = newCharset("abcdefghijklmnopqrstuvwxyz0123456789")
	pathChars         = newCharset(alphanumerics + "_-./")
)

var formats = []format{
	{"ghp_", 20, wordChars, token}, // GitHub
	{"gho_", 20, wordChars, token},
	{"ghu_", 20, wordChars, token},
	{"ghs_", 20, dottedChars, token},
	{"ghr_", 20, wordChars, token},
	{"github_pat_", 20, wordChars, token},
	{"glpat-", 20, dottedChars, token}, // GitLab
	{"glrt-", 20, dottedChars, token},
	{"gldt-", 20, dottedChars, token},
	{"glptt-", 20, dottedChars, token},
	{"glsa_", 32, wordChars, token},            // Grafana
	{"AKIA", 16, capitalsAndDigits, accessKey}, // AWS
	{"ASIA", 16, capitalsAndDigits, accessKey},
	{"AIza", 35, wordChars, accessKey}, // Google
	{"GOCSPX-", 24, wordChars, credential},
	{"ya29.", 30, dottedChars, token},
	{"xoxb-", 20, wordChars, token}, // Slack
	{"xoxp-", 20, wordChars, token},
	{"xoxa-", 20, wordChars, token},
	{"xapp-", 20, wordChars, token},
	{"hooks.slack.com/services/", 40, pathChars, credential},
	{"sk_live_", 20, wordChars, accessKey}, // Stripe
	{"rk_live_", 20, wordChars, accessKey},
	{"sk-", 40, wordChars, accessKey},    // OpenAI, Anthropic
	{"SG.", 60, dottedChars, accessKey},  // SendGrid
	{"hf_", 34, wordChars, token},        // Hugging Face
	{"npm_", 36, wordChars, token},       // npm
	{"pypi-AgE", 50, wordChars, token},   // PyPI
	{"dckr_pat_", 20, wordChars, token},  // Docker Hub
	{"dop_v1_", 60, wordChars, token},    // DigitalOcean
	{"tskey-", 16, wordChars, accessKey}, // Tailscale
	{"hvs.", 24, wordChars, token},       // Vault
	{"sha256~", 40, wordChars, token},    // OpenShift
	{"SWMTKN-1-", 50, wordChars, token},  // Docker Swarm
	{"AGE-SECRET-KEY-1", 50, capitalsAndDigits, privateKey},
}

// formatsByStart lists the formats by the first byte of their prefix.
var formatsByStart = func() (table [256][]format) {
	for _, f := range formats {
		table[f.prefix[0]] = append(table[f.prefix[0]], f)
	}
	return table
}()

// format masks a secret that starts with the word and needs no context.
func (s *scanner) format(start, end int) bool {
	const shortest = 16 // no shorter word is a secret, unless punctuation continues it
	if next := s.at(end); end-start < shortest && next != '.' && next != '~' {
		return false
	}
	// GitHub signs the addresses of images and downloads, for minutes.
	if before := s.text[:start]; strings.HasSuffix(before, "?jwt=") || strings.HasSuffix(before, "Credential=") {
		return false
	}
	return s.prefixed(start) || s.jwt(start, end) || s.bootstrapToken(start, end) ||
		s.encodedPrivateKey(start) || s.rancherToken(start, end)
}

func (s *scanner) prefixed(start int) bool {
	for _, f := range formatsByStart[s.text[start]] {
		if !s.has(start, f.prefix) {
			continue
		}
		body := start + len(f.prefix)
		sample := strings.TrimRight(s.ahead(body, maxSample), ".")
		sample = sample[:f.chars.skip(sample, 0)]
		if len(sample) >= f.length && shapeOf(sample).mixed() && !placeholder(sample) {
			s.add(start, body+len(strings.TrimRight(s.text[body:f.chars.skip(s.text, body)], ".")), f.kind)
			return true
		}
	}
	return false
}

// jwt masks a JSON Web Token: two encoded JSON objects and a signature.
func (s *scanner) jwt(start, end int) bool {
	const object = "eyJ" // {" in base64
	if !s.has(start, object) || !s.has(end, "."+object) {
		return false
	}
	end = wordChars.skip(s.text, end+1)
	if s.at(end) == '.' && wordChars[s.at(end+1)] {
		end = wordChars.skip(s.text, end+1)
	}
	s.add(start, end, token)
	return true
}

// bootstrapToken masks Kubernetes' [a-z0-9]{6}.[a-z0-9]{16}. Host names and
// the names of events have that shape too, but not the same mix of characters.
func (s *scanner) bootstrapToken(start, dot int) bool {
	const idLength, secretLength = 6, 16
	if dot-start != idLength || s.at(dot) != '.' || s.at(start-1) == '.' || s.at(start-1) == '/' {
		return false
	}
	end := wordChars.skip(s.text, dot+1)
	id, secret := s.text[start:dot], s.text[dot+1:end]
	if len(secret) != secretLength || !lowersAndDigits.spans(id) || !lowersAndDigits.spans(secret) {
		return false
	}
	isEvent := strings.Trim(secret, "0123456789abcdef") == "" && !shapeOf(id).mixed()
	continues := s.at(end) == '(' || s.at(end) == '.' && wordChars[s.at(end+1)]
	if isEvent || continues || shapeOf(id+secret).changes < 3 || placeholder(secret) {
		return false
	}
	s.add(start, end, clusterToken)
	return true
}

// joinToken masks K10<CA hash>::<user>:<password>, also when the reporter has
// shortened the hash, which is the part that is not secret.
func (s *scanner) joinToken(start, colons int) {
	hash := s.text[start:colons]
	from := colons + len("::")
	user := wordChars.skip(s.text, from)
	named := s.at(user) == ':' && s.at(user+1) != ':'
	isJoin := strings.HasPrefix(hash, "K10") || s.has(from, "server:") || s.has(from, "node:")
	if !isJoin || !named && !strings.HasPrefix(hash, "K10") {
		return
	}
	if named {
		from = user + 1
	}
	if v := s.bareValue(from); v.text != "" && !placeholder(v.text) && v.text[0] != ':' {
		s.addValue(v, clusterToken) // on its own too, so that its copies are found
		s.add(start, s.covered, clusterToken)
	}
}

// blottedJoinToken masks a join token whose hash ends in no word, as in
// K10ab...::server:<password>. It starts from the word after the colons.
func (s *scanner) blottedJoinToken(user int) bool {
	colons := user - len("::")
	if s.at(colons) != ':' || s.at(colons+1) != ':' || wordChars[s.at(colons-1)] {
		return false
	}
	before, start := s.behind(colons, maxSample), colons
	if n := strings.LastIndex(before, "K10"); n >= 0 && !strings.ContainsAny(before[n:], " \t:") {
		start -= len(before) - n
	}
	s.joinToken(start, colons)
	return s.covered > user
}

// rancherToken masks token-abcde:<54 characters>, and a kubeconfig's form of it.
func (s *scanner) rancherToken(start, colon int) bool {
	const length = 54
	if s.at(colon) != ':' || !s.has(start, "kubeconfig-u") {
		return false
	}
	end := lowersAndDigits.skip(s.text, colon+1)
	if end-colon-1 != length {
		return false
	}
	s.add(start, end, token)
	return true
}

// encodedPrivateKey masks a PEM private key in base64, as in a kubeconfig.
// Certificates start the same way, and are public.
func (s *scanner) encodedPrivateKey(start int) bool {
	const begin, headerLength = "LS0tLS1CRUdJTi", 44
	if !s.has(start, begin) {
		return false
	}
	header, _ := base64.StdEncoding.DecodeString(s.ahead(start, headerLength)) // what decodes is enough
	if !strings.Contains(string(header), "PRIVATE") {
		return false
	}
	s.add(start, s.base64Lines(start), privateKey)
	return true
}

var keyLineBreaks = newCharset(" \t\r\n>")

// base64Lines returns the end of base64 data that may be wrapped over lines,
// real or escaped.
func (s *scanner) base64Lines(i int) int {
	const minLine = 20
	end := base64Chars.skip(s.text, i)
	for {
		next := keyLineBreaks.skip(s.text, end)
		for s.has(next, `\n`) || s.has(next, `\r`) {
			next = keyLineBreaks.skip(s.text, next+2)
		}
		stop := base64Chars.skip(s.text, next)
		padded := stop > next && s.at(stop-1) == '=' && !wordChars[s.at(stop)]
		if stop-next < minLine && !padded {
			return end
		}
		end = stop
	}
}

// privateKeys masks the bodies of PEM private keys, whole or cut short.
func (s *scanner) privateKeys() {
	const rule = "-----"
	for i := 0; ; {
		n := strings.Index(s.text[i:], rule+"BEGIN ")
		if n < 0 {
			return
		}
		i += n + len(rule)
		label, _, ok := strings.Cut(s.ahead(i, maxSample), rule)
		if !ok || !strings.Contains(label, "PRIVATE KEY") {
			continue
		}
		i += len(label) + len(rule)
		end := s.base64Lines(i)
		if n := strings.Index(s.text[i:], rule); n >= 0 && s.has(i+n, rule+"END ") {
			end = i + n
		}
		body := strings.Trim(s.text[i:end], " \t\r\n")
		if hasKeyMaterial(body) {
			start := spaces.skip(s.text, i)
			s.add(start, start+len(body), privateKey)
		}
	}
}

// hasKeyMaterial tells a key's body from the "..." that replaced it.
func hasKeyMaterial(body string) bool {
	const minRun = 16
	for i := 0; i < len(body); i++ {
		end := base64Chars.skip(body, i)
		if end-i >= minRun && shapeOf(body[i:end]).mixed() {
			return true
		}
		i = end
	}
	return false
}
