-- The LaTeX sources of preprints. An earlier version has its own row, with an id like 2401.90001v1.
CREATE SCHEMA arxiv_latex;

CREATE TABLE arxiv_latex.papers (
    id text PRIMARY KEY,
    title text,
    abstract text,
    -- The source as one file. raw_latex is read if this is null.
    full_prompt text,
    -- An array of {"title", "content"}. If null, the sections are found in the source.
    sections jsonb,
    raw_latex text,
    processed_at timestamptz DEFAULT cowork.now()
);
