package advice

import (
	"slices"
	"strings"

	"precedent/indexer/report"
	"precedent/kb/product"
)

// A Request is something that a report lacks.
type Request struct {
	What    string // a noun phrase, in Markdown
	Command string // prints it; may be empty
	Why     string // sentences, in Markdown; may be empty
}

// maxRequests keeps a question from becoming a form to fill in.
const maxRequests = 3

// Missing returns what to ask of a problem report that lacks its version or any
// telling evidence. The hits are those of [Match].
func Missing(catalog *product.Catalog, r *report.Report, hits []Hit) []Request {
	if r.Kind != report.Problem || len(r.Products) == 0 {
		return nil
	}
	p, known := catalog.Lookup(r.Products[0])
	if !known {
		return nil // the tracker is some other project's, and we cannot say what it needs
	}
	var requests []Request
	if p.Ask.Version != "" && r.Running(p.Name) == "" {
		requests = append(requests, Request{What: "The " + p.Name + " version", Command: p.Ask.Version})
	}
	requests = append(requests, missingEvidence(p, r, hits)...)
	return requests[:min(len(requests), maxRequests)]
}

func missingEvidence(p product.Product, r *report.Report, hits []Hit) []Request {
	if len(hits) > 0 && !hits[0].Symptom {
		return nil
	}
	text := read(r)
	if text.says(attachments) {
		return nil
	}
	if len(hits) > 0 && (hits[0].rank == 0 || !telling(r)) {
		var requests []Request
		for _, q := range hits[0].Wording().Ask {
			if !text.has(q.Unless) {
				requests = append(requests, Request{q.What, q.Command, q.Why})
			}
		}
		return requests
	}
	if p.Ask.Logs == "" || telling(r) || strings.Count(r.Code, "\n") >= enoughOutput {
		return nil
	}
	return []Request{{What: "The " + p.Name + " log from around the failure", Command: p.Ask.Logs}}
}

// enoughOutput is how many lines of logs, configuration or commands make a
// report worth a maintainer's reading, even when none of them is an error.
const enoughOutput = 12

// attachments are the signs of logs that are in the report but not in its text.
var attachments = []string{".log", "log.txt", "logs.txt", ".zip", "logs attached", "log attached", "attached log", "gist.github.com/", "pastebin.com/"}

func telling(r *report.Report) bool {
	return len(r.Frames) > 0 || slices.ContainsFunc(r.Errors, func(e report.Error) bool { return e.Class >= report.Specific })
}
