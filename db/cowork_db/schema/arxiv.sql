-- A preprint archive, with the latest version of each paper as Markdown.
CREATE SCHEMA arxiv;

CREATE TABLE arxiv.papers (
    id text PRIMARY KEY,
    title text,
    -- An array of names, or of {"name"}.
    authors jsonb,
    summary text,
    categories jsonb,
    primary_category text,
    published timestamptz,
    updated timestamptz,
    doi text,
    journal_ref text,
    comment text,
    -- Ends in the id and the version, as in 2401.90001v2.
    pdf_url text,
    links jsonb,
    markdown_content text,
    is_downloaded boolean DEFAULT false
);
