package kb

import (
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"slices"
)

func sortComments(comments []Comment) {
	slices.SortStableFunc(comments, func(a, b Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
}

// mergeComments returns the stored comments with the given ones added, or put
// in the place of their older copies.
func mergeComments(stored, given []Comment) []Comment {
	merged := slices.Clone(stored)
	for _, c := range given {
		switch i := slices.IndexFunc(merged, c.is); {
		case i < 0:
			merged = append(merged, c)
		case !c.UpdatedAt.Before(merged[i].UpdatedAt):
			merged[i] = c
		}
	}
	sortComments(merged)
	return merged
}

// is reports whether both are copies of one comment. An archive may lack ids.
func (c Comment) is(other Comment) bool {
	if c.GitHubID != 0 && other.GitHubID != 0 {
		return c.GitHubID == other.GitHubID
	}
	return c.Author.Login == other.Author.Login && c.CreatedAt.Equal(other.CreatedAt)
}

// packedComments are a thread's comments in one column of its row. They are
// always read together, so one row is one query and one consistent picture.
// A diagnosis reads many threads, and JSON would take most of its time.
//
// A comment is four varints (id, flags and two times) and five strings, each
// after its length.
type packedComments []Comment

const (
	flagBot = 1 << iota
	flagAnswer
)

func (c *Comment) texts() [5]*string {
	return [...]*string{&c.NodeID, &c.URL, &c.Author.Login, &c.Author.Association, &c.Body}
}

func (p packedComments) Value() (driver.Value, error) {
	data := binary.AppendVarint(nil, int64(len(p)))
	for _, c := range p {
		var flags int64
		if c.Author.Bot {
			flags |= flagBot
		}
		if c.Answer {
			flags |= flagAnswer
		}
		for _, n := range [...]int64{c.GitHubID, flags, micros(c.CreatedAt), micros(c.UpdatedAt)} {
			data = binary.AppendVarint(data, n)
		}
		for _, text := range c.texts() {
			data = append(binary.AppendVarint(data, int64(len(*text))), *text...)
		}
	}
	return data, nil
}

func (p *packedComments) Scan(src any) error {
	if *p = nil; src == nil {
		return nil
	}
	data, _ := src.([]byte)
	u := unpacker{data: data}
	*p = slices.Grow(*p, u.length())
	for len(u.data) > 0 {
		c := Comment{GitHubID: u.number()}
		flags := u.number()
		c.Author.Bot, c.Answer = flags&flagBot != 0, flags&flagAnswer != 0
		c.CreatedAt, c.UpdatedAt = fromMicros(u.number()), fromMicros(u.number())
		for _, text := range c.texts() {
			n := u.length()
			*text, u.data = string(u.data[:n]), u.data[n:]
		}
		*p = append(*p, c)
	}
	if u.damaged {
		return errors.New("the comments are damaged")
	}
	return nil
}

// An unpacker reads varints, and only zeros once it has met a bad one.
type unpacker struct {
	data    []byte
	damaged bool
}

func (u *unpacker) number() int64 {
	n, size := binary.Varint(u.data)
	if size <= 0 {
		*u = unpacker{damaged: true}
		return 0
	}
	u.data = u.data[size:]
	return n
}

func (u *unpacker) length() int {
	n := u.number()
	if n < 0 || n > int64(len(u.data)) {
		*u = unpacker{damaged: true}
		return 0
	}
	return int(n)
}
