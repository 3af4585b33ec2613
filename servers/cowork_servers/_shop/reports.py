"""Reports on sales over a period, and on stock."""

from datetime import datetime, time, timedelta
from typing import Literal

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, between
from cowork_servers._shop import stock
from cowork_servers._shop.fields import amount, cents, moment
from cowork_servers._shop.ledger import NOT_SALES
from cowork_servers._shop.store import (
    CUSTOMERS,
    PRODUCTS,
    VARIATIONS,
    listed,
    setting,
    shop,
    status_outside,
)

Period = Literal["week", "month", "last_month", "year"]

_MOST_DAYS = 62
_ORDERS = """
    WITH placed AS (SELECT * FROM wc.orders WHERE {within}),
         sales AS (SELECT * FROM placed WHERE {is_sale}),
         lines AS (SELECT sales.id AS order_id, (line ->> 'product_id')::bigint AS product_id,
                          line ->> 'name' AS name, (line ->> 'quantity')::numeric AS quantity,
                          (line ->> 'total')::numeric AS total
                   FROM sales, jsonb_array_elements(line_items::jsonb) line)
"""
_BY_DAY = """
    SELECT to_char(date_created, 'YYYY-MM-DD') AS day, count(*) AS total_orders,
           sum(quantity) AS total_items, sum(total) AS total_sales, sum(total_tax) AS total_tax,
           sum(shipping_total) AS total_shipping, sum(refunded) AS total_refunds
    FROM sales
    LEFT JOIN (SELECT order_id AS id, sum(quantity) AS quantity FROM lines GROUP BY 1) l USING (id)
    LEFT JOIN (SELECT order_id AS id, sum(abs(amount)) AS refunded FROM wc.refunds GROUP BY 1) r
        USING (id)
    GROUP BY 1 ORDER BY 1
"""
_SUMS = (
    *("total_orders", "total_items", "total_sales"),
    *("total_tax", "total_shipping", "total_refunds"),
)
_BY_PRODUCT = """
    SELECT product_id, coalesce(p.name, l.name) AS name, sku, coalesce(quantity, 0) AS quantity,
           coalesce(orders, 0) AS orders, coalesce(revenue, 0) AS revenue
    FROM (SELECT id::bigint AS product_id, name, sku FROM wc.products
          WHERE status IS DISTINCT FROM 'trash') p
    FULL JOIN (SELECT product_id, min(name) AS name, sum(quantity) AS quantity,
                      count(DISTINCT order_id) AS orders, sum(total) AS revenue
               FROM lines GROUP BY 1) l USING (product_id)
    ORDER BY product_id
"""
_BY_CUSTOMER = """
    SELECT c.id AS customer_id, email, first_name, last_name, count(*) AS orders,
           sum(total) AS total_spent
    FROM sales LEFT JOIN wc.customers c ON c.id = customer_id
    GROUP BY 1, 2, 3, 4 ORDER BY total_spent DESC, 1
"""
_BY_STATUS = """
    SELECT status, count(*) AS orders, sum(total) AS total FROM placed
    WHERE status IS DISTINCT FROM 'trash' GROUP BY 1 ORDER BY 1
"""


class _Span:
    """The orders placed in a period. A date takes the place of that end of the period."""

    def __init__(
        self, context: Context, period: Period | None, least: str | None, most: str | None
    ) -> None:
        self._db = context.db
        start, end = _period(context.now, period) if period else (None, None)
        start = moment(context, "dateMin", least) if least else start
        end = moment(context, "dateMax", most, time.max) if most else end
        if start and end and end < start:
            raise ToolError(
                f"The period would end ({end.date()}) before it starts ({start.date()})."
            )
        self.within = between("date_created", start, end)
        self.shown: Row = {"date_min": start and start.date(), "date_max": end and end.date()}

    def rows(self, query: str) -> list[Row]:
        statement = sql.SQL(_ORDERS + query).format(
            within=self.within or True, is_sale=status_outside(NOT_SALES)
        )
        return self._db.execute(statement).fetchall()


@shop.tool(Effect.READS)
def woo_reports_sales(
    context: Context,
    period: Period | None = None,
    dateMin: str | None = None,
    dateMax: str | None = None,
) -> Row:
    """Sum the orders placed in a period, less those cancelled, refunded, failed or in the trash.

    `week` is the last 7 days with today; `month` and `year` run up to today. Both dates count, and
    with no period it is all time. `total_sales` includes tax and shipping. `total_refunds` are the
    partial refunds of these orders, and `net_sales` is what remains without those three.
    """
    span = _Span(context, period, dateMin, dateMax)
    days = span.rows(_BY_DAY)
    by, width = ("day", 10) if len(days) <= _MOST_DAYS else ("month", 7)
    groups: dict[str, list[Row]] = {}
    for day in days:
        groups.setdefault(str(day["day"])[:width], []).append(day)
    totals = {name: _summed(group) for name, group in groups.items()}
    return span.shown | _summed(days) | {"totals_grouped_by": by, "totals": totals}


