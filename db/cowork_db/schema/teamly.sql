CREATE SCHEMA teamly;

CREATE TABLE teamly.spaces (
    id serial PRIMARY KEY,
    key text NOT NULL UNIQUE,
    name text NOT NULL,
    description text DEFAULT ''
);

CREATE TABLE teamly.pages (
    id serial PRIMARY KEY,
    space_id integer NOT NULL REFERENCES teamly.spaces ON DELETE CASCADE,
    title text NOT NULL,
    body text DEFAULT '',
    author text,
    parent_id integer REFERENCES teamly.pages ON DELETE SET NULL,
    created_at timestamptz DEFAULT cowork.now(),
    updated_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE teamly.labels (
    id serial PRIMARY KEY,
    name text NOT NULL UNIQUE
);

CREATE TABLE teamly.page_labels (
    page_id integer REFERENCES teamly.pages ON DELETE CASCADE,
    label_id integer REFERENCES teamly.labels ON DELETE CASCADE,
    PRIMARY KEY (page_id, label_id)
);
