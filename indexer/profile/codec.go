package profile

import (
	"encoding/binary"
	"errors"
	"time"

	"precedent/indexer/report"
	"precedent/kb"
)

// Encode returns the profile's stored form. A diagnosis decodes a hundred of
// them, so the form is plain varints and arrays rather than gob or JSON.
func (p *Profile) Encode() []byte {
	var e encoder
	e.int(int64(p.Repo))
	e.int(int64(p.Ref.Number))
	e.time(p.Created)
	e.time(p.Closed)
	e.int(int64(p.Thread))
	e.string(p.Title)
	e.string(string(p.Kind))
	e.int(int64(p.Author))
	e.int(int64(p.Subject))
	e.string(p.OS)
	e.bool(p.Hidden)
	e.time(p.Corrected)
	e.int(int64(p.Parent))
	e.time(p.Folded)
	e.string(p.Ref.Repo)
	for _, v := range p.Views {
		e.vector(v)
	}
	e.vector(p.Later)
	e.errors(p.Errors)
	e.int(int64(len(p.Replies)))
	for _, r := range p.Replies {
		e.time(r.At)
		e.int(int64(r.Words))
		e.errors(r.Errors)
	}
	return e.data
}

// ErrCorrupt means that the data did not come from Encode.
var ErrCorrupt = errors.New("corrupt profile")

// Decode reads what Encode wrote. The profile keeps no reference to the data.
func Decode(data []byte) (*Profile, error) {
	d := decoder{data: data, entries: make(Vector, 0, len(data)/entrySize)}
	p := &Profile{
		Repo: kb.RepoID(d.int()), Ref: kb.Ref{Number: int(d.int())}, Created: d.time(), Closed: d.time(),
		Thread: kb.ThreadID(d.int()),
		Title:  d.string(), Kind: report.Kind(d.string()), Author: Term(d.int()), Subject: Term(d.int()), OS: d.string(),
		Hidden: d.bool(), Corrected: d.time(), Parent: int(d.int()), Folded: d.time(),
	}
	p.Ref.Repo = d.string()
	for i := range p.Views {
		p.Views[i] = d.vector()
	}
	p.Later, p.Errors = d.vector(), d.errors()
	p.Replies = make([]Reply, d.count(1))
	for i := range p.Replies {
		p.Replies[i] = Reply{At: d.time(), Words: int(d.int()), Errors: d.errors()}
	}
	return p, d.err
}

const entrySize = 4

type encoder struct{ data []byte }

func (e *encoder) int(n int64) { e.data = binary.AppendVarint(e.data, n) }

func (e *encoder) time(t time.Time) { e.int(t.Unix()) }

func (e *encoder) bool(b bool) {
	if b {
		e.int(1)
	} else {
		e.int(0)
	}
}

func (e *encoder) string(s string) {
	e.int(int64(len(s)))
	e.data = append(e.data, s...)
}

func (e *encoder) vector(v Vector) {
	e.int(int64(len(v)))
	for _, entry := range v {
		e.data = binary.LittleEndian.AppendUint32(e.data, uint32(entry))
	}
}

func (e *encoder) errors(list []Error) {
	e.int(int64(len(list)))
	for _, err := range list {
		e.string(err.Signature)
		e.int(int64(err.Class))
		e.bool(err.Vague)
		e.bool(err.Aside)
	}
}

// A decoder returns zero values once it has failed.
type decoder struct {
	data    []byte
	entries Vector // one allocation backs every vector
	err     error
}

func (d *decoder) int() int64 {
	n, size := binary.Varint(d.data)
	if size <= 0 {
		d.data, d.err = nil, ErrCorrupt
		return 0
	}
	d.data = d.data[size:]
	return n
}

// count reads how many items follow, each of at least the given size.
func (d *decoder) count(size int) int {
	n := d.int()
	if n < 0 || n > int64(len(d.data)/size) {
		d.data, d.err = nil, ErrCorrupt
		return 0
	}
	return int(n)
}

func (d *decoder) bytes(size int) []byte {
	n := d.count(size) * size
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) time() time.Time { return time.Unix(d.int(), 0).UTC() }

func (d *decoder) bool() bool { return d.int() != 0 }

func (d *decoder) string() string { return string(d.bytes(1)) }

func (d *decoder) vector() Vector {
	raw := d.bytes(entrySize)
	v := d.entries[: len(raw)/entrySize : len(raw)/entrySize]
	d.entries = d.entries[len(v):len(v)]
	for i := range v {
		v[i] = Entry(binary.LittleEndian.Uint32(raw[i*entrySize:]))
	}
	return v
}

func (d *decoder) errors() []Error {
	list := make([]Error, d.count(1))
	for i := range list {
		list[i] = Error{Signature: d.string(), Class: report.Class(d.int()), Vague: d.bool(), Aside: d.bool()}
	}
	return list
}
