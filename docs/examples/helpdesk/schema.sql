CREATE SCHEMA helpdesk;

CREATE TABLE helpdesk.engineers (
    login text PRIMARY KEY,
    topic text NOT NULL,
    on_duty boolean NOT NULL
);

CREATE TABLE helpdesk.tickets (
    id integer PRIMARY KEY,
    customer text NOT NULL,
    topic text NOT NULL,
    status text NOT NULL CHECK (status IN ('open', 'closed')),
    minutes_down integer NOT NULL DEFAULT 0,
    assignee text REFERENCES helpdesk.engineers
);
