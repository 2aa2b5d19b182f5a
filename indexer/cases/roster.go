package cases

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"precedent/kb"
)

// How the roster is stored. Raise the version when the rules for earning a
// place on it change.
const (
	rosterName    = "maintainers"
	rosterVersion = 1
)

// A roster is who has shown themselves to be a repository's maintainers.
type roster struct {
	seq     kb.Seq            // the repository's latest change when it was learned
	records map[string]record // by lower-cased login
}

// A record says since when someone has counted as a maintainer.
type record struct {
	Since time.Time `json:"since"`
	// Closing is since when they have shown that they can close other people's
	// threads, which takes more than being helpful.
	Closing time.Time `json:"closing,omitzero"`
}

// staff answers who the maintainers were at a horizon.
type staff struct {
	roster  *roster
	horizon time.Time
}

func (s staff) includes(p kb.Person) bool {
	if p.Bot || p.Association == "NONE" && !s.earned(s.record(p).Closing) {
		return false
	}
	return privileged(p) || s.earned(s.record(p).Since)
}

// trusts reports whether the person's links and commands may be passed on.
// Where GitHub gives associations, it overlooks only those whose membership is
// private: they appear as contributors, yet close other people's threads.
func (s staff) trusts(p kb.Person) bool {
	if p.Association == "" || privileged(p) {
		return s.includes(p)
	}
	return isContributor(p) && !p.Bot && s.earned(s.record(p).Closing)
}

func (s staff) record(p kb.Person) record { return s.roster.records[strings.ToLower(p.Login)] }

func (s staff) earned(since time.Time) bool {
	return !since.IsZero() && (s.horizon.IsZero() || since.Before(s.horizon))
}

// privileged reports whether GitHub itself calls the person a maintainer.
func privileged(p kb.Person) bool {
	return p.Association == "OWNER" || p.Association == "MEMBER" || p.Association == "COLLABORATOR"
}

func isContributor(p kb.Person) bool { return p.Association == "CONTRIBUTOR" }

// IsMaintainer reports whether the person maintains the repository, by GitHub's
// word or by what they have done there.
func (m *Miner) IsMaintainer(ctx context.Context, repo kb.RepoID, p kb.Person) (bool, error) {
	r, err := m.roster(ctx, repo)
	if err != nil {
		return false, err
	}
	return staff{roster: r}.includes(p), nil
}

// roster returns the repository's roster, fresh or not. Only the very first
// call for a repository has to learn it.
func (m *Miner) roster(ctx context.Context, repo kb.RepoID) (*roster, error) {
	if r := m.memory(repo).roster.Load(); r != nil {
		return r, nil
	}
	return m.refresh(ctx, repo, func(*roster) bool { return true })
}

// Learn works out who maintains the repository, and stores that. It does
// no such work until the tracker has changed by a tenth since the last time.
// Cases that are mined afterwards also see the repository's latest releases.
func (m *Miner) Learn(ctx context.Context, repo kb.RepoID) error {
	m.memory(repo).forgetReleases()
	stats, err := m.store.RepoStats(ctx, repo)
	if err != nil {
		return fmt.Errorf("learning maintainers: %w", err)
	}
	_, err = m.refresh(ctx, repo, func(r *roster) bool { return stats.Seq-r.seq <= kb.Seq(stats.Posts/10) })
	return err
}

// refresh returns the first roster that will do: the one in memory, the stored
// one, or a new one.
func (m *Miner) refresh(ctx context.Context, repo kb.RepoID, willDo func(*roster) bool) (*roster, error) {
	memory := m.memory(repo)
	memory.learning.Lock()
	defer memory.learning.Unlock()
	if r := memory.roster.Load(); r != nil && willDo(r) {
		return r, nil
	}
	r, err := m.storedRoster(ctx, repo)
	if err == nil && (r == nil || !willDo(r)) {
		r, err = m.learnRoster(ctx, repo)
	}
	if err != nil {
		return nil, fmt.Errorf("learning maintainers: %w", err)
	}
	memory.roster.Store(r)
	return r, nil
}

// storedRoster returns nil if there is none that this version can use.
func (m *Miner) storedRoster(ctx context.Context, repo kb.RepoID) (*roster, error) {
	learned, err := m.store.Learned(ctx, repo, rosterName)
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return nil, err
	}
	r := &roster{seq: learned.Seq}
	if usable := learned.Version == rosterVersion && json.Unmarshal(learned.Data, &r.records) == nil; !usable {
		return nil, nil
	}
	return r, nil
}

func (m *Miner) learnRoster(ctx context.Context, repo kb.RepoID) (*roster, error) {
	stats, err := m.store.RepoStats(ctx, repo)
	if err != nil {
		return nil, err
	}
	deeds := ledger{}
	for t, err := range m.store.Threads(ctx, repo) {
		if err != nil {
			return nil, err
		}
		deeds.add(t)
	}
	r := &roster{seq: stats.Seq, records: deeds.records()}
	data, err := json.Marshal(r.records)
	if err != nil {
		return nil, err
	}
	return r, m.store.PutLearned(ctx, repo, rosterName, kb.Learned{Version: rosterVersion, Seq: r.seq, Data: data})
}
