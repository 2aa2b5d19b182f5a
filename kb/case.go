package kb

// A Case is what a thread, and the threads around it, came to.
type Case struct {
	Thread     *Thread    // the canonical thread
	Resolution Resolution // of the case as a whole
	FixedIn    []string   // the first fixed release of each minor line, oldest first
	Duplicates []Ref      // reports that were closed in favour of Thread
	Fixes      []Ref      // the pull requests and backports that carry the fix
}

// Grade says how sure a resolution is.
type Grade string

// The grades, strongest first.
const (
	Fixed      Grade = "fixed"     // by a merged change
	Confirmed  Grade = "confirmed" // by the reporter, or set by a maintainer
	Suggested  Grade = "suggested" // by a maintainer; nobody said that it worked
	Unresolved Grade = "none"
)

// A Resolution is the passage that explains a case's cause or fix.
type Resolution struct {
	Grade  Grade  `json:"kind"`
	Text   string `json:"text,omitempty"` // Markdown, in its author's words
	URL    string `json:"url,omitempty"`  // where they said it
	Author string `json:"author,omitempty"`
	// Trusted is set when a maintainer wrote the passage, or endorsed it as it
	// now reads. Only then may its links and commands be passed on.
	Trusted bool `json:"trusted,omitempty"`
	// Corrected is set when a maintainer chose the passage.
	Corrected bool `json:"corrected,omitempty"`
}
