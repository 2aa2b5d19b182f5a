package advice

// A sieve remembers which runs of four bytes a text has, whatever their case. A
// report has next to none of the playbook's signatures, and the sieve rules each
// out in a step or two where a search would read the whole report.
type sieve [1 << sieveBits / 64]uint64

const (
	sieveBits = 15
	gramSize  = 4
)

// slot returns the sieve's word and bit for the last four bytes of a gram.
func slot(gram uint32) (word uint32, bit uint64) {
	const foldCase, golden = 0x20202020, 0x9e3779b1
	hash := (gram | foldCase) * golden >> (32 - sieveBits)
	return hash / 64, 1 << (hash % 64)
}

func (s *sieve) add(text string) {
	var gram uint32
	for i := range len(text) {
		gram = gram<<8 | uint32(text[i])
		word, bit := slot(gram)
		s[word] |= bit
	}
}

// mayHave is false only when no text that was added has the fragment.
func (s *sieve) mayHave(fragment string) bool {
	var gram uint32
	for i := range len(fragment) {
		gram = gram<<8 | uint32(fragment[i])
		if word, bit := slot(gram); i >= gramSize-1 && s[word]&bit == 0 {
			return false
		}
	}
	return true
}
