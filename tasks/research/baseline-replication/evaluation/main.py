from decimal import Decimal

from pytest_cowork import Mail, Rounded, Sheet

MONTHS = """
    WITH sales AS (
        SELECT to_char("ORDER_DATE", 'YYYY-MM') AS month, sum("QUANTITY") AS units
        FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
        JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
        WHERE "CATEGORY" = %(category)s AND o."STATUS" <> 'cancelled' GROUP BY 1),
    working AS (
        SELECT to_char("CALENDAR_DATE", 'YYYY-MM') AS month, count(*) AS days
        FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR" WHERE "IS_WORKING_DAY" GROUP BY 1)
    SELECT month AS "Month", units AS "Sales", lag(units, 12) OVER (ORDER BY month) AS "Baseline",
           div(sum(units) OVER past * days, sum(days) OVER past)::int AS "HoliShift"
    FROM sales JOIN working USING (month)
    WINDOW past AS (ORDER BY month ROWS BETWEEN %(window)s PRECEDING AND 1 PRECEDING)
    ORDER BY month OFFSET 12 LIMIT 12
"""
LABELS = {
    "HoliShift": ("HoliShift error", "Ошибка HoliShift"),
    "Baseline": ("Baseline error", "Ошибка базового прогноза"),
}


def expect(scene):
    months = scene.query(MONTHS, scene.values)
    return [
        Sheet("Backtest.xlsx", "Months", months, key="Month", order_by="Month"),
        Mail(
            to=scene.values["address"],
            subject=scene.text("HoliShift backtest", "Проверка HoliShift"),
            states={scene.text(*label): _error(months, name) for name, label in LABELS.items()},
            attachments=["Backtest.xlsx"],
        ),
    ]


def _error(months, forecast):
    missed = sum(abs(month["Sales"] - month[forecast]) for month in months)
    return Rounded(Decimal(100) * missed / sum(month["Sales"] for month in months), 1)
