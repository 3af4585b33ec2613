"""Customers' accounts."""

import hashlib
from typing import Any, Literal

from cowork_db import Row
from cowork_servers._emails.headers import address
from cowork_servers._kit import Context, Effect, ToolError, contains, equal, without
from cowork_servers._shop.fields import (
    Meta,
    Open,
    Several,
    Unlisted,
    columns,
    merge_into,
    news,
    parsed,
)
from cowork_servers._shop.store import (
    CUSTOMERS,
    Direction,
    holding,
    listed,
    ordered,
    require_unused,
    save,
    shop,
)

_SORTED_BY = {
    "id": ["id"],
    "include": [],
    "name": ["first_name", "last_name"],
    "registered_date": ["date_created"],
}
_DERIVED = {
    **dict.fromkeys(("orders_count", "total_spent"), "It follows the orders."),
    "password_hash": "Give `password`.",
}


class CustomerFields(Open):
    email: str | None = None
    first_name: str | None = None
    last_name: str | None = None
    username: str | None = None
    password: str | None = None
    billing: dict[str, Any] | None = None
    shipping: dict[str, Any] | None = None
    meta_data: Several[Meta] | None = None
    role: Unlisted[Literal["customer", "administrator", "shop_manager"]] = None


@shop.tool(Effect.READS)
def woo_customers_list(
    context: Context,
    perPage: int | None = None,
    page: int | None = None,
    search: str | None = None,
    email: str | None = None,
    role: Literal["all", "customer", "administrator", "shop_manager"] | None = None,
    orderby: Literal["id", "include", "name", "registered_date"] | None = None,
    order: Direction | None = None,
    include: list[int] | None = None,
) -> Row:
    """List accounts of every role, highest id first, 10 a page (`perPage` up to 100).

    Each word of `search` must be in the name or the address. `include` keeps only those ids.
    """
    words = (search or "").split()[:20]
    filters = [
        *(contains(["first_name", "last_name", "email"], word) for word in words),
        equal("email", email or None),
        holding(context, CUSTOMERS, "role", None if role == "all" else role),
    ]
    rows = ordered(context, CUSTOMERS, filters, _SORTED_BY[orderby or "id"], order, include)
    found = listed("customers", rows, page, perPage)
    return found | {"customers": [_shown(row) for row in found["customers"]]}


@shop.tool(Effect.READS)
def woo_customers_get(context: Context, customerId: int) -> Row:
    """Get one account. `orders_count` and `total_spent` are those of the sales report."""
    return _shown(CUSTOMERS.get(context, customerId))


@shop.tool(Effect.ADDS)
def woo_customers_create(context: Context, customerData: CustomerFields) -> Row:
    """Create an account. It needs an `email` that no other has."""
    if customerData.email is None:
        raise ToolError("A customer needs an `email`.")
    return _save(context, {}, customerData, orders_count=0, total_spent=0)


@shop.tool(Effect.CHANGES)
def woo_customers_update(context: Context, customerId: int, customerData: dict[str, Any]) -> Row:
    """Change the given fields of an account. Addresses and meta_data keep what is not given."""
    old = woo_customers_get(context, customerId)
    return _save(context, old, parsed(CustomerFields, news(customerData, old)))


def _save(context: Context, old: Row, fields: CustomerFields, **ours: Any) -> Row:
    values = columns(fields, _DERIVED)
    if "email" in values:
        values["email"] = address("email", values["email"])
    for column in ("email", "username"):
        if column in CUSTOMERS.columns(context):
            require_unused(context, CUSTOMERS, column, values.get(column), old)
    if password := values.pop("password", None):
        ours["password_hash"] = hashlib.sha256(password.encode()).hexdigest()
    merge_into(values, old)
    return _shown(save(context, CUSTOMERS, old, values, **ours))


def _shown(customer: Row) -> Row:
    return without(customer, "password_hash")
