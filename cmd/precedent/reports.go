package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/kb"
	"precedent/kb/archive"
)

// maxReport is the size in bytes of the largest file, unless it is JSON Lines
// of issues. Only part of a report that large is read.
const maxReport = 32 << 20

// A layout is what a file of reports holds.
type layout int

const (
	plainText  layout = iota // a report or a log, which may be JSON too
	issueLines               // an archive
	issueJSON                // indented issues, or arrays of them, as GitHub's API gives them
)

// readReports yields each issue of a file, or any other text as the body of bare.
func readReports(source io.Reader, name string, bare kb.Thread) iter.Seq2[*kb.Thread, error] {
	return func(yield func(*kb.Thread, error) bool) {
		var head bytes.Buffer
		text := bufio.NewReader(transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		found := layoutOf(io.TeeReader(io.LimitReader(text, maxReport), &head))
		whole := io.MultiReader(&head, text)
		records := archive.NewReader(whole, name).All()
		if found != issueLines {
			data, err := readWhole(whole, name)
			switch {
			case err != nil:
				yield(nil, err)
				return
			case found == plainText:
				yield(withBody(bare, data, name))
				return
			}
			records = jsonRecords(data, name)
		}
		for record, err := range records {
			if (err != nil || record.Thread != nil) && !yield(record.Thread, err) {
				return
			}
		}
	}
}

// layoutOf goes by a file's first JSON value, if it has one.
func layoutOf(r io.Reader) layout {
	var value json.RawMessage
	if json.NewDecoder(r).Decode(&value) != nil {
		return plainText
	}
	var issue struct {
		Title *string `json:"title"`
		URL   *string `json:"html_url"`
	}
	for first := range elements(value) {
		if json.Unmarshal(first, &issue) != nil {
			return plainText
		}
		break
	}
	switch {
	case issue.Title == nil || issue.URL == nil:
		return plainText
	case value[0] == '[' || bytes.ContainsRune(value, '\n'):
		return issueJSON
	}
	return issueLines
}

// elements yields those of an array, or any other value itself. It must be valid JSON.
func elements(value json.RawMessage) iter.Seq[json.RawMessage] {
	return func(yield func(json.RawMessage) bool) {
		values := json.NewDecoder(bytes.NewReader(value))
		if opening, _ := values.Token(); opening != json.Delim('[') {
			yield(value)
			return
		}
		for values.More() {
			var element json.RawMessage
			if values.Decode(&element) != nil || !yield(element) {
				return
			}
		}
	}
}

// jsonRecords yields the issues of a series of JSON values, up to the first bad one.
func jsonRecords(data []byte, name string) iter.Seq2[archive.Record, error] {
	return func(yield func(archive.Record, error) bool) {
		values, read := json.NewDecoder(bytes.NewReader(data)), 0
		fail := func(err error) { yield(archive.Record{}, fmt.Errorf("%s: item %d: %w", name, read+1, err)) }
		for {
			var value json.RawMessage
			if err := values.Decode(&value); err != nil {
				if !errors.Is(err, io.EOF) {
					fail(fmt.Errorf("bad JSON: %w", err))
				}
				return
			}
			for element := range elements(value) {
				record, err := archive.Decode(element)
				if err != nil {
					fail(err)
					return
				}
				if read++; !yield(record, nil) {
					return
				}
			}
		}
	}
}

func readWhole(r io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxReport+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	if len(data) > maxReport {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB: give the part around the failure, or issues one to a line", name, maxReport>>20)
	}
	return data, nil
}

func withBody(t kb.Thread, body []byte, name string) (*kb.Thread, error) {
	const gzipMagic = "\x1f\uFFFD" // as it is once decoded
	switch {
	case bytes.HasPrefix(body, []byte(gzipMagic)):
		return nil, fmt.Errorf("%s is compressed: pipe it through zcat", name)
	case len(bytes.TrimSpace(body)) == 0 && t.Title == "":
		return nil, fmt.Errorf("%s is empty", name)
	}
	t.Body = string(body)
	return &t, nil
}
