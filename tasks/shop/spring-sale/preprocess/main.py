from datetime import timedelta

from .texts import CORRECTION, COVER, DRAFT, IN_FORCE, POLICY, PROPOSED, SUBJECT, TITLE

PRODUCTS = """
    SELECT id, sku, name, regular_price::int AS regular FROM wc.products
    WHERE sku LIKE 'PRD-%%' AND status = 'publish' AND stock_quantity > 0 AND sale_price IS NULL
      AND regular_price BETWEEN 500 AND 30000 AND (categories -> 0 ->> 'slug' = 'paper') = %s
      AND (categories -> 0 ->> 'slug' = 'paper' OR regular_price %% 20 = 0) ORDER BY id
"""
SET_COST = """
    UPDATE sf_data."SALES_DW__PUBLIC__PRODUCTS" SET "UNIT_COST" = %s WHERE "PRODUCT_ID" = %s
"""
SET_SALE = "UPDATE wc.products SET sale_price = %(price)s, price = %(price)s WHERE id = %(id)s"
# By how many percent each case's floor lies below its regular price.
ROOM = {"plain": 24, "floored": 8, "no room": 3, "done": 24, "deepened": 28, "dropped": 24}
ROOM |= {"added": 24, "paper": 9}


def prepare(scene):
    random, title, policy = scene.random, scene.text(*TITLE), scene.text(*POLICY)
    margins = {"margin": random.randint(8, 12), "paper": random.randint(2, 4)}
    approved = policy.format(status=scene.text(*IN_FORCE), **margins)
    scene.add_article("SALES", title, approved, labels="policy")
    proposal = policy.format(status=scene.text(*PROPOSED), margin=5, paper=0)
    drafted = {"labels": "draft", "date": scene.now - timedelta(days=4)}
    scene.add_article("SALES", scene.text(*DRAFT).format(title), proposal, **drafted)

    chosen = random.sample(scene.query(PRODUCTS, [False]), len(ROOM) - 1)
    chosen.append(random.choice(scene.query(PRODUCTS, [True])))
    cases = dict(zip(ROOM, chosen, strict=True))
    for case, product in cases.items():
        margin = margins["paper" if case == "paper" else "margin"]
        cost = product["regular"] * (100 - ROOM[case]) / (100 + margin) / 1.22
        scene.query(SET_COST, [round(cost), product["sku"]])
        product["off"] = random.choice([12, 15, 18, 20])
        # Friday's work followed the first list.
        if case in ("done", "deepened", "dropped"):
            price = product["regular"] * (100 - product["off"]) // 100
            scene.query(SET_SALE, {"id": product["id"], "price": price})

    marketer = random.choice(scene.staff(role=("Marketing Specialist", "Маркетолог")))
    listed = sorted([p["sku"], p["name"], p["off"]] for case, p in cases.items() if case != "added")
    files = {"Wave.xlsx": scene.workbook({"Wave": [["SKU", "Product", "Discount, %"], *listed]})}
    subject, sent = scene.text(*SUBJECT), scene.now - timedelta(days=5)
    scene.add_mail(marketer, subject, scene.text(*COVER), date=sent, attachments=files, read=True)

    # The added product gets exactly the least discount that the policy allows.
    cases["added"]["off"] = 5
    cases["deepened"]["off"] += 5
    figures = {"more": cases["deepened"]["off"], "off": cases["added"]["off"]}
    skus = {case: product["sku"] for case, product in cases.items()}
    scene.add_mail(marketer, f"Re: {subject}", scene.text(*CORRECTION).format(**skus, **figures))
    scene.values.update(margins, marketer=marketer["name"], cases=cases)
