"""The `google_sheet` server: online spreadsheets in the `gsheet` schema."""

# Importing a module declares its tools.
from cowork_servers._sheets import batch, drive, reading, writing  # noqa: F401
from cowork_servers._sheets.product import google_sheet

__all__ = ["google_sheet"]
