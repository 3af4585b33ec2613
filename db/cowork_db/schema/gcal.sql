CREATE SCHEMA gcal;

CREATE SEQUENCE gcal.event_numbers;

CREATE TABLE gcal.events (
    -- Looks random but repeats from run to run, so that a recorded call can be replayed.
    id text PRIMARY KEY DEFAULT md5('event ' || nextval('gcal.event_numbers'))::uuid::text,
    summary text,
    description text,
    location text,
    start_datetime timestamptz,
    start_timezone text,
    end_datetime timestamptz,
    end_timezone text,
    status text DEFAULT 'confirmed',
    html_link text,
    creator jsonb,
    organizer jsonb,
    attendees jsonb DEFAULT '[]',
    recurrence jsonb,
    reminders jsonb,
    created timestamptz DEFAULT cowork.now(),
    updated timestamptz DEFAULT cowork.now()
);
