import re

WORDS = {
    "en": ("is discontinued", r"packs of (\d+)", "Purchase order", "Total"),
    "ru": ("снят с производства", r"упаковках по (\d+)", "Заказ на поставку", "Итого"),
}


async def solve(episode):
    call, (withdrawal, repacking, subject, label) = episode.call, WORDS[episode.lang]
    query = f"""
        SELECT p.*, s.CONTACT_EMAIL FROM SALES_DW.PUBLIC.PRODUCTS p
        JOIN SALES_DW.PUBLIC.SUPPLIERS s ON s.SUPPLIER_ID = p.SUPPLIER_ID
        WHERE p.CATEGORY = '{episode.values["category"]}' AND p.STOCK_QUANTITY < p.REORDER_LEVEL
        ORDER BY p.PRODUCT_ID
    """
    low = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    sheet = await call(
        "excel", "read_data_from_excel", filepath="Packs.xlsx", sheet_name="Packs", end_cell="D1000"
    )
    articles = {product: article for product, _, article, _ in sheet.json()["rows"][1:]}
    sizes = {article: size for _, _, article, size in sheet.json()["rows"][1:]}

    for supplier, to in sorted({(row["SUPPLIER_ID"], row["CONTACT_EMAIL"]) for row in low}):
        for found in reversed((await call("emails", "search_emails", query=to)).json()["emails"]):
            news = (await call("emails", "read_email", email_id=found["id"])).json()["body"]
            for article in re.findall(r"\bA-\d+", news):
                if withdrawal in news:
                    del sizes[article]
                elif size := re.search(repacking, news):
                    sizes[article] = int(size[1])

        lines, total = ["Article,Product ID,Packs,Units"], 0
        for row in low:
            article = articles[row["PRODUCT_ID"]]
            if row["SUPPLIER_ID"] == supplier and article in sizes:
                packs = len(range(row["STOCK_QUANTITY"], 2 * row["REORDER_LEVEL"], sizes[article]))
                lines.append(f"{article},{row['PRODUCT_ID']},{packs},{packs * sizes[article]}")
                total += packs * sizes[article] * row["UNIT_COST"]
        path, body = f"order_{supplier}.csv", f"{label}: {total:.2f}"
        await call("filesystem", "write_file", path=path, content="\n".join(lines) + "\n")
        await call("emails", "send_email", to=to, subject=subject, body=body, attachments=[path])
