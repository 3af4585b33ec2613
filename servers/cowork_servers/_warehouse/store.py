"""What sets one warehouse server apart from another."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlglot import exp

from cowork_db import Connection, restricted_login
from cowork_servers._kit import Context


@dataclass(frozen=True)
class Store:
    schema: str
    """The PostgreSQL schema that holds its tables, each named DATABASE__SCHEMA__TABLE."""
    parse: Callable[[str], exp.Expr]
    """Reads a statement in its dialect."""

    def login(self, context: Context) -> Connection:
        """The only connection that runs an agent's SQL."""
        return context.once(self._log_in)

    def _log_in(self, context: Context) -> Connection:
        return restricted_login(context.database, self.schema, context.actor)
