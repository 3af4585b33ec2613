"""The tables that upstream's tasks start from, alone or around those of a dump."""

from psycopg import sql

from cowork_db._blueprint import schema_sql
from cowork_db._database import Connection

_SHARED = (
    *("arxiv", "arxiv_latex", "canvas", "email", "gcal", "gform", "gsheet", "moex", "notion"),
    *("recipes", "rzd", "scholarly", "teamly", "warehouse", "wc", "youtube"),
)
_STORES = ("sf_data", "hr1c_data")
"""Agents list these schemas' tables, so a dump's get none added."""
_SCHEMAS = (*_SHARED, *_STORES, "train", "yf")

# With an empty table of folders, the learning platform would disown those that files name.
_LACKING = """
    SELECT relname FROM pg_class WHERE relnamespace = %s::regnamespace AND relkind = 'r'
      AND oid IS DISTINCT FROM to_regclass('canvas.folders')
    EXCEPT SELECT relname FROM pg_class WHERE relnamespace = %s::regnamespace
"""
# Upstream's runners make this change to the dump before every task.
_CASCADE = """
    ALTER TABLE email.sent_log DROP CONSTRAINT sent_log_message_id_fkey,
    ADD CONSTRAINT sent_log_message_id_fkey FOREIGN KEY (message_id) REFERENCES email.messages (id)
        ON DELETE CASCADE
"""
_MAILBOX = """
    INSERT INTO email.folders (name)
    SELECT unnest(ARRAY['INBOX', 'Sent', 'Drafts', 'Trash'])
    WHERE NOT EXISTS (TABLE email.folders);
    INSERT INTO email.account_config (email, name)
    SELECT 'user@example.com', 'PG Email User' WHERE NOT EXISTS (TABLE email.account_config)
"""


def add_upstream_tables(connection: Connection) -> None:
    """Create every table that the database lacks. Those that it has keep their columns and rows.

    Its own schemas step aside while the empty ones are made, and then take what they lack.
    """
    found = connection.execute(
        "SELECT nspname FROM pg_namespace WHERE nspname = ANY(%s)", [list(_SCHEMAS)]
    )
    aside = {row["nspname"]: f"dumped_{row['nspname']}" for row in found}
    for name, dumped in aside.items():
        _run(connection, "ALTER SCHEMA {} RENAME TO {}", name, dumped)
    for name in (*_SHARED, "upstream"):
        connection.execute(schema_sql(name))
    for name, dumped in aside.items():
        if name not in _STORES:
            for row in connection.execute(_LACKING, [name, dumped]):
                _run(connection, "ALTER TABLE {}.{} SET SCHEMA {}", name, row["relname"], dumped)
        _run(connection, "DROP SCHEMA {0} CASCADE; ALTER SCHEMA {1} RENAME TO {0}", name, dumped)
    if connection.execute(
        "SELECT FROM pg_constraint WHERE conname = 'sent_log_message_id_fkey'"
        " AND conrelid = 'email.sent_log'::regclass AND confdeltype <> 'c'"
    ).rowcount:
        connection.execute(_CASCADE)
    connection.execute(_MAILBOX)


def _run(connection: Connection, statement: str, *names: str) -> None:
    connection.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))
