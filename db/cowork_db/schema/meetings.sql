-- Recorded meetings, as one account sees them: one that was not shared with it is not here.
CREATE SCHEMA meetings;

CREATE TABLE meetings.meetings (
    id text PRIMARY KEY,
    title text NOT NULL,
    starts timestamptz NOT NULL,
    ends timestamptz NOT NULL,
    organizer text NOT NULL,
    -- Those who came, each {"name", "email"}.
    participants jsonb NOT NULL
);

CREATE TABLE meetings.turns (
    meeting_id text REFERENCES meetings.meetings,
    position integer,
    -- Since the meeting began.
    seconds integer NOT NULL,
    speaker text NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (meeting_id, position)
);
