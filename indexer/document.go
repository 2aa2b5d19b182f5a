package indexer

import (
	"context"
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2/document"
	index "github.com/blevesearch/bleve_index_api"

	"precedent/indexer/cases"
	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/kb"
)

// The fields that matching uses. Pull requests have none of them.
const (
	// profileField stores the encoded profile.
	profileField = "match.profile"
	// termsField indexes the opening post. A posting's frequency is the term's impact.
	termsField = "match.terms"
	// laterField indexes the replies. A posting's frequency is the
	// reply's Unix time, so that a search of the past can pass over it.
	laterField = "match.later"
	// keysField finds the threads of a repository, and a thread by its number.
	keysField = "match.keys"
	// cardField has a term for each part of a card, whose frequency is its value.
	cardField = "match.card"
)

func documentID(id kb.ThreadID) string { return strconv.FormatInt(int64(id), 10) }

func repoKey(repo kb.RepoID) string { return strconv.FormatInt(int64(repo), 10) }

func threadKey(repo kb.RepoID, number int) string { return repoKey(repo) + "#" + strconv.Itoa(number) }

func termKey(t profile.Term) string {
	return string(binary.BigEndian.AppendUint32(make([]byte, 0, 4), uint32(t)))
}

// document reads a thread and returns what the index keeps of it.
func (x *Index) document(ctx context.Context, t *kb.Thread, template report.Template) (*document.Document, error) {
	doc := document.NewDocument(documentID(t.ID))
	r := x.reader.Read(report.Post{Title: t.Title, Body: t.Body, Repo: t.Ref.Repo, Author: t.Author}, template)
	var p *profile.Profile
	if t.Kind != kb.Pull {
		p = x.profile(t, r)
		addMatchFields(doc, p)
	}
	return doc, x.addSearchFields(ctx, doc, t, r, p)
}

// profile returns the profile of a whole thread.
func (x *Index) profile(t *kb.Thread, r *report.Report) *profile.Profile {
	p := profile.New(t, r)
	for _, c := range t.Comments {
		if !cases.Automated(c) {
			p.AddReply(c, x.reader.Errors(c.Body))
		}
	}
	parent, folded, ok := cases.DuplicateOf(t)
	if !ok {
		parent, ok = cases.BackportOf(t)
		folded = t.CreatedAt
	}
	if ok && strings.EqualFold(parent.Repo, t.Ref.Repo) {
		p.Parent, p.Folded = parent.Number, folded
	}
	return p
}

// retrievalViews are the views whose terms find candidates.
var retrievalViews = [...]profile.View{profile.Words, profile.Errors, profile.Frames, profile.Tests}

// maxImpact is the impact of a term that is all of a view. Up to 63, a posting takes one byte.
const maxImpact = 120

func addMatchFields(doc *document.Document, p *profile.Profile) {
	size := 0
	for _, view := range retrievalViews {
		size += len(p.Views[view])
	}
	terms := newPostings(termsField, size)
	for _, view := range retrievalViews {
		// The constant keeps a very short view from outweighing a full one.
		mass := 20.0
		for _, e := range p.Views[view] {
			mass += float64(e.Frequency() * e.Frequency())
		}
		for _, e := range p.Views[view] {
			terms.add(termKey(e.Term()), int(math.Ceil(maxImpact*float64(e.Frequency())/math.Sqrt(mass))))
		}
	}
	later := newPostings(laterField, len(p.Later))
	words := p.Later
	for _, reply := range p.Replies {
		at := int(max(reply.At.Unix(), 1))
		for _, e := range words[:reply.Words] {
			later.add(termKey(e.Term()), at)
		}
		words = words[reply.Words:]
		for _, e := range reply.Errors {
			for _, t := range e.Pairs() {
				later.add(termKey(t), at)
			}
		}
	}
	keys := newPostings(keysField, 2)
	keys.add(repoKey(p.Repo), 1)
	keys.add(threadKey(p.Repo, p.Ref.Number), 1)

	doc.AddField(terms).AddField(later).AddField(keys).AddField(cardOf(p).field())
	doc.AddField(document.NewTextFieldWithIndexingOptions(profileField, nil, p.Encode(), index.StoreField))
}

// postings is a field whose terms are given, not analysed from text.
type postings struct {
	*document.TextField
	terms   index.TokenFrequencies
	entries []index.TokenFreq // what those point to, allocated together
}

func newPostings(name string, size int) *postings {
	return &postings{
		TextField: document.NewTextFieldWithIndexingOptions(name, nil, nil, index.IndexField),
		terms:     make(index.TokenFrequencies, size),
		entries:   make([]index.TokenFreq, 0, size),
	}
}

// add adds a term, unless the field has it.
func (p *postings) add(term string, frequency int) {
	if p.terms[term] == nil {
		p.entries = append(p.entries, index.TokenFreq{Term: []byte(term)})
		entry := &p.entries[len(p.entries)-1]
		entry.SetFrequency(frequency)
		p.terms[term] = entry
	}
}

func (p *postings) Analyze()                                         {}
func (p *postings) AnalyzedTokenFrequencies() index.TokenFrequencies { return p.terms }

// AnalyzedLength is written beside every posting and never used, so it is the shortest.
func (p *postings) AnalyzedLength() int { return 1 }
