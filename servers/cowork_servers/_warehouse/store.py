"""What sets one warehouse server apart from another."""

from dataclasses import dataclass

from cowork_db import Connection, restricted_login
from cowork_servers._kit import Context
from cowork_servers._warehouse.catalog import Catalog
from cowork_servers._warehouse.dialect import Dialect


@dataclass(frozen=True, eq=False)
class Store:
    schema: str
    """The PostgreSQL schema that holds its tables, each named DATABASE__SCHEMA__TABLE."""
    dialect: Dialect
    exports: bool = False
    """Whether it has the tool that saves a result as a file."""

    def catalog(self, context: Context) -> Catalog:
        return Catalog(context.db, self.schema, self.dialect.spell)

    def login(self, context: Context) -> Connection:
        """The only connection that runs an agent's SQL."""
        return context.once(self._log_in)

    def _log_in(self, context: Context) -> Connection:
        return restricted_login(context.database, self.schema, context.actor)
