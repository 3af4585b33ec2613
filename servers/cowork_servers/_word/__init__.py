"""The `word` server: .docx files in the workspace."""

from cowork_servers._word.tools import content, files, reading, revising, tables, word

__all__ = ["content", "files", "reading", "revising", "tables", "word"]