@shop.tool(Effect.READS)
def woo_reports_top_sellers(
    context: Context,
    period: Period | None = None,
    dateMin: str | None = None,
    dateMax: str | None = None,
    perPage: int | None = None,
    page: int | None = None,
) -> Row:
    """Rank the products that sold by units, over the orders of woo_reports_sales."""
    span = _Span(context, period, dateMin, dateMax)
    sold = [row for row in span.rows(_BY_PRODUCT) if row["quantity"]]
    ranked = sorted(sold, key=lambda row: -row["quantity"])
    return span.shown | listed("products", ranked, page, perPage)


@shop.tool(Effect.READS)
def woo_reports_products(
    context: Context,
    period: Period | None = None,
    dateMin: str | None = None,
    dateMax: str | None = None,
    perPage: int | None = None,
    page: int | None = None,
) -> Row:
    """Rank all products, unsold ones too, by revenue over the orders of woo_reports_sales.

    Revenue is after coupons, without tax, and before partial refunds.
    """
    span = _Span(context, period, dateMin, dateMax)
    ranked = sorted(span.rows(_BY_PRODUCT), key=lambda row: -row["revenue"])
    return span.shown | listed("products", ranked, page, perPage)


@shop.tool(Effect.READS)
def woo_reports_customers(
    context: Context,
    period: Period | None = None,
    dateMin: str | None = None,
    dateMax: str | None = None,
) -> Row:
    """Count new accounts and buyers, and name the top 10, over the orders of woo_reports_sales."""
    span = _Span(context, period, dateMin, dateMax)
    rows = span.rows(_BY_CUSTOMER)
    buyers = [row for row in rows if row["customer_id"]]
    return span.shown | {
        "total_accounts": len(CUSTOMERS.select(context)),
        "new_accounts": len(CUSTOMERS.select(context, span.within)),
        "buyers": len(buyers),
        "repeat_buyers": sum(row["orders"] > 1 for row in buyers),
        "guest_orders": sum(row["orders"] for row in rows if not row["customer_id"]),
        "top_customers": buyers[:10],
    }


@shop.tool(Effect.READS)
def woo_reports_orders(
    context: Context,
    period: Period | None = None,
    dateMin: str | None = None,
    dateMax: str | None = None,
) -> Row:
    """Count and sum the orders of each status. The period is as in woo_reports_sales."""
    span = _Span(context, period, dateMin, dateMax)
    rows = span.rows(_BY_STATUS)
    return span.shown | {"total_orders": sum(row["orders"] for row in rows), "statuses": rows}


@shop.tool(Effect.READS)
def woo_reports_stock(context: Context, perPage: int | None = None, page: int | None = None) -> Row:
    """List every product and variation whose stock is counted, the lowest stock first."""
    return listed("items", _counted(context), page, perPage)


@shop.tool(Effect.READS)
def woo_reports_low_stock(
    context: Context, perPage: int | None = None, page: int | None = None
) -> Row:
    """List the stock that is at or below its `low_stock_amount`, sold out too, lowest first."""
    low = [row for row in _counted(context) if row["stock_quantity"] <= row["low_stock_amount"]]
    return listed("items", low, page, perPage)


def _period(now: datetime, period: Period) -> tuple[datetime, datetime]:
    first, last = now.date(), now.date()
    match period:
        case "week":
            first -= timedelta(days=6)
        case "month":
            first = first.replace(day=1)
        case "last_month":
            last = last.replace(day=1) - timedelta(days=1)
            first = last.replace(day=1)
        case "year":
            first = first.replace(month=1, day=1)
    return datetime.combine(first, time.min, now.tzinfo), datetime.combine(
        last, time.max, now.tzinfo
    )


def _summed(days: list[Row]) -> Row:
    sums = {name: sum((amount(day[name]) for day in days), amount(0)) for name in _SUMS}
    sales, deducted = sums["total_sales"], ("total_tax", "total_shipping", "total_refunds")
    return sums | {
        "net_sales": sales - sum(sums[name] for name in deducted),
        "average_order": cents(sales / (sums["total_orders"] or 1)),
    }


def _counted(context: Context) -> list[Row]:
    products = {row["id"]: row for row in PRODUCTS.select(context, status_outside(["trash"]))}
    offers = [(product, 0, product) for product in products.values()]
    offers += [
        (products[row["product_id"]], row["id"], row)
        for row in VARIATIONS.select(context)
        if row["product_id"] in products
    ]
    usual = amount(setting(context, "notify_low_stock_amount") or 2)
    rows = [
        {
            "product_id": product["id"],
            "variation_id": variation_id,
            "name": product["name"],
            "status": product["status"],
            **{name: offer.get(name) for name in ("sku", "stock_quantity", "stock_status")},
            "low_stock_amount": usual if (own := offer.get("low_stock_amount")) is None else own,
        }
        for product, variation_id, offer in offers
        if stock.is_counted(offer)
    ]
    return sorted(rows, key=lambda row: (row["stock_quantity"], row["product_id"]))
