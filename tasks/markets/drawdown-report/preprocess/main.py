import io
from datetime import timedelta
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# Companies with a price in every session.
COMPANIES = """
    SELECT symbol FROM moex.stock_info WHERE data ->> 'quoteType' = 'EQUITY'
      AND symbol NOT IN ('KBRS.ME', 'TRBM.ME') ORDER BY 1
"""
# The fund bought equal amounts of a few companies, and reinvests their dividends.
UNITS = """
    SELECT date AS "Date", round(%s * avg(growth), 2) AS "Unit value"
    FROM (SELECT date, adj_close / first_value(adj_close) OVER (PARTITION BY symbol ORDER BY date)
          FROM moex.stock_prices WHERE symbol = ANY (%s)) prices (date, growth)
    WHERE date BETWEEN '2025-01-01' AND '2026-02-28' GROUP BY 1 ORDER BY 1
"""
LETTER = (
    "Hello,\n\nThe daily unit values that you asked for are attached, a file for each month. The "
    "fund pays nothing out.\n\nVeresk Asset Management",
    "Добрый день!\n\nВо вложении — стоимость пая по дням, по файлу на каждый месяц. Доход фонд "
    "не выплачивает.\n\nУК «Вереск»",
)


def prepare(scene):
    random = scene.random
    basket = [row["symbol"] for row in random.sample(scene.query(COMPANIES), 6)]
    units = scene.query(UNITS, [random.randint(1200, 4800), basket])
    archive, ends = io.BytesIO(), []
    with ZipFile(archive, "w") as files:
        for month, (*days,) in groupby(units, lambda row: f"{row['Date']:%Y-%m}"):
            files.writestr(ZipInfo(f"{month}.csv"), scene.csv(days), ZIP_DEFLATED)
            ends.append(days[-1]["Date"])
    scene.add_mail(
        "clients@veresk-am.example",
        scene.text("Unit values", "Стоимость пая"),
        scene.text(*LETTER),
        date=scene.now - timedelta(days=4, hours=19),
        attachments={"unit_values.zip": archive.getvalue()},
    )
    start = random.randint(2, 10)
    [chief] = scene.staff(role=("Chief Financial Officer", "Финансовый директор"))
    scene.values.update(first=ends[start], last=ends[start + 3], chief=chief["email"], units=units)
