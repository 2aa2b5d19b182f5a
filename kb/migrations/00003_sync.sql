-- +goose Up
-- How far the fetching of a repository's history has come, as JSON.
CREATE TABLE sync_states (
    repo_id BIGINT PRIMARY KEY REFERENCES repos (id) ON DELETE CASCADE,
    state   TEXT   NOT NULL
);
