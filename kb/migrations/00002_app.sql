-- +goose Up
CREATE TABLE installations (
    id        BIGINT PRIMARY KEY, -- GitHub's
    account   TEXT    NOT NULL,
    url       TEXT    NOT NULL,
    suspended BOOLEAN NOT NULL,
    missing   TEXT    NOT NULL
);

CREATE TABLE watches (
    repo_id   BIGINT PRIMARY KEY REFERENCES repos (id) ON DELETE CASCADE,
    begun_for BIGINT  NOT NULL, -- the installation, or 0 for a source
    since     BIGINT  NOT NULL,
    borrowed  BOOLEAN NOT NULL,
    ready     BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE settings (
    repo_id        BIGINT PRIMARY KEY REFERENCES repos (id) ON DELETE CASCADE,
    holder         TEXT    NOT NULL,
    holder_id      BIGINT  NOT NULL,
    holder_public  BOOLEAN NOT NULL,
    error          TEXT    NOT NULL,
    sources        TEXT    NOT NULL,
    exempt         TEXT    NOT NULL,
    exempt_at      BIGINT  NOT NULL,
    text           TEXT    NOT NULL
);

CREATE TABLE decisions (
    id             BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    thread_id      BIGINT  NOT NULL UNIQUE REFERENCES threads (id) ON DELETE CASCADE,
    repo_id        BIGINT  NOT NULL,
    revision       BIGINT  NOT NULL,
    created_at     BIGINT  NOT NULL,
    verdict        TEXT    NOT NULL,
    action         TEXT    NOT NULL,
    status         TEXT    NOT NULL,
    mode           TEXT    NOT NULL,
    reason         TEXT    NOT NULL,
    note           TEXT    NOT NULL,
    cases          TEXT    NOT NULL,
    suggested      TEXT    NOT NULL, -- labels
    evidence       TEXT    NOT NULL,
    maintainer     TEXT    NOT NULL,
    round          BIGINT  NOT NULL,
    due_at         BIGINT  NOT NULL,
    comment_url    TEXT    NOT NULL,
    up             BIGINT  NOT NULL,
    down           BIGINT  NOT NULL,
    labels_kept    TEXT    NOT NULL,
    labels_removed TEXT    NOT NULL,
    linked         BOOLEAN NOT NULL,
    duplicate      BOOLEAN NOT NULL,
    wrong          BOOLEAN NOT NULL,
    checked_at     BIGINT  NOT NULL,
    comment        TEXT    NOT NULL
);
CREATE INDEX decisions_by_age ON decisions (created_at);
CREATE INDEX decisions_by_status ON decisions (status, repo_id);
CREATE INDEX decisions_by_due ON decisions (repo_id, due_at);

-- A source is GitHub's id of a repository, or 0 for the built-in playbook.
CREATE TABLE citations (
    decision_id BIGINT NOT NULL REFERENCES decisions (id) ON DELETE CASCADE,
    source      BIGINT NOT NULL,
    number      BIGINT NOT NULL,
    entry       TEXT   NOT NULL,
    PRIMARY KEY (decision_id, source, number, entry)
);
CREATE INDEX citations_by_source ON citations (source, number);

-- What a decision cited when it was marked wrong, whatever it has cited since.
CREATE TABLE wrong_citations (
    decision_id BIGINT NOT NULL REFERENCES decisions (id) ON DELETE CASCADE,
    source      BIGINT NOT NULL,
    number      BIGINT NOT NULL,
    entry       TEXT   NOT NULL,
    PRIMARY KEY (decision_id, source, number, entry)
);

CREATE TABLE actions (
    thread_id BIGINT  NOT NULL REFERENCES threads (id) ON DELETE CASCADE,
    name      TEXT    NOT NULL,
    begun_at  BIGINT  NOT NULL,
    done      BOOLEAN NOT NULL,
    PRIMARY KEY (thread_id, name)
);

-- These three are the job queue's, beside the tables that River makes itself.
CREATE TABLE inbox (
    id           BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    received_at  BIGINT NOT NULL,
    delivery     TEXT   NOT NULL,
    installation BIGINT NOT NULL,
    kind         TEXT   NOT NULL,
    args         JSONB  NOT NULL -- as River's, so that what it would refuse is refused here
);

CREATE TABLE deliveries (
    id          TEXT PRIMARY KEY,
    received_at BIGINT NOT NULL
);

CREATE TABLE locks (
    name       TEXT PRIMARY KEY,
    holder     TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);
