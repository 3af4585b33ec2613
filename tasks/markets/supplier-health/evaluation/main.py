from pytest_cowork import Document, Page, Rounded

PUBLISHED = """
    SELECT max((data #>> '{content,pubDate}')::timestamptz)::date AS day FROM moex.news
    WHERE symbol = %s AND data #>> '{content,title}' ~ 'Q[1-4] 20|[1-4]-й квартал'
"""


def expect(scene):
    rows, pages = [], []
    for supplier in scene.values["suppliers"]:
        terms = supplier["terms"]
        breached = any(supplier[figure] < terms[figure] for figure in ("ratio", "margin"))
        outstanding = sum(a[2] - a[3] for a in scene.values["advances"] if a[1] == supplier["id"])
        row = {
            "Supplier ID": supplier["id"],
            "Published": scene.query(PUBLISHED, [supplier["ticker"]])[0]["day"],
            "Current ratio": Rounded(supplier["ratio"], 2),
            "EBITDA margin": Rounded(supplier["margin"], 1),
            "Repayable": outstanding * terms["share"] // 100 if breached else 0,
        }
        rows.append(row)
        verdict = {"Covenants": "breached" if breached else "kept"}
        pages.append(Page(id=supplier["page"], properties=verdict))
    total = {scene.text("Repayable in all", "Всего к возврату"): sum(r["Repayable"] for r in rows)}
    return [*pages, Document("Covenants.docx", table=rows, key="Supplier ID", states=total)]
