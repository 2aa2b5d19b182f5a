package kb

import "time"

// A Decision is what the App has concluded and done about one report. A report
// has one, which follows it as it is edited.
type Decision struct {
	ID        int64
	Revision  int64 // counts its changes, so that nobody acts on a stale copy
	CreatedAt time.Time

	// The report.
	ThreadID ThreadID
	RepoID   RepoID
	Ref      Ref
	Kind     Kind
	Title    string
	URL      string

	Action    string   // diagnose, related, ask or silent
	Reason    string   // for that action
	Comment   string   // empty when silent, or once what it quoted has been removed
	Labels    []string // to add
	Cases     []string // that the comment links, as owner/name#12 or playbook:ID
	Citations []Citation
	Evidence  string // a digest of the text that was read

	Mode       string // of the repository at the time
	Status     Status
	Note       string    // why it has that status, where that needs saying
	Maintainer string    // who last approved, rejected, withdrew or asked for it
	Round      int64     // names the one comment; it changes only when a maintainer asks for another
	DueAt      time.Time // when a comment was first due; zero if never
	CommentURL string    // empty until one is posted
	Outcome    Outcome
}

// Status is how far a decision has been carried out.
type Status string

// The statuses.
const (
	StatusSilent    Status = "silent"    // there was no comment to make; labels may have been added
	StatusHeld      Status = "held"      // Precedent kept out
	StatusShadow    Status = "shadow"    // it would have been carried out
	StatusPending   Status = "pending"   // it waits for a maintainer's review
	StatusRejected  Status = "rejected"  // in review
	StatusDue       Status = "due"       // it is being carried out
	StatusFailed    Status = "failed"    // GitHub refused
	StatusPosted    Status = "posted"    // the comment is on GitHub
	StatusWithdrawn Status = "withdrawn" // a maintainer marked it wrong
	StatusDeleted   Status = "deleted"   // someone deleted the comment
)

// A Citation is where a comment's text came from: a thread, a playbook entry, or,
// with neither Number nor Entry, a configuration file.
type Citation struct {
	Source int64 // GitHub's id of the repository; zero for a playbook entry
	Number int
	Entry  string // playbook:ID
}

// An Outcome is what people made of a decision.
type Outcome struct {
	Up, Down      int // thumbs on the comment
	LabelsKept    []string
	LabelsRemoved []string
	Linked        bool // someone else linked the report and a suggested case
	Duplicate     bool // the report was closed as a duplicate of a suggested case
	Wrong         bool // a maintainer said so
	CheckedAt     time.Time
}

// Verdict sums up an outcome.
type Verdict string

// The verdicts.
const (
	NoVerdict Verdict = ""
	Helped    Verdict = "helped"
	Unhelpful Verdict = "unhelpful"
)

// Verdict weighs a maintainer's word above thumbs, and thumbs above a mere link.
func (o Outcome) Verdict() Verdict {
	switch {
	case o.Wrong:
		return Unhelpful
	case o.Duplicate, o.Up > o.Down:
		return Helped
	case o.Down > o.Up:
		return Unhelpful
	case o.Linked:
		return Helped
	}
	return NoVerdict
}
