package rank

import (
	"encoding/json"
	"strings"
	"testing"

	"precedent/indexer/profile"
)

func TestCompareLines(t *testing.T) {
	const long = "failed to ensure the balancer: neither the location nor the zone of the network is set on it"
	const pull = "failed to pull image: failed to resolve reference: "
	for _, c := range []struct {
		why, a, b string
		want      Level
	}{
		{"identical", "cannot open the ledger: bad magic number", "cannot open the ledger: bad magic number", SameError},
		{"wrapped once more", "startup failed: cannot open the ledger: bad magic number", "cannot open the ledger: bad magic number", SameError},
		{"cut short by a pager", pull + "manifest is not signed by any key", pull + "manifest is not signed", SameError},
		{"an unmasked name", "cannot attach the disk to alpha just now: it is in use by another guest", "cannot attach the disk to beta just now: it is in use by another guest", SameError},
		{"reworded wrapper", "failed to test the store: this member is not in the ring of peers that it knows", "failed to test the data file: this member is not in the ring of peers that it knows", SameError},
		{"another cause", pull + "too many requests", pull + "manifest unknown", Conflict},
		{"another word in the cause", "failed to mount the blkio controller", "failed to mount the pids controller", Conflict},
		{"another flag", "unknown flag: foo bar", "unknown flag: baz qux", Conflict},
		{"other particulars", "no nodes fit: out of huge pages: giving up on this pod", "no nodes fit: cordoned by admin today: giving up on this pod", Conflict},
		{"only a stock ending", "cannot create the route: not found", "cannot start the process: program not found", Conflict},
		{"one cause of two operations", "webhook call was refused: handshake used an old cipher", "cannot list remote charts: handshake used an old cipher", LikeError},
		{"a bare cause", "handshake used an old cipher", "cannot list the remote charts for release: request to index failed: handshake used an old cipher", LikeError},
		{"a long cause through two programs", "sync of the service failed: " + long, "error processing the gateway with backoff: " + long, SameError},
		{"a further reason", "no nodes fit: some nodes are cordoned", "no nodes fit: some have a disk in another zone than this and some nodes are cordoned", LikeError},
		{"a shared word at the end", "cannot create the network: bad subnet in network config", "cannot create the network: no pool is left for the network", Conflict},
		{"very long", strings.Repeat("x ", 200) + "end of it", strings.Repeat("x ", 300) + "end of it", SameError},
	} {
		a, b := newLine(profile.Error{Signature: c.a}), newLine(profile.Error{Signature: c.b})
		if there, back := compareLines(a, b), compareLines(b, a); there != c.want || back != c.want {
			t.Errorf("%s: levels %d and %d, want %d", c.why, there, back, c.want)
		}
	}
}

func TestEveryFeatureHasItsOwnName(t *testing.T) {
	seen := map[string]bool{"": true}
	for f := range NumFeatures {
		if seen[f.String()] {
			t.Errorf("feature %d is named %q", f, f)
		}
		seen[f.String()] = true
	}
}

func TestModelRoundTrip(t *testing.T) {
	data, err := json.Marshal(Builtin())
	if err != nil {
		t.Fatal(err)
	}
	var m Model
	if err := json.Unmarshal(data, &m); err != nil || m != *Builtin() {
		t.Errorf("the model changed on its way through JSON: %v", err)
	}
	if err := json.Unmarshal([]byte(`{"ranking": {"luck": 1}}`), &m); err == nil || !strings.Contains(err.Error(), "luck") {
		t.Errorf("an unknown feature gives %v", err)
	}
}
