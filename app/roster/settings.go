package roster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"precedent/app/config"
	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/kb"
)

// exemptLife is how long stale rules are trusted with no push to say that they
// have changed. Reading them takes a request for each workflow.
const exemptLife = 24 * time.Hour

// ReadSettings fetches a repository's configuration. pushed says that its .github
// directory is known to have changed.
func (r *Roster) ReadSettings(ctx context.Context, repo *Repo, pushed bool) error {
	// Without the lock, a slow reader of the old file could overwrite the new.
	return r.queue.Exclusively(ctx, fmt.Sprint("settings/", repo.GitHubID), func(ctx context.Context) error {
		settings, err := r.store.Settings(ctx, repo.ID)
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return err
		}
		if err := readFile(ctx, repo, &settings); err != nil {
			return err
		}
		if settings.Error != "" {
			r.log.Warn("a configuration file cannot be used", "repo", repo.Name, "error", settings.Error)
		}
		if pushed || time.Since(settings.ExemptAt) > exemptLife {
			if settings.Exempt, err = readExempt(ctx, repo); err != nil {
				return err
			}
			settings.ExemptAt = time.Now()
		}
		sources, err := r.findSources(ctx, repo, r.compile(repo.Repo, settings).config.Sources)
		if err != nil {
			return err
		}
		return r.putSettings(ctx, repo, settings, sources)
	})
}

// Heirs returns the other repositories that may take their settings from this one.
func (r *Roster) Heirs(ctx context.Context, repo *Repo) ([]queue.Origin, error) {
	if path.Base(repo.Name) != config.Fallback {
		return nil, nil
	}
	watches, err := r.store.Watches(ctx)
	var heirs []queue.Origin
	for _, w := range watches {
		if w.Installation == repo.Installation && w.ID != repo.ID {
			heirs = append(heirs, queue.Origin{Installation: w.Installation, Repo: w.GitHubID})
		}
	}
	return heirs, err
}

// readFile puts the repository's file in settings if it is good, and otherwise
// what is wrong with it.
func readFile(ctx context.Context, repo *Repo, settings *kb.Settings) error {
	holder, data, err := findFile(ctx, repo)
	var text string
	if err == nil {
		text, err = config.Read(bytes.NewReader(data))
	}
	if err == nil {
		_, err = config.Parse(text)
	}
	mistake, broken := errors.AsType[*config.Error](err)
	switch {
	case err == nil:
		settings.Text, settings.Holder, settings.Error = text, holder, ""
	case errors.Is(err, gh.ErrNotFound):
		settings.Text, settings.Holder, settings.Error = "", kb.Repo{}, ""
	case broken && secret(holder, repo.Repo):
		settings.Error = fmt.Sprintf("%s/%s: %v", holder.Name, config.Path,
			&config.Error{Line: mistake.Line, Message: "the file is private, so run `precedent validate` on it to see the mistake"})
	case broken:
		settings.Error = fmt.Sprintf("%s/%s: %v", holder.Name, config.Path, mistake)
	case unreadable(err):
		settings.Error = err.Error()
	default:
		return err
	}
	return nil
}

// findFile returns the repository's own file, or else its owner's.
func findFile(ctx context.Context, repo *Repo) (holder kb.Repo, data []byte, err error) {
	data, err = repo.Client.File(ctx, repo.Name, config.Path)
	if !errors.Is(err, gh.ErrNotFound) {
		return repo.Repo, data, err
	}
	fallback, err := repo.Client.Repo(ctx, path.Dir(repo.Name)+"/"+config.Fallback)
	if err != nil {
		return holder, nil, err
	}
	if !strings.EqualFold(path.Dir(fallback.Name), path.Dir(repo.Name)) {
		return holder, nil, gh.ErrNotFound // it was transferred, and is someone else's now
	}
	data, err = repo.Client.File(ctx, fallback.Name, config.Path)
	return fallback.Stored(0), data, err
}

// secret reports whether a file's text must be kept from the repository that uses it.
func secret(holder, user kb.Repo) bool {
	return holder.GitHubID != 0 && holder.GitHubID != user.GitHubID && !holder.Public
}

// unreadable reports whether asking for the file again would not help.
func unreadable(err error) bool {
	_, denied := errors.AsType[*gh.PermissionError](err)
	return denied || errors.Is(err, gh.ErrRejected) || errors.Is(err, gh.ErrNotFound)
}

// maxWorkflows keeps the reading of stale rules within one job's time.
const maxWorkflows = 40

func readExempt(ctx context.Context, repo *Repo) ([]string, error) {
	workflows, err := repo.Client.Dir(ctx, repo.Name, config.WorkflowsPath)
	if err != nil && !unreadable(err) {
		return nil, err
	}
	files, others := []string{config.StalePath}, []string(nil)
	for _, file := range workflows {
		switch ext := path.Ext(file); {
		case ext != ".yml" && ext != ".yaml":
		case strings.Contains(strings.ToLower(file), "stale"):
			files = append(files, file)
		default:
			others = append(others, file)
		}
	}
	files = append(files, others...)
	var exempt []string
	for _, file := range files[:min(len(files), maxWorkflows)] {
		data, err := repo.Client.File(ctx, repo.Name, file)
		if err != nil && !unreadable(err) {
			return nil, err
		}
		exempt = append(exempt, config.StaleExempt(data)...)
	}
	slices.Sort(exempt)
	return slices.Compact(exempt), nil
}
