package app

import (
	"context"
	"errors"
	"log/slog"

	"precedent/app/event"
	"precedent/app/gh"
	"precedent/app/queue"
)

func (a *App) installationChanged(ctx context.Context, job event.Installation, _ *slog.Logger) error {
	return a.roster.Reconcile(ctx, job.Installation)
}

func (a *App) settingsPushed(ctx context.Context, job event.Settings, _ *slog.Logger) error {
	repo, err := a.roster.Open(ctx, job.Origin)
	if err != nil {
		return err
	}
	if err := a.roster.ReadSettings(ctx, repo, !job.Inherited); err != nil {
		return err
	}
	heirs, err := a.roster.Heirs(ctx, repo)
	if err != nil {
		return err
	}
	var jobs []queue.Job
	for _, heir := range heirs {
		heir.Delivery = job.Delivery
		jobs = append(jobs, event.Settings{Origin: heir, Inherited: true})
	}
	return a.queue.Add(ctx, jobs...)
}

func (a *App) releaseChanged(ctx context.Context, job event.Release, _ *slog.Logger) error {
	repo, err := a.roster.Open(ctx, job.Origin)
	if err != nil {
		return err
	}
	release, err := repo.Client.Release(ctx, repo.Name, job.Tag)
	if errors.Is(err, gh.ErrNotFound) {
		return a.store.DeleteRelease(ctx, repo.ID, job.Tag)
	}
	if err != nil {
		return err
	}
	return a.store.PutReleases(ctx, repo.ID, release)
}
