CREATE SCHEMA gsheet;

-- Ids made from this look random but repeat from run to run, so that a call can be replayed.
CREATE SEQUENCE gsheet.numbers;

CREATE TABLE gsheet.folders (
    id text PRIMARY KEY DEFAULT md5('folder ' || nextval('gsheet.numbers'))::uuid::text,
    name text,
    parent_id text,
    created_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE gsheet.spreadsheets (
    id text PRIMARY KEY DEFAULT md5('spreadsheet ' || nextval('gsheet.numbers'))::uuid::text,
    title text NOT NULL,
    folder_id text,
    created_at timestamptz DEFAULT cowork.now(),
    updated_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE gsheet.sheets (
    id serial PRIMARY KEY,
    spreadsheet_id text NOT NULL REFERENCES gsheet.spreadsheets ON DELETE CASCADE,
    title text NOT NULL,
    index integer DEFAULT 0,
    row_count integer DEFAULT 1000,
    column_count integer DEFAULT 26,
    -- Frozen rows and columns, gridlines and the tab's colour.
    looks jsonb
);

CREATE TABLE gsheet.cells (
    id serial PRIMARY KEY,
    spreadsheet_id text NOT NULL REFERENCES gsheet.spreadsheets ON DELETE CASCADE,
    sheet_id integer NOT NULL REFERENCES gsheet.sheets ON DELETE CASCADE,
    -- Both count from 0.
    row_index integer NOT NULL,
    col_index integer NOT NULL,
    -- What was typed. A formula's result is never stored.
    value text,
    formula text,
    formatted_value text,
    cell_format jsonb,
    UNIQUE (spreadsheet_id, sheet_id, row_index, col_index)
);

CREATE TABLE gsheet.permissions (
    id text PRIMARY KEY DEFAULT md5('permission ' || nextval('gsheet.numbers'))::uuid::text,
    spreadsheet_id text REFERENCES gsheet.spreadsheets ON DELETE CASCADE,
    email_address text,
    role text,
    type text DEFAULT 'user',
    created_at timestamptz DEFAULT cowork.now(),
    notified boolean DEFAULT false
);
