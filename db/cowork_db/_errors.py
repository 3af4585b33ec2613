class DatabaseUnavailable(Exception):
    """PostgreSQL cannot be started, reached or used. The message names the cause and the remedy."""


class BadDump(Exception):
    """A dump cannot be read or loaded. The message names the file and, if it can, the line."""
