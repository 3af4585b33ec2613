"""The `clickhouse` server: a data warehouse that speaks ClickHouse's SQL over PostgreSQL.

An agent's statement is parsed, then compiled node by node into SQL of our own writing. What the
compiler does not know it refuses, so none of the agent's text reaches PostgreSQL except as a quoted
name or literal.
"""

from cowork_servers._warehouse import parsing
from cowork_servers._warehouse.store import Store
from cowork_servers._warehouse.tools import product

clickhouse = product("clickhouse", Store(schema="sf_data", parse=parsing.parse))
