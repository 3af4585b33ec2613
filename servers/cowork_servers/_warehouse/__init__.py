"""The `clickhouse`, `snowflake` and `hr1c` servers: a data warehouse over PostgreSQL.

An agent's statement is parsed, then compiled node by node into SQL of our own writing. What the
compiler does not know it refuses, so none of the agent's text reaches PostgreSQL except as a quoted
name or literal.
"""

from cowork_servers._warehouse.dialect import CLICKHOUSE
from cowork_servers._warehouse.snow import SNOWFLAKE
from cowork_servers._warehouse.store import Store
from cowork_servers._warehouse.tools import product

clickhouse = product("clickhouse", Store("sf_data", CLICKHOUSE, exports=True))
snowflake = product("snowflake", Store("sf_data", SNOWFLAKE))
hr1c = product("hr1c", Store("hr1c_data", SNOWFLAKE))
