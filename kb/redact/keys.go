package redact

import "strings"

// A key is a name under which secrets are kept.
type key struct {
	kind kind
	// vague is set when the name is as often given other things, as "secret" is
	// given the name of one. Then only a value that looks random is masked.
	vague bool
	// scheme is set for Bearer and its like, which a space joins to their value.
	scheme bool
}

// keyEndings are the last words of keys, in lower case and without separators.
// The first that fits counts.
var keyEndings = []struct {
	ending string
	key    key
}{
	{"k3stoken", key{kind: clusterToken}},
	{"rke2token", key{kind: clusterToken}},
	{"agenttoken", key{kind: clusterToken}},
	{"nodetoken", key{kind: clusterToken}},
	{"clustertoken", key{kind: clusterToken}},
	{"clustersecret", key{kind: clusterToken}},
	{"token", key{kind: token}},
	{"bearer", key{kind: token, scheme: true}},
	{"password", key{kind: password}},
	{"passwd", key{kind: password, vague: true}},
	{"passphrase", key{kind: password}},
	{"pwd", key{kind: password, vague: true}},
	{"pass", key{kind: password, vague: true}},
	{"clientsecret", key{kind: credential}},
	{"webhooksecret", key{kind: credential}},
	{"secret", key{kind: credential, vague: true}},
	{"psk", key{kind: credential, vague: true}},
	{"auth", key{kind: credential, vague: true}},
	{"authorization", key{kind: credential, vague: true}},
	{"credential", key{kind: credential, vague: true}},
	{"accesskey", key{kind: accessKey}},
	{"accesskeyid", key{kind: accessKey}},
	{"secretkey", key{kind: accessKey}},
	{"apikey", key{kind: accessKey}},
	{"authkey", key{kind: accessKey}},
	{"joinkey", key{kind: accessKey}},
	{"accountkey", key{kind: accessKey, vague: true}},
	{"licensekey", key{kind: accessKey, vague: true}},
	{"encryptionkey", key{kind: privateKey, vague: true}},
	{"certificatekey", key{kind: privateKey, vague: true}},
	{"presharedkey", key{kind: privateKey, vague: true}},
	{"privatekey", key{kind: privateKey, vague: true}},
	{"keydata", key{kind: privateKey}},
}

// keyTails marks the last two letters of the endings, to dismiss most words at once.
var keyTails = func() (tails [32][32]bool) {
	for _, e := range keyEndings {
		tails[e.ending[len(e.ending)-2]%32][e.ending[len(e.ending)-1]%32] = true
	}
	return tails
}()

// keyOf recognises token, K3S_TOKEN, --etcd-s3-secret-key, clientSecret and so on.
func (s *scanner) keyOf(word string) (key, bool) {
	if s.vSphere && word == "username" {
		return key{kind: credential}, true
	}
	n := len(word)
	if n < 3 || !keyTails[word[n-2]%32][word[n-1]%32] { // %32 folds case
		return key{}, false
	}
	if word == "PASS" || strings.HasSuffix(word, "PWD") && !isVariable(word) { // a test's result, a shell's directory
		return key{}, false
	}
	for _, e := range keyEndings {
		if endsIn(word, e.ending) {
			k := e.key
			// DB_PASS and JWT_SECRET leave no doubt, but DISABLE_AUTH does.
			k.vague = k.vague && (!isVariable(word) || e.ending == "auth")
			return k, true
		}
	}
	return key{}, false
}

// endsIn is [strings.HasSuffix] that ignores the word's case and separators.
func endsIn(word, ending string) bool {
	const lowerCase = 0x20 // digits have this bit already
	i := len(word) - 1
	for j := len(ending) - 1; j >= 0; i, j = i-1, j-1 {
		if i > 0 && (word[i] == '_' || word[i] == '-') {
			i--
		}
		if i < 0 || word[i]|lowerCase != ending[j] {
			return false
		}
	}
	return true
}

// isVariable reports whether a word is spelled like SOME_VARIABLE.
func isVariable(word string) bool {
	return strings.Contains(word, "_") && variableChars.spans(word)
}

var variableChars = newCharset("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
