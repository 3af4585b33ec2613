"""What every server is made of: one way to declare a tool, reach a file, filter, page and fail."""

from cowork_servers._kit.context import Context
from cowork_servers._kit.errors import ToolError, choose, is_machine_fault, not_found
from cowork_servers._kit.media import media_type_of
from cowork_servers._kit.paging import page_of, window_of
from cowork_servers._kit.product import Effect, Product
from cowork_servers._kit.results import to_json
from cowork_servers._kit.rows import given, pick, without
from cowork_servers._kit.schema import Count, Shape
from cowork_servers._kit.tables import Filter, Table, View, among, between, contains, equal
from cowork_servers._kit.words import Query, excerpt, folded, has_words
from cowork_servers._kit.workspace import MAX_FILE_BYTES, Workspace

__all__ = [
    "MAX_FILE_BYTES",
    "Context",
    "Count",
    "Effect",
    "Filter",
    "Product",
    "Query",
    "Shape",
    "Table",
    "ToolError",
    "View",
    "Workspace",
    "among",
    "between",
    "choose",
    "contains",
    "equal",
    "excerpt",
    "folded",
    "given",
    "has_words",
    "is_machine_fault",
    "media_type_of",
    "not_found",
    "page_of",
    "pick",
    "to_json",
    "window_of",
    "without",
]
