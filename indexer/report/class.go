package report

import (
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/phrase"
)

const (
	// specificWords is how many telling words make a link of a chain specific.
	specificWords = 2
	// symptomWords is how many more it takes beside a known symptom, whose own
	// subject, such as a unit or an image, varies.
	symptomWords = 3
)

// classify says how much an error can tell. A chain is specific when any of its
// links is, so that neither a vague head nor a vague cause hides the other.
func (r *Reader) classify(signature string, level logline.Level) Class {
	if level < logline.Fatal && r.noise.In(signature) {
		return Noise
	}
	masked := []byte(signature)
	symptomatic := false
	for m := range r.symptoms.All(signature) {
		symptomatic = true
		for i := m.Start; i < m.End; i++ {
			if masked[i] != ':' && masked[i] != ' ' {
				masked[i] = symptomMark
			}
		}
	}
	most, total := 0, 0
	for link := range strings.SplitSeq(string(masked), logline.Link) {
		n := tellingWords(link, level)
		most, total = max(most, n), total+n
	}
	switch {
	case symptomatic && most < specificWords, total == 0:
		return Symptom
	case level == logline.Fatal:
		return Fatal
	}
	return Specific
}

// endsInSymptom reports whether the last link of a chain is no more than a symptom.
func (r *Reader) endsInSymptom(signature string) bool {
	i := strings.LastIndex(signature, logline.Link)
	return i >= 0 && r.classify(signature[i+len(logline.Link):], logline.Error) == Symptom
}

// symptomMark overwrites a symptom's words. No signature contains it.
const symptomMark = '#'

// transport begins the links that only say where a request went.
var transport = []string{"get http", "post http", "put http", "patch http", "delete http", "head http", "https ", "dial ", "read tcp", "write tcp", "read udp"}

// requestWords is the most that a method, an address and an endpoint come to. A longer link says more.
const requestWords = 9

// tellingWords counts what a link says of the cause. The endpoint of a request
// counts only when the program stopped on it, and a systemd unit's name never.
func tellingWords(link string, level logline.Level) int {
	isUnit := strings.HasSuffix(link, " service") && phrase.Count(link) <= symptomWords+1
	isRequest := phrase.HasAnyPrefix(link, transport...) && phrase.Count(link) <= requestWords
	if isUnit || isRequest && (level < logline.Fatal || strings.Contains(link, " api")) {
		return 0
	}
	n := 0
	for word := range phrase.Words(link) {
		if isTelling(word) {
			n++
		}
	}
	if strings.IndexByte(link, symptomMark) >= 0 {
		return max(0, n-symptomWords)
	}
	return n
}

// plumbing are the words that any error may have.
var plumbing = phrase.Of(`error, errors, err, failed, fail, fails, failure, fatal, panic, unable, cannot, can, could, couldn, occurred, warning,
	rpc, code, desc, unknown, unavailable, deadlineexceeded, transport, connection, connect, dialing, while, dial, tcp, read, write, eof,
	get, list, watch, request, response, retrying, retry, waiting, wait, timeout, timed, out, exit, exited, status, reason, message, state,
	service, server, agent, node, nodes, pod, pods, container, true, false, unhandled, see, details, log, logs, will, bug, issue,
	post, put, http, https, net, v1, healthz, readyz, livez, last, refused, port`)

func isTelling(word string) bool {
	return len(word) > 1 && !phrase.IsDigit(word[0]) && !glue.Is(word) && !plumbing.Is(word)
}
