"""The `excel` server: .xlsx workbooks in the workspace."""

from cowork_servers._excel import (  # noqa: F401 - importing a module declares its tools.
    charts,
    copying,
    formatting,
    merging,
    pivots,
    reading,
    sheets,
    shifting,
    writing,
)
from cowork_servers._excel.product import excel

__all__ = ["excel"]
