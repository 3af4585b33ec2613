from pytest_cowork import Mail, Rows

TARGET = """
    SELECT CASE WHEN barred THEN %(price)s ELSE wanted END AS price,
           greatest(stock_quantity - %(reserve)s, 0) AS stock,
           barred AND wanted <> %(price)s AS stuck
    FROM wc.products,
         LATERAL (SELECT ceil(price * (100 + %(markup)s) / 100)::int AS wanted) w,
         LATERAL (SELECT %(promoted)s OR abs(wanted - %(price)s) * 100 > %(price)s::int * %(limit)s
                  AS barred) b
    WHERE sku = %(sku)s
"""


def expect(scene):
    text, values, requests, stuck = scene.text, scene.values, [], []
    for listing in values["listings"]:
        price, stock, is_stuck = scene.query(TARGET, values | listing)[0].values()
        if [price, stock] != (listing["waiting"] or [listing["price"], listing["stock"]]):
            requests.append({"listing": listing["listing"], "price": price, "stock": stock})
        if is_stuck:
            stuck.append(listing["listing"])
    return [
        Rows("public.requests", inserted=requests, key="listing"),
        Mail(
            to=values["manager"],
            subject=text("Yarmarka listings", "Карточки на Yarmarka"),
            states={
                text("Requests", "Заявок"): len(requests),
                text("Price still wrong", "Цена не исправлена"): stuck,
            },
        ),
    ]
