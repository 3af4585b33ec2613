-- Document management, as one account sees it: a workspace that it may not open is not here.
CREATE SCHEMA imanage;

CREATE TABLE imanage.libraries (name text PRIMARY KEY, description text NOT NULL);

CREATE TABLE imanage.users (
    id text PRIMARY KEY,
    name text NOT NULL,
    email text NOT NULL,
    enabled boolean NOT NULL
);

-- One row: whom the tools act for.
CREATE TABLE imanage.account (user_id text NOT NULL REFERENCES imanage.users);

-- The folders that a new workspace starts with.
CREATE TABLE imanage.templates (
    library text REFERENCES imanage.libraries,
    name text,
    folders jsonb NOT NULL,
    PRIMARY KEY (library, name)
);

-- Workspaces and folders are both containers, and no two containers have one number.
CREATE TABLE imanage.workspaces (
    number integer PRIMARY KEY,
    library text NOT NULL REFERENCES imanage.libraries,
    name text NOT NULL,
    description text NOT NULL,
    -- Null in a workspace of the firm's own.
    client text,
    matter text,
    owner text NOT NULL REFERENCES imanage.users,
    created timestamptz NOT NULL
);

CREATE TABLE imanage.folders (
    number integer PRIMARY KEY,
    workspace integer NOT NULL REFERENCES imanage.workspaces,
    name text NOT NULL
);

CREATE TABLE imanage.documents (
    number integer PRIMARY KEY,
    folder integer NOT NULL REFERENCES imanage.folders,
    name text NOT NULL,
    class text NOT NULL,
    extension text NOT NULL
);

-- Counted from 1. The content is Markdown, whatever the extension, except in a CSV file.
CREATE TABLE imanage.versions (
    document integer REFERENCES imanage.documents,
    version integer,
    author text NOT NULL REFERENCES imanage.users,
    saved timestamptz NOT NULL,
    comment text DEFAULT '',
    content text NOT NULL,
    PRIMARY KEY (document, version)
);
