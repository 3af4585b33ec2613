class DatabaseUnavailable(Exception):
    """PostgreSQL cannot be started, reached or used. The message names the cause and the remedy."""
