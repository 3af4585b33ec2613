"""The `word` server: .docx files in the workspace."""

from cowork_servers._word.tools import (  # noqa: F401 - importing a module declares its tools.
    comments,
    content,
    files,
    footnotes,
    protecting,
    reading,
    revising,
    table_looks,
    table_sizes,
    tables,
    word,
)

__all__ = ["word"]
