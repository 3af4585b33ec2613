"""Takes an agent's statement from text to effect."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlglot import exp

from cowork_servers._kit import Context, ToolError
from cowork_servers._warehouse import (
    definitions,
    execution,
    expressions,
    namespaces,
    queries,
    system,
    writes,
)
from cowork_servers._warehouse.catalog import SEPARATOR, Table
from cowork_servers._warehouse.execution import Result
from cowork_servers._warehouse.parsing import TOO_COMPLEX, require_only
from cowork_servers._warehouse.scope import Relation, Scope, Statement
from cowork_servers._warehouse.sources import name_of
from cowork_servers._warehouse.store import Store
from cowork_servers._warehouse.values import Converter, listed, quoted


@contextmanager
def _bounded_depth() -> Iterator[None]:
    """Operators and aliases can nest without a bracket to count."""
    try:
        yield
    except RecursionError:
        raise ToolError(TOO_COMPLEX) from None


def _emptying(tables: Sequence[Table]) -> list[str]:
    """PostgreSQL cannot truncate a view, though it can delete through one."""
    stored = listed(table.sql for table in tables if table.relation == "TABLE")
    deletions = [f"DELETE FROM {table.sql}" for table in tables if table.relation != "TABLE"]
    return [f"TRUNCATE {stored}", *deletions] if stored else deletions


class Runner:
    """Runs the statements of one tool call."""

    def __init__(self, store: Store, context: Context) -> None:
        dialect, self._catalog = store.dialect, store.catalog(context)
        self._parse, self._db, self._login = dialect.parse, context.db, store.login(context)
        convert = Converter(context.now, rounds=dialect.is_standard)
        self._scope = Scope(
            Statement(self._catalog, dialect, convert, queries.query, expressions.value)
        )

    @_bounded_depth()
    def read(self, text: str, max_rows: int, max_bytes: int) -> Result:
        return execution.read(self._login, self._query(self._parse(text)), max_rows, max_bytes)

    @_bounded_depth()
    def write(self, text: str) -> str:
        node = self._parse(text)
        if isinstance(node, exp.Drop) and node.kind == "TABLE":
            require_only(node, "tables", "kind", "exists", "sync", "cluster")
            tables = self._tables(node.args["tables"], node)
            namespaces.drop_tables(self._db, self._catalog, tables)
            return f"Dropped: {listed(tables) or 'nothing'}."
        if isinstance(node, exp.TruncateTable):
            require_only(node, "expressions", "exists", "cluster")
            if tables := self._tables(node.expressions, node):
                self._run(_emptying(tables))
            return f"Emptied: {listed(tables) or 'nothing'}."
        if not (change := writes.change(node, self._scope)):
            raise ToolError(
                f"write_query takes {self._scope.dialect.wording['writes']}. Use read_query to "
                "read, and create_table for a new table."
            )
        return f"Rows {change[1]}: {self._run([change[0]])}."

    @_bounded_depth()
    def create(self, texts: Sequence[str], home: Sequence[str] = ()) -> str:
        """Create all of the tables or none."""
        statements, reports = [], []
        for node in map(self._parse, texts):
            path = definitions.place(node, self._catalog, home)
            name = ".".join(path)
            if not self._catalog.matching(path):
                table = quoted(self._catalog.store, SEPARATOR.join(path))
                statements += definitions.creation(node, table, self._scope)
                reports.append(f"Created {name}.")
            elif node.args.get("exists"):
                reports.append(f"{name} already exists, and was left as it is.")
            else:
                raise ToolError(f"{name} already exists. Choose another name, or drop it first.")
        self._run(statements)
        return " ".join(reports)

    def _query(self, node: exp.Expr) -> Relation:
        match node:
            case exp.Query() | exp.Values():
                return self._scope.query(node)
            case exp.Describe():
                return system.describe(self._catalog.table(name_of(node.this)))
            case exp.Command() if node.name.upper() == "SHOW":
                return system.show(node, self._catalog)
        raise ToolError(
            "Only SELECT, WITH, SHOW and DESCRIBE can be read. Use write_query to change rows, and "
            "create_table for a new table. There is no USE or SET: name tables as DB.SCHEMA.TABLE."
        )

    def _tables(self, nodes: Sequence[exp.Expr], statement: exp.Expr) -> list[Table]:
        names = [name_of(node) for node in nodes]
        if statement.args.get("exists"):
            names = [name for name in names if self._catalog.matching(name)]
        return [self._catalog.table(name) for name in names]

    def _run(self, statements: Sequence[str]) -> int:
        with execution.transaction(self._login):
            return sum(execution.write(self._login, statement) for statement in statements)
