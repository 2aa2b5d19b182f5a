package search

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"precedent/indexer/cases/release"
	"precedent/indexer/report"
	"precedent/kb"
)

// The fields that search adds to a thread's document. No text is stored:
// snippets come from the store, for one page of hits.
const (
	// wordsField has every word. A posting's frequency is the word's impact.
	wordsField = "search.words"
	// errorsField has the keys of error signatures, at one of two frequencies.
	errorsField = "search.errors"
	// facetsField has terms such as label:bug.
	facetsField = "search.facets"
	// columnsField has the same few terms in every document. Their frequencies
	// are numbers that a search needs of every hit, and so reads in one pass.
	columnsField = "search.columns"
)

// The frequencies of errorsField.
const (
	quoted   = 1 // anywhere in the thread
	reported = 2 // as a complaint of an issue's or a discussion's opening post
)

// The terms of columnsField.
const (
	threadColumn  = "thread"
	repoColumn    = "repo"
	createdColumn = "created"
	worthColumn   = "worth"
)

// A Source is a thread, and what has been read and mined from it.
type Source struct {
	Thread     *kb.Thread
	Report     *report.Report
	Case       *kb.Case
	Signatures []string // of the errors that it quotes, in comments too
}

// An Entry is what the index keeps of a thread for search.
type Entry struct {
	Fields map[string]Postings
	Pairs  [Shards][]byte // its pairFilter, for [Segment.Pairs] to return
}

// Postings are the terms of one field, with their frequencies.
type Postings map[string]int

// NewEntry returns the entry of a thread.
func NewEntry(s Source) Entry {
	impacts, pairs := readWords(s.Thread)
	e := Entry{
		Fields: map[string]Postings{
			wordsField:  impacts,
			errorsField: s.errors(),
			facetsField: s.facets(),
			columnsField: {
				threadColumn:  int(s.Thread.ID),
				repoColumn:    int(s.Thread.RepoID),
				createdColumn: int(max(s.Thread.CreatedAt.Unix(), 1)),
				worthColumn:   s.worth(),
			},
		},
	}
	for i, shard := range newPairFilter(pairs) {
		e.Pairs[i] = shard
	}
	return e
}

// An impact is BM25's term frequency, worked out when a thread is indexed. A
// word of the title is worth a fixed part on top, however long the thread is.
const (
	maxImpact     = 63 // up to which a posting takes one byte
	titleImpact   = 28
	saturation    = 1.2
	lengthPenalty = 0.6
	usualLength   = 400 // words
)

func readWords(t *kb.Thread) (Postings, []pair) {
	const bytesPerWord, repeats, mostExpected = 6, 3, 1 << 12
	size := 0
	for text := range texts(t) {
		size += len(text)
	}
	expected := min(size/bytesPerWord, mostExpected)
	pairs, counts := make([]pair, 0, expected), make(map[string]int, expected/repeats)
	for text := range texts(t) {
		var previous uint64
		for _, word := range words(plain(text)) {
			hash := hashWord(word)
			if counts[word]++; previous != 0 {
				pairs = append(pairs, pairOf(previous, hash))
			}
			previous = hash
		}
	}
	impacts := make(Postings, len(counts))
	for word, n := range counts {
		termsOf(word, func(term string) { impacts[term] += n })
	}
	damping := saturation * (1 - lengthPenalty + lengthPenalty*float64(len(pairs))/usualLength)
	for term, n := range impacts {
		impacts[term] = int(math.Ceil((maxImpact - titleImpact) * float64(n) / (float64(n) + damping)))
	}
	titled := map[string]bool{}
	for _, word := range words(plain(t.Title) + " " + strconv.Itoa(t.Ref.Number)) {
		termsOf(word, func(term string) { titled[term] = true })
	}
	for term := range titled {
		impacts[term] += titleImpact
	}
	return impacts, pairs
}

// errorKey is the short, fixed form of a signature.
func errorKey(signature string) string { return fmt.Sprintf("%016x", hashWord(signature)) }

// maxReported keeps one long log from counting as many recurring problems.
const maxReported = 3

// A complaint is an error that a report is taken to be about.
type complaint struct{ key, text string }

// complaints returns those of a post. A backport or a release's checklist only
// quotes errors, and has none.
func complaints(r *report.Report) (list []complaint) {
	if r.Kind == report.Flake && len(r.Tests) > 0 {
		// A test framework words every failure alike. What recurs is the test.
		return []complaint{{errorKey("test " + r.Tests[0]), "Failing test: " + r.Tests[0]}}
	}
	if r.Kind != report.Problem && r.Kind != report.Question {
		return nil
	}
	for _, e := range r.Errors {
		if e.Class == report.Fatal && len(r.Frames) > 0 {
			// Unrelated crashes share a message, and differ in where they happen.
			return []complaint{{errorKey(e.Signature + " in " + r.Frames[0]), e.Text + " in " + r.Frames[0]}}
		}
		// A line that ends in a colon only introduces the error.
		if e.Class >= report.Specific && !strings.HasSuffix(e.Text, ":") && len(list) < maxReported {
			list = append(list, complaint{errorKey(e.Signature), e.Text})
		}
	}
	return list
}

func (s Source) errors() Postings {
	keys := Postings{}
	for _, signature := range s.Signatures {
		keys[errorKey(signature)] = quoted
	}
	for _, e := range s.Report.Errors {
		keys[errorKey(e.Signature)] = quoted
	}
	if s.Thread.Kind != kb.Pull {
		for _, c := range complaints(s.Report) {
			keys[c.key] = reported
		}
	}
	return keys
}

func (s Source) facets() Postings {
	t, facets := s.Thread, Postings{}
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				facets[name+":"+value] = 1
			}
		}
	}
	add(byRepo, t.Ref.Repo)
	add(byType, string(t.Kind))
	add(byState, stateOf(t))
	add(byGrade, string(s.Case.Resolution.Grade))
	add(byLabel, t.Labels...)
	add(byCreated, strconv.Itoa(t.CreatedAt.Year()))
	add(byAuthor, t.Author.Login)
	add(byMilestone, t.Milestone)
	add(byFixed, s.Case.FixedIn...)
	for _, v := range s.Report.Versions {
		if v.Role == report.Runs {
			add(byExactVersion, v.Version)
			if parsed, ok := release.Parse(v.Version); ok {
				add(byVersion, fmt.Sprintf("%d.%d", parsed.Major, parsed.Minor))
			}
		}
	}
	return facets
}

func stateOf(t *kb.Thread) string {
	switch {
	case !t.MergedAt.IsZero():
		return "merged"
	case t.Closed():
		return "closed"
	default:
		return "open"
	}
}

// worth is how much a hit is wanted, in percent, apart from how well it matches.
// People come for answers, and for the thread that holds the answer.
func (s Source) worth() int {
	switch {
	case s.Thread.Kind == kb.Pull || s.Thread.Correction.Hidden:
		return 85
	case s.Case.Thread.ID != s.Thread.ID:
		return 95
	case s.Case.Resolution.Grade != kb.Unresolved:
		return 108
	default:
		return 100
	}
}
