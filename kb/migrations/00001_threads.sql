-- Migrations are written once, for PostgreSQL, in what SQLite understands too
-- (see migrate.go). A time is a BIGINT of microseconds since 1970, or 0 for none.

-- +goose Up
CREATE TABLE store (
    id       BIGINT PRIMARY KEY CHECK (id = 1),
    identity TEXT   NOT NULL,
    seq      BIGINT NOT NULL
);

CREATE TABLE repos (
    id           BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         TEXT    NOT NULL,
    folded_name  TEXT    NOT NULL UNIQUE,
    github_id    BIGINT  NOT NULL DEFAULT 0,
    installation BIGINT  NOT NULL DEFAULT 0,
    public       BOOLEAN NOT NULL DEFAULT FALSE,
    posts        BIGINT  NOT NULL DEFAULT 0,
    seq          BIGINT  NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX repos_by_github_id ON repos (github_id) WHERE github_id <> 0;

-- The long columns come last, so that SQLite reads the others without them.
CREATE TABLE threads (
    id                 BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    repo_id            BIGINT  NOT NULL REFERENCES repos (id) ON DELETE CASCADE,
    number             BIGINT  NOT NULL,
    kind               TEXT    NOT NULL,
    github_id          BIGINT  NOT NULL,
    node_id            TEXT    NOT NULL,
    url                TEXT    NOT NULL,
    title              TEXT    NOT NULL,
    author             TEXT    NOT NULL,
    author_bot         BOOLEAN NOT NULL,
    author_association TEXT    NOT NULL,
    labels             TEXT    NOT NULL,
    own_labels         TEXT    NOT NULL,
    milestone          TEXT    NOT NULL,
    category           TEXT    NOT NULL,
    base               TEXT    NOT NULL,
    locked             BOOLEAN NOT NULL,
    created_at         BIGINT  NOT NULL,
    updated_at         BIGINT  NOT NULL,
    closed_at          BIGINT  NOT NULL,
    merged_at          BIGINT  NOT NULL,
    state_reason       TEXT    NOT NULL,
    hidden             BOOLEAN NOT NULL,
    corrected_by       TEXT    NOT NULL,
    corrected_at       BIGINT  NOT NULL,
    correction_url     TEXT    NOT NULL,
    correction         TEXT    NOT NULL,
    body               TEXT    NOT NULL,
    comments           BYTEA   NOT NULL,
    UNIQUE (repo_id, number)
);
CREATE INDEX threads_by_age ON threads (repo_id, created_at, number);
CREATE INDEX threads_by_milestone ON threads (repo_id, milestone) WHERE milestone <> '';

-- The latest change to each thread. A row outlives its thread, and is then the
-- news of its deletion.
CREATE TABLE changes (
    seq       BIGINT PRIMARY KEY,
    thread_id BIGINT NOT NULL UNIQUE,
    repo_id   BIGINT NOT NULL
);

-- Who mentions whom. The target is a name, because it may arrive later or never.
CREATE TABLE links (
    number      BIGINT NOT NULL,
    folded_name TEXT   NOT NULL,
    thread_id   BIGINT NOT NULL REFERENCES threads (id) ON DELETE CASCADE,
    PRIMARY KEY (number, folded_name, thread_id)
);
CREATE INDEX links_by_thread ON links (thread_id);

CREATE TABLE releases (
    repo_id      BIGINT  NOT NULL REFERENCES repos (id) ON DELETE CASCADE,
    tag          TEXT    NOT NULL,
    name         TEXT    NOT NULL,
    url          TEXT    NOT NULL,
    prerelease   BOOLEAN NOT NULL,
    published_at BIGINT  NOT NULL,
    body         TEXT    NOT NULL,
    PRIMARY KEY (repo_id, tag)
);

CREATE TABLE learned (
    repo_id BIGINT NOT NULL REFERENCES repos (id) ON DELETE CASCADE,
    name    TEXT   NOT NULL,
    version BIGINT NOT NULL,
    seq     BIGINT NOT NULL,
    data    BYTEA,
    PRIMARY KEY (repo_id, name)
);
