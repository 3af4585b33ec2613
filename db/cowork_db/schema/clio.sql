-- Practice management, as one account sees it: a matter that it may not open is not here.
CREATE SCHEMA clio;

CREATE TABLE clio.users (
    id integer PRIMARY KEY,
    name text NOT NULL,
    email text NOT NULL,
    title text NOT NULL,
    -- partner, counsel, associate, paralegal or staff
    role text NOT NULL,
    enabled boolean NOT NULL
);

-- One row: whom the tools act for.
CREATE TABLE clio.account (user_id integer NOT NULL REFERENCES clio.users, firm text NOT NULL);

CREATE TABLE clio.contacts (
    id integer PRIMARY KEY,
    type text NOT NULL CHECK (type IN ('Person', 'Company')),
    name text NOT NULL,
    email text,
    title text,
    -- A person's employer.
    company_id integer,
    is_client boolean NOT NULL
);

CREATE TABLE clio.matters (
    id integer PRIMARY KEY,
    display_number text NOT NULL UNIQUE,
    -- What people call it.
    name text NOT NULL,
    description text NOT NULL,
    status text NOT NULL CHECK (status IN ('Open', 'Pending', 'Closed')),
    client_id integer NOT NULL REFERENCES clio.contacts,
    practice_area text NOT NULL,
    responsible_attorney_id integer NOT NULL REFERENCES clio.users,
    open_date date NOT NULL,
    close_date date
);

CREATE TABLE clio.matter_users (
    matter_id integer REFERENCES clio.matters,
    user_id integer REFERENCES clio.users,
    PRIMARY KEY (matter_id, user_id)
);

CREATE TABLE clio.matter_contacts (
    matter_id integer REFERENCES clio.matters,
    contact_id integer REFERENCES clio.contacts,
    -- client, client contact, opposing party or other party
    relationship text NOT NULL,
    PRIMARY KEY (matter_id, contact_id)
);

CREATE TABLE clio.matter_history (
    id integer PRIMARY KEY,
    matter_id integer NOT NULL REFERENCES clio.matters,
    at timestamptz NOT NULL,
    user_id integer NOT NULL REFERENCES clio.users,
    -- status, responsible_attorney or team. People are given by name.
    field text NOT NULL,
    old_value text,
    new_value text
);

-- Time entries. One that is billed names its bill.
CREATE TABLE clio.activities (
    id integer PRIMARY KEY,
    matter_id integer NOT NULL REFERENCES clio.matters,
    user_id integer NOT NULL REFERENCES clio.users,
    date date NOT NULL,
    hours numeric(4, 1) NOT NULL,
    category text NOT NULL,
    note text NOT NULL,
    bill text
);

CREATE INDEX ON clio.activities (matter_id);

CREATE TABLE clio.notes (
    id integer PRIMARY KEY,
    matter_id integer NOT NULL REFERENCES clio.matters,
    user_id integer NOT NULL REFERENCES clio.users,
    date date NOT NULL,
    subject text NOT NULL,
    detail text NOT NULL
);
