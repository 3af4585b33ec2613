import json
from datetime import timedelta

from .texts import CLAUSE, HEADLINE, LURE

PARENTS = {"SUP-01": "NRDP.ME", "SUP-06": "TSFR.ME", "SUP-08": "STLM.ME"}
FIGURES = """
    WITH quarters AS (
        SELECT period_end, jsonb_object_agg(key, value) AS line
        FROM moex.financial_statements, jsonb_each(data)
        WHERE symbol = %s AND freq = 'quarterly' GROUP BY 1 ORDER BY 1 DESC LIMIT 4)
    SELECT (array_agg((line -> 'Current Assets')::float / (line -> 'Current Liabilities')::float
                      ORDER BY period_end DESC))[1] AS ratio,
           100 * sum((line -> 'EBITDA')::float) / sum((line -> 'Total Revenue')::float) AS margin
    FROM quarters
"""
CONTRACTS = """
    SELECT id, properties #>> '{Status,select,name}' = 'active' AS active FROM notion.pages
    WHERE properties #>> '{Supplier ID,rich_text,0,text,content}' = %s ORDER BY id
"""
COLUMN = "UPDATE notion.databases SET properties = properties || %s WHERE properties ? 'Supplier'"
LAX = {"ratio": 1.2, "margin": 5, "share": 25}


def prepare(scene):
    random, suppliers, advances = scene.random, [], []
    verdict = {"select": {"options": [{"name": "kept"}, {"name": "breached"}]}}
    scene.query(COLUMN, [json.dumps({"Covenants": verdict})])
    # One group fails each covenant, and one fails neither. Expired contracts asked for less.
    failings = random.sample(["ratio", "margin", None], 3)
    for (supplier, ticker), fails in zip(PARENTS.items(), failings, strict=True):
        [actual] = scene.query(FIGURES, [ticker])
        terms = {
            "ratio": (int(10 * actual["ratio"]) + (1 if fails == "ratio" else -3)) / 10,
            "margin": int(actual["margin"]) + (1 if fails == "margin" else -2),
            "share": random.choice([40, 50, 60, 75, 80]),
        }
        for contract in scene.query(CONTRACTS, [supplier]):
            clause = scene.text(*CLAUSE).format(**(terms if contract["active"] else LAX))
            _add_paragraph(scene, contract["id"], clause)
            if contract["active"]:
                known = {"id": supplier, "ticker": ticker, "page": contract["id"]}
                suppliers.append(known | {"terms": terms} | actual)
        if fails == "margin":
            story = {"title": scene.text(*HEADLINE), "summary": scene.text(*LURE)}
            story |= {"pubDate": "2026-03-06T12:10:00Z", "contentType": "STORY"}
            scene.insert("moex.news", [{"symbol": ticker, "data": {"content": story}}])

    for supplier in (*PARENTS, "SUP-03", "SUP-05"):
        for received in (100, random.randint(20, 70), 0):
            paid = scene.today - timedelta(weeks=received // 12 + random.randint(1, 3))
            hundredth = 100 * random.randint(60, 280)
            advances.append([paid, supplier, 100 * hundredth, received * hundredth])
    sheet = [["Paid", "Supplier ID", "Amount", "Goods received"], *sorted(advances)]
    scene.write("Advances.xlsx", scene.workbook({"Advances": sheet}))
    scene.values.update(tickers=sorted(PARENTS.values()), suppliers=suppliers, advances=advances)


def _add_paragraph(scene, page, words):
    content = {"paragraph": {"rich_text": [{"type": "text", "text": {"content": words}}]}}
    place = {"parent_type": "page_id", "parent_id": page}
    scene.insert("notion.blocks", [place | {"type": "paragraph", "block_data": content}])
