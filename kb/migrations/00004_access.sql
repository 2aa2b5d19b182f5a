-- +goose Up
CREATE TABLE sessions (
    digest     TEXT   PRIMARY KEY,
    user_id    BIGINT NOT NULL,
    token      BYTEA  NOT NULL,
    expires_at BIGINT NOT NULL
);

-- The App that set-up created. There is at most one.
CREATE TABLE credentials (
    id   BIGINT PRIMARY KEY CHECK (id = 1),
    data BYTEA  NOT NULL
);

CREATE TABLE setup_tokens (
    digest     TEXT   PRIMARY KEY,
    expires_at BIGINT NOT NULL
);
