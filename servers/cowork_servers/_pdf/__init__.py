"""The `pdf-tools` server: reading, searching, joining and splitting the workspace's PDF files."""

# Importing a module declares its tools.
from cowork_servers._pdf import pages, searching  # noqa: F401
from cowork_servers._pdf.product import pdf_tools

__all__ = ["pdf_tools"]
