package roster

import (
	"context"
	"errors"
	"slices"
	"time"

	"precedent/app/config"
	"precedent/kb"
	"precedent/matcher"
)

// A Setup is what a repository's own settings come to.
type Setup struct {
	// Settings lack their Text when that is another repository's, and private.
	Settings kb.Settings
	Read     bool // the settings have been fetched at least once
	Config   *config.Config
	Rules    *matcher.Rules
}

// Setup returns a repository's setup. Unlike a profile, it costs the same however many repositories there are.
func (r *Roster) Setup(ctx context.Context, repo kb.Repo) (Setup, error) {
	settings, err := r.store.Settings(ctx, repo.ID)
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return Setup{}, err
	}
	c := r.compile(repo, settings)
	if secret(settings.Holder, repo) {
		settings.Text = ""
	}
	return Setup{Settings: settings, Read: err == nil, Config: c.config, Rules: c.rules}, nil
}

// A Profile is how a repository's reports are to be treated.
type Profile struct {
	Setup

	// Scope is the repository itself, the public repositories of its
	// installation, and the public sources that it names.
	Scope kb.Scope
	// Syncing is set while the first sync of any of those is under way.
	Syncing bool
}

// firstSyncLimit is when a first sync is taken to be stuck, and no longer waited for.
const firstSyncLimit = 24 * time.Hour

// Profile returns a repository's profile, from the store alone.
func (r *Roster) Profile(ctx context.Context, repo kb.Repo) (*Profile, error) {
	setup, err := r.Setup(ctx, repo)
	if err != nil {
		return nil, err
	}
	p := &Profile{Setup: setup, Scope: kb.Scope{Repos: []kb.RepoID{repo.ID}}}
	watches, err := r.store.Watches(ctx)
	if err != nil {
		return nil, err
	}
	for _, w := range watches {
		sibling := w.Installation != 0 && w.Installation == repo.Installation
		if w.ID != repo.ID && w.Public && (sibling || slices.Contains(p.Settings.Sources, w.Name)) {
			p.Scope.Repos = append(p.Scope.Repos, w.ID)
		}
		p.Syncing = p.Syncing || !w.Ready && time.Since(w.Since) < firstSyncLimit && p.Scope.Contains(w.ID)
	}
	return p, nil
}

// A source is a file's text, and whether it must be kept from its user.
type source struct {
	text   string
	secret bool
}

type compiled struct {
	config *config.Config
	rules  *matcher.Rules
}

// maxCompiled bounds the cache. Most repositories share the defaults or their owner's file.
const maxCompiled = 64

// compile returns the configuration in force under the settings.
func (r *Roster) compile(repo kb.Repo, settings kb.Settings) compiled {
	// Whoever wrote a broken file meant something other than the defaults.
	cautious := compiled{config: &config.Config{Mode: config.Shadow}}
	if settings.Error != "" && settings.Holder.GitHubID == 0 {
		return cautious
	}
	key := source{settings.Text, secret(settings.Holder, repo)}
	r.mu.Lock()
	defer r.mu.Unlock()
	if c, ok := r.compiled[key]; ok {
		return c
	}
	c, err := key.compile()
	if err != nil { // it was good under an earlier release
		r.log.Warn("a stored configuration is no longer valid", "repo", repo.Name)
		return cautious
	}
	if len(r.compiled) >= maxCompiled {
		clear(r.compiled)
	}
	r.compiled[key] = c
	return c
}

func (s source) compile() (c compiled, err error) {
	if c.config, err = config.Parse(s.text); err != nil {
		return c, err
	}
	if s.secret {
		c.config = c.config.WithoutProse()
	}
	if c.config.HasProse() || len(c.config.Noise) > 0 {
		c.rules, err = matcher.NewRules(c.config.Products, c.config.Noise, c.config.Playbook)
	}
	return c, err
}
