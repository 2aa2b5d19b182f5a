package train

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/indexer/cases/pick"
	"precedent/kb"
)

// A Verdict says which passages of a thread a maintainer would point to.
type Verdict struct {
	Thread   kb.Ref
	Passages []string // as [pick.Option] names them, the best first
}

// ReadVerdicts reads one verdict a line, such as "acme/relay#7 comment:3 pull:12".
// Lines that start with # are comments.
func ReadVerdicts(r io.Reader) ([]Verdict, error) {
	var verdicts []Verdict
	seen := map[kb.Ref]bool{}
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	for number := 1; lines.Scan(); number++ {
		fields := strings.Fields(lines.Text())
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		ref, err := kb.ParseRef(fields[0])
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if seen[ref] {
			return nil, fmt.Errorf("line %d labels %s again", number, ref)
		}
		if seen[ref] = true; len(fields) == 1 {
			return nil, fmt.Errorf("line %d names no passage of %s", number, ref)
		}
		for _, name := range fields[1:] {
			if !pick.IsName(name) {
				return nil, fmt.Errorf("line %d: %q is not nothing, comment:N or pull:N", number, name)
			}
		}
		verdicts = append(verdicts, Verdict{ref, fields[1:]})
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if len(verdicts) == 0 {
		return nil, errors.New("no line labels a thread")
	}
	return verdicts, nil
}
