CREATE SCHEMA notion;

CREATE SEQUENCE notion.numbers;

-- Ids repeat from run to run, so that a recorded call can be replayed. They also rise, which keeps
-- what was made at one instant in the order of its making.
CREATE FUNCTION notion.next_id() RETURNS text
    LANGUAGE sql
    RETURN (SELECT overlay(md5(n::text) PLACING to_hex(4026531840 + n) FROM 1)::uuid::text
            FROM nextval('notion.numbers') n);

CREATE TABLE notion.users (
    id text PRIMARY KEY DEFAULT notion.next_id(),
    name text,
    type text,
    person jsonb
);

CREATE TABLE notion.databases (
    id text PRIMARY KEY DEFAULT notion.next_id(),
    object text DEFAULT 'database',
    created_time timestamptz DEFAULT cowork.now(),
    last_edited_time timestamptz DEFAULT cowork.now(),
    title jsonb DEFAULT '[]',
    description jsonb DEFAULT '[]',
    icon jsonb,
    cover jsonb,
    properties jsonb DEFAULT '{}',
    parent jsonb,
    is_inline boolean DEFAULT false,
    archived boolean DEFAULT false
);

-- A row of a database is a page whose parent has a database_id.
CREATE TABLE notion.pages (
    id text PRIMARY KEY DEFAULT notion.next_id(),
    object text DEFAULT 'page',
    created_time timestamptz DEFAULT cowork.now(),
    last_edited_time timestamptz DEFAULT cowork.now(),
    created_by jsonb,
    last_edited_by jsonb,
    cover jsonb,
    icon jsonb,
    parent jsonb,
    archived boolean DEFAULT false,
    in_trash boolean DEFAULT false,
    properties jsonb DEFAULT '{}',
    url text,
    public_url text
);

CREATE TABLE notion.blocks (
    id text PRIMARY KEY DEFAULT notion.next_id(),
    object text DEFAULT 'block',
    parent_type text,
    parent_id text,
    created_time timestamptz DEFAULT cowork.now(),
    last_edited_time timestamptz DEFAULT cowork.now(),
    created_by jsonb,
    last_edited_by jsonb,
    type text,
    has_children boolean DEFAULT false,
    archived boolean DEFAULT false,
    in_trash boolean DEFAULT false,
    block_data jsonb DEFAULT '{}',
    position integer DEFAULT 0
);

CREATE TABLE notion.comments (
    id text PRIMARY KEY DEFAULT notion.next_id(),
    object text DEFAULT 'comment',
    parent jsonb,
    discussion_id text,
    created_time timestamptz DEFAULT cowork.now(),
    last_edited_time timestamptz DEFAULT cowork.now(),
    rich_text jsonb DEFAULT '[]',
    created_by jsonb
);
