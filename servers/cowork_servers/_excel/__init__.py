"""The `excel` server: .xlsx workbooks in the workspace."""

from cowork_servers._excel import (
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

# Importing a module declares its tools.
__all__ = [
    "charts",
    "copying",
    "excel",
    "formatting",
    "merging",
    "pivots",
    "reading",
    "sheets",
    "shifting",
    "writing",
]
