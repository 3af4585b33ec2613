"""What a product and a variation share: a price and a stock, and what follows from them."""

from typing import Literal

from cowork_db import Row
from cowork_servers._kit import Context, ToolError, equal
from cowork_servers._shop.fields import Money, Open, Quantity, Unlisted, amount
from cowork_servers._shop.store import PRODUCTS, VARIATIONS, first, save

StockStatus = Literal["instock", "outofstock", "onbackorder"]

DERIVED = {"price": "Set regular_price or sale_price.", "on_sale": "Set or empty sale_price."}
EMPTIABLE = ("sale_price", "low_stock_amount")


class Offer(Open):
    sku: str | None = None
    regular_price: Money = None
    sale_price: Money = None
    manage_stock: bool | None = None
    stock_quantity: int | None = None
    stock_status: Unlisted[StockStatus] = None
    backorders: Unlisted[Literal["no", "notify", "yes"]] = None
    low_stock_amount: Unlisted[Quantity] = None


def is_counted(row: Row) -> bool:
    return row.get("stock_quantity") is not None and row.get("manage_stock") is not False


def is_on_sale(row: Row) -> bool:
    return row.get("price") is not None and amount(row["price"]) < amount(row.get("regular_price"))


def consequences(old: Row, values: Row) -> Row:
    """The columns that follow when a product or a variation is given these values."""
    derived: Row = {"manage_stock": True} if "stock_quantity" in values else {}
    row = old | derived | values
    if values.keys() & {"regular_price", "sale_price"}:
        regular, sale = row.get("regular_price"), row.get("sale_price")
        if sale not in (None, "") and amount(sale) >= amount(regular):
            raise ToolError(f"sale_price ({sale}) must be below regular_price ({regular}).")
        derived["price"] = regular if sale in (None, "") else sale
    if values.keys() & {"stock_quantity", "manage_stock", "backorders"} and is_counted(row):
        lacking = "onbackorder" if row.get("backorders") in ("yes", "notify") else "outofstock"
        derived["stock_status"] = "instock" if row["stock_quantity"] > 0 else lacking
    return derived


def take(context: Context, product_id: int, variation_id: int, quantity: int) -> None:
    """Lower the stock, if it is counted: the variation's own, or else the product's."""
    variation = first(context, VARIATIONS, equal("id", variation_id)) if variation_id else None
    product = first(context, PRODUCTS, equal("id", product_id))
    for table, row in (VARIATIONS, variation), (PRODUCTS, product):
        if row and is_counted(row):
            values = {"stock_quantity": row["stock_quantity"] - quantity}
            save(context, table, row, values, **consequences(row, values))
            break
    if variation and product:
        follow_variations(context, PRODUCTS.get(context, product_id))


def follow_variations(context: Context, product: Row) -> Row:
    """A product shows its cheapest variation's price, and is in stock while one of them is."""
    variations = list(VARIATIONS.select(context, equal("product_id", product["id"])))
    derived: Row = {}
    if priced := [row for row in variations if row.get("price") is not None]:
        cheapest = min(priced, key=lambda row: amount(row["price"]))
        derived = {name: cheapest.get(name) for name in ("price", "regular_price", "sale_price")}
    states = {row.get("stock_status") for row in variations}
    if not is_counted(product):
        best = [state for state in ("instock", "onbackorder", "outofstock") if state in states]
        derived |= {"stock_status": best[0]} if best else {}
    return save(context, PRODUCTS, product, {}, **derived) if derived else product
