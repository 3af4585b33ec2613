-- Two indexes of papers. No tool writes to them.
CREATE SCHEMA scholarly;

CREATE TABLE scholarly.arxiv_papers (
    id text PRIMARY KEY,
    title text,
    authors jsonb,
    abstract text,
    categories jsonb,
    primary_category text,
    published timestamptz,
    updated timestamptz,
    doi text,
    journal_ref text,
    comment text,
    pdf_url text,
    html_url text
);

-- The citation index. It may hold a paper more than once.
CREATE TABLE scholarly.scholar_papers (
    id serial PRIMARY KEY,
    title text,
    authors jsonb,
    abstract text,
    pub_year integer,
    venue text,
    citation_count integer DEFAULT 0,
    url text,
    eprint_url text,
    pub_url text,
    bib jsonb
);
