"""What grading must know of each product's tables, beyond their rows. Most need no entry."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cowork_db import Change, Row
from cowork_servers._memory import MEMORY_FILE


@dataclass(frozen=True)
class Traits:
    """Of one table."""

    incidental: Collection[str] = ()
    """Columns that tools change in passing, and that nobody would call a change."""
    reissued: Collection[str] = ()
    """Columns that differ when a row is deleted and then made again just as it was."""
    settable: Sequence[str] = ()
    """The columns that a tool sets, if it sets only some."""
    is_blank: Callable[[Row], bool] | None = None
    """Whether a row is as good as none."""
    scratch: bool = False
    """A new row is the agent's own note, which nobody else relies on."""
    moved_by_others: bool = False
    """A row of the agent's is graded as its colleagues have left it."""


@dataclass(frozen=True)
class Product:
    tables: Mapping[str, Traits] = field(default_factory=dict)
    leftovers: Callable[[Sequence[Change]], list[Change]] | None = None
    """Picks from the product's changes, if there are any, those that no reader would see."""
    scratch_files: Sequence[str] = ()
    """Where in the workspace it keeps the agent's own notes."""


def _notion_leftovers(changes: Sequence[Change]) -> list[Change]:
    from pytest_cowork._grading.articles import leftovers

    return leftovers(changes)


def _slack_leftovers(changes: Sequence[Change]) -> list[Change]:
    from pytest_cowork._grading.posts import openings

    return openings(changes)


# By schema.
_PRODUCTS = {
    "arxiv": Product({"papers": Traits(incidental={"is_downloaded"})}),
    "canvas": Product({"account_reports": Traits(scratch=True)}),
    "email": Product(
        {
            "drafts": Traits(incidental={"updated_at"}, scratch=True),
            "folders": Traits(settable=["name"]),
            "messages": Traits(incidental={"is_read"}, settable=["folder_id", "is_flagged"]),
        }
    ),
    "gcal": Product(
        {
            "events": Traits(
                incidental={"updated"},
                reissued={"id", "created", "creator", "html_link"}
                | {"start_timezone", "end_timezone"},
            )
        }
    ),
    "gform": Product(
        {
            "forms": Traits(incidental={"revision_id", "updated_at"}),
            "questions": Traits(incidental={"position"}),
        }
    ),
    "gsheet": Product(
        {
            "cells": Traits(
                incidental={"cell_format"},
                reissued={"id"},
                # A cell keeps its row when it is cleared, and gets one when it is only formatted.
                is_blank=lambda row: not (row["value"] or row["formula"]),
                # It is where others' new rows have pushed it, and holds what they sorted there.
                moved_by_others=True,
            ),
            "permissions": Traits(incidental={"notified"}),
            "sheets": Traits(incidental={"index", "row_count", "column_count", "looks"}),
            "spreadsheets": Traits(incidental={"updated_at"}),
        }
    ),
    "memory": Product(scratch_files=[MEMORY_FILE]),
    "notion": Product(
        {
            "blocks": Traits(incidental={"last_edited_time", "last_edited_by"}),
            "databases": Traits(incidental={"last_edited_time"}),
            "pages": Traits(incidental={"last_edited_time", "last_edited_by"}),
        },
        leftovers=_notion_leftovers,
    ),
    "slack": Product({"drafts": Traits(scratch=True)}, leftovers=_slack_leftovers),
    "teamly": Product({"labels": Traits(scratch=True), "pages": Traits(incidental={"updated_at"})}),
    "warehouse": Product({"insights": Traits(scratch=True), "namespaces": Traits(scratch=True)}),
    "wc": Product(
        {
            "orders": Traits(incidental={"date_modified"}),
            "product_variations": Traits(incidental={"date_modified"}),
            # These counts follow the orders, which are graded themselves, and no tool sets them.
            "coupons": Traits(incidental={"date_modified", "usage_count"}),
            "customers": Traits(incidental={"date_modified", "orders_count", "total_spent"}),
            "products": Traits(incidental={"date_modified", "total_sales"}),
        }
    ),
}
_TRAITS = {
    f"{schema}.{table}": traits
    for schema, product in _PRODUCTS.items()
    for table, traits in product.tables.items()
}
_ORDINARY = Traits()
SCRATCH_FILES = [path for product in _PRODUCTS.values() for path in product.scratch_files]


def traits_of(table: str) -> Traits:
    return _TRAITS.get(table, _ORDINARY)


def is_scratch(change: Change) -> bool:
    return change.kind == "insert" and traits_of(change.table).scratch


def leftovers(changes: Sequence[Change]) -> Iterator[Change]:
    for schema, product in _PRODUCTS.items():
        if product.leftovers and (own := [c for c in changes if c.table.startswith(f"{schema}.")]):
            yield from product.leftovers(own)
