-- What the warehouse servers keep beside their tables. Empty until an agent writes to it.
CREATE SCHEMA warehouse;

-- A table's name holds its database and schema, so only empty ones need a row here.
CREATE TABLE warehouse.namespaces (
    store text NOT NULL,
    database text NOT NULL,
    schema text
);

CREATE TABLE warehouse.insights (
    id serial PRIMARY KEY,
    store text NOT NULL,
    insight text NOT NULL
);
