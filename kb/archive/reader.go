package archive

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is the size in bytes of the longest line: a thread with all its comments.
const maxLine = 32 << 20

// A Reader reads an archive, plain or gzipped, a line at a time.
type Reader struct {
	source io.Reader
	name   string
}

// NewReader returns a Reader whose errors call the archive by the name.
func NewReader(source io.Reader, name string) *Reader {
	return &Reader{source: source, name: name}
}

// All yields the records in order. It ends at the first bad line, with an error
// that gives its number.
func (r *Reader) All() iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		lines, err := r.lines()
		if err != nil {
			yield(Record{}, fmt.Errorf("%s: %w", r.name, err))
			return
		}
		number := 1
		for ; lines.Scan(); number++ {
			line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))) // files joined by cat keep their BOMs
			if len(line) == 0 {
				continue
			}
			var record Record
			if record, err = Decode(line); err != nil {
				break
			}
			if !yield(record, nil) {
				return
			}
		}
		if err = cause(lines.Err(), err); err != nil {
			yield(Record{}, fmt.Errorf("%s:%d: %w", r.name, number, err))
		}
	}
}

func (r *Reader) lines() (*bufio.Scanner, error) {
	buffered := bufio.NewReaderSize(r.source, 64<<10)
	var text io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" { // an error comes again on reading
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
		text = unzipped
	}
	lines := bufio.NewScanner(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(scanLongLines())
	return lines, nil
}

// scanLongLines is [bufio.ScanLines], which looks through a whole unfinished
// line again after every small read, made linear.
func scanLongLines() bufio.SplitFunc {
	scanned := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[scanned:], '\n') < 0 {
			scanned = len(data)
			return 0, nil, nil
		}
		scanned = 0
		return bufio.ScanLines(data, atEOF)
	}
}

// cause prefers an error in reading, which explains the bad line that it leaves.
func cause(reading, decoding error) error {
	switch {
	case errors.Is(reading, bufio.ErrTooLong):
		return fmt.Errorf("the line is longer than the limit of %d MiB", maxLine>>20)
	case errors.Is(reading, io.ErrUnexpectedEOF):
		return errors.New("the compressed file is cut short")
	case reading != nil:
		return reading
	default:
		return decoding
	}
}
