"""What a template database is made from."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from cowork_db._database import Connection

_PACKAGE = Path(__file__).parent


def schema_sql(name: str) -> str:
    """The statements that create one schema and its tables."""
    return (_PACKAGE / "schema" / f"{name}.sql").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Blueprint:
    """A recipe for a database.

    `inputs` must change whenever `fill` would write something else. `now` carries a `ZoneInfo`,
    which becomes the time zone of every connection.
    """

    inputs: str
    now: datetime
    fill: Callable[[Connection], None]
    restore: Callable[[Connection], None] | None = None
    """Runs before `fill`, on the empty database and outside any transaction."""
    real_time: bool = False
    """Whether the clones' `now` is the host's clock. Only the zone of `now` counts then."""

    @cached_property
    def key(self) -> str:
        """The name under which the built template is cached."""
        digest = hashlib.sha256(
            f"{self.inputs}\0{self.now.isoformat()}\0{self.now.tzinfo}".encode()
        )
        for source in sorted([*_PACKAGE.glob("*.py"), *_PACKAGE.glob("schema/*.sql")]):
            digest.update(source.read_bytes())
        return digest.hexdigest()[:16]

    def build(self, connection: Connection) -> None:
        """Turn an empty database into the template."""
        if self.restore:
            self.restore(connection)
        with connection.transaction():
            connection.execute(schema_sql("cowork"))
            connection.execute("INSERT INTO cowork.clock VALUES (%s)", [self.now])
            self.fill(connection)
            connection.execute("SELECT cowork.watch_tables()")
        # Frozen and analysed once, so that no clone rewrites pages or plans blind. A small sample
        # is enough for tables of this size, and takes half the time.
        connection.execute("SET default_statistics_target = 10")
        connection.execute("VACUUM (FREEZE, ANALYZE)")
