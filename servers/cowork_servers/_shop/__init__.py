"""The `insales` and `woocommerce` servers: one online shop in the `wc` schema."""

from copy import copy

# Importing a module declares its tools.
from cowork_servers._shop import (  # noqa: F401
    coupons,
    customers,
    orders,
    products,
    refunds,
    reports,
    setup,
    system,
    terms,
)
from cowork_servers._shop.store import shop as insales

woocommerce = copy(insales)
woocommerce.name = "woocommerce"

__all__ = ["insales", "woocommerce"]
