-- A task's own web pages. The schema is made when a task serves its first.
CREATE SCHEMA web;

CREATE TABLE web.pages (
    port integer,
    -- Decoded, and with its query's parameters sorted.
    path text,
    method text CHECK (method IN ('GET', 'POST')),
    media_type text,
    content bytea,
    -- Where a redirect leads.
    location text,
    -- The table in which a form's submissions are stored. The content is then the reply.
    target text,
    PRIMARY KEY (port, path, method)
);
