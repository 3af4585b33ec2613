-- The chat, as one account sees it: a conversation that it may not read is not here.
CREATE SCHEMA slack;

CREATE TABLE slack.users (
    id text PRIMARY KEY,
    name text NOT NULL,
    real_name text NOT NULL,
    email text NOT NULL,
    title text NOT NULL,
    status_text text DEFAULT '',
    is_bot boolean NOT NULL DEFAULT false,
    deleted boolean NOT NULL DEFAULT false
);

-- One row: whom the tools act for.
CREATE TABLE slack.account (user_id text NOT NULL REFERENCES slack.users, locale text NOT NULL);

CREATE TABLE slack.channels (
    id text PRIMARY KEY,
    -- Null for a direct conversation.
    name text UNIQUE,
    kind text NOT NULL CHECK (kind IN ('public_channel', 'private_channel', 'im', 'mpim')),
    purpose text DEFAULT '',
    is_archived boolean NOT NULL DEFAULT false,
    created timestamptz NOT NULL DEFAULT cowork.now()
);

CREATE TABLE slack.members (
    channel_id text REFERENCES slack.channels,
    user_id text REFERENCES slack.users,
    PRIMARY KEY (channel_id, user_id)
);

CREATE TABLE slack.messages (
    channel_id text REFERENCES slack.channels,
    -- Seconds since 1970, with six places: 1767600000.000100.
    ts text,
    user_id text NOT NULL REFERENCES slack.users,
    text text NOT NULL,
    -- The `ts` of the message that this replies to. Null for that message itself.
    thread_ts text,
    reply_broadcast boolean NOT NULL DEFAULT false,
    PRIMARY KEY (channel_id, ts)
);

CREATE TABLE slack.reactions (
    channel_id text,
    ts text,
    emoji text,
    user_id text REFERENCES slack.users,
    PRIMARY KEY (channel_id, ts, emoji, user_id)
);

-- The workspace's own, besides the standard ones.
CREATE TABLE slack.emojis (name text PRIMARY KEY);

-- A text file that came with a message.
CREATE TABLE slack.files (
    id text PRIMARY KEY,
    channel_id text NOT NULL REFERENCES slack.channels,
    ts text NOT NULL,
    name text NOT NULL,
    mimetype text NOT NULL,
    content text NOT NULL
);

CREATE TABLE slack.canvases (
    id text PRIMARY KEY,
    title text NOT NULL,
    content text NOT NULL,
    user_id text NOT NULL REFERENCES slack.users
);

CREATE TABLE slack.drafts (
    id text PRIMARY KEY,
    channel_id text NOT NULL REFERENCES slack.channels,
    user_id text NOT NULL REFERENCES slack.users,
    text text NOT NULL,
    thread_ts text
);

-- The world's clock stands still, so none of these is ever posted.
CREATE TABLE slack.scheduled_messages (
    id text PRIMARY KEY,
    channel_id text NOT NULL REFERENCES slack.channels,
    user_id text NOT NULL REFERENCES slack.users,
    text text NOT NULL,
    thread_ts text,
    reply_broadcast boolean NOT NULL DEFAULT false,
    post_at timestamptz NOT NULL
);

CREATE INDEX ON slack.messages (channel_id, thread_ts) WHERE thread_ts IS NOT NULL;
