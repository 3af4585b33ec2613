CREATE SCHEMA email;

CREATE TABLE email.folders (
    id serial PRIMARY KEY,
    name text NOT NULL UNIQUE,
    delimiter text DEFAULT '/',
    flags jsonb DEFAULT '[]',
    message_count integer DEFAULT 0,
    unread_count integer DEFAULT 0
);

INSERT INTO email.folders (name) VALUES ('INBOX'), ('Sent'), ('Drafts'), ('Trash');

CREATE TABLE email.messages (
    id serial PRIMARY KEY,
    folder_id integer REFERENCES email.folders,
    message_id text UNIQUE,
    subject text,
    from_addr text,
    to_addr jsonb DEFAULT '[]',
    cc_addr jsonb DEFAULT '[]',
    bcc_addr jsonb DEFAULT '[]',
    date timestamptz DEFAULT cowork.now(),
    body_text text,
    body_html text,
    is_read boolean DEFAULT false,
    is_important boolean DEFAULT false,
    is_flagged boolean DEFAULT false,
    in_reply_to text,
    references_header text,
    size integer DEFAULT 0,
    created_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE email.attachments (
    id serial PRIMARY KEY,
    message_id integer REFERENCES email.messages ON DELETE CASCADE,
    filename text,
    content_type text,
    size integer DEFAULT 0,
    content bytea,
    content_id text
);

CREATE TABLE email.sent_log (
    id serial PRIMARY KEY,
    message_id integer REFERENCES email.messages ON DELETE CASCADE,
    sent_at timestamptz DEFAULT cowork.now()
);

CREATE TABLE email.drafts (
    id serial PRIMARY KEY,
    subject text,
    from_addr text,
    to_addr jsonb DEFAULT '[]',
    cc_addr jsonb DEFAULT '[]',
    bcc_addr jsonb DEFAULT '[]',
    body_text text,
    body_html text,
    created_at timestamptz DEFAULT cowork.now(),
    updated_at timestamptz DEFAULT cowork.now()
);

-- The first row is the owner of the mailbox and the calendar.
CREATE TABLE email.account_config (
    id serial PRIMARY KEY,
    email text,
    name text
);
