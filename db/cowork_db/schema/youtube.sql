-- A video site. No tool writes to it.
CREATE SCHEMA youtube;

CREATE TABLE youtube.channels (
    channel_id text PRIMARY KEY,
    title text,
    description text,
    custom_url text,
    published_at timestamptz,
    subscriber_count bigint,
    video_count integer,
    view_count bigint,
    uploads_playlist_id text
);

CREATE TABLE youtube.videos (
    video_id text PRIMARY KEY,
    title text,
    description text,
    channel_id text,
    channel_title text,
    published_at timestamptz,
    -- ISO 8601, such as PT4M5S.
    duration text,
    view_count bigint,
    like_count bigint,
    comment_count bigint,
    tags text[]
);

CREATE TABLE youtube.playlists (
    playlist_id text PRIMARY KEY,
    title text,
    description text,
    channel_id text,
    published_at timestamptz,
    item_count integer
);

CREATE TABLE youtube.playlist_items (
    playlist_id text,
    video_id text,
    -- Counted from 0.
    position integer,
    title text,
    description text,
    -- When the video was added to the playlist.
    published_at timestamptz
);

CREATE TABLE youtube.transcripts (
    video_id text NOT NULL,
    language text,
    title text,
    -- The plain text of a transcript that has no snippets.
    content text,
    -- An array of {"text", "start", "duration"}, in seconds.
    snippets jsonb
);
