from datetime import timedelta

from .texts import POLICY, REVIEWS, TITLE

# Buyers who bought a product just once and have not reviewed it, with the days since.
PURCHASES = """
    SELECT p.id AS product_id, billing ->> 'email' AS reviewer_email,
           min(concat(billing ->> 'first_name', ' ', billing ->> 'last_name')) AS reviewer
    FROM wc.orders o, jsonb_to_recordset(line_items) l(product_id int)
    JOIN wc.products p ON p.id = product_id
    WHERE o.status = 'completed' AND p.status = 'publish' AND p.type = 'simple'
      AND (categories -> 1 ->> 'slug' IN ('power', 'shredders', 'laminators', 'monitors')) = %s
      AND (p.id, billing ->> 'email') NOT IN (
          SELECT product_id, reviewer_email FROM wc.product_reviews)
    GROUP BY 1, 2 HAVING count(*) = 1 AND %s - max(date_completed)::date BETWEEN %s AND %s
    ORDER BY 1, 2
"""


def prepare(scene):
    random, reviews = scene.random, {}
    days, since = random.choice([30, 40, 45]), scene.today - timedelta(days=3)
    title, policy = scene.text(*TITLE), scene.text(*POLICY)
    page = scene.add_article("OPS", title, policy.format(since=since, days=days), labels="policy")
    earlier = policy.format(since="2025-01-01", days=90)
    dated = {"labels": "superseded", "date": scene.now.replace(year=2024, month=12, day=25)}
    old = scene.add_article("OPS", f"{title} (2025)", earlier, **dated)
    scene.query("UPDATE teamly.pages SET parent_id = %s WHERE id = %s", [page, old])

    # The least and greatest days from purchase to review, where they are not simply recent.
    ages = {"last day": (days, days), "a day late": (days + 1, days + 1), "old rules": (65, 85)}
    ages["rumour"] = (120, 300)
    for case, (rating, *text) in REVIEWS.items():
        back = timedelta(days=4 if case == "old rules" else random.randint(1, 3))
        written = scene.now - back + timedelta(minutes=random.randrange(600))
        wanted = [case in ("hazard", "rumour"), written.date(), *ages.get(case, (2, 28))]
        taken = {review["product_id"] for review in reviews.values()}
        buyers = [row for row in scene.query(PURCHASES, wanted) if row["product_id"] not in taken]
        review = {"status": "hold", "rating": rating, "review": scene.text(*text), "verified": True}
        reviews[case] = random.choice(buyers) | review | {"date_created": written}
    cases = sorted(reviews, key=lambda case: reviews[case]["date_created"])
    stored = scene.insert("wc.product_reviews", [reviews[case] for case in cases])

    editor = random.choice(scene.staff(role=("Content Manager", "Контент-менеджер")))
    scene.values.update(editor=editor["email"], days=days, since=since)
    scene.values["cases"] = {row["id"]: case for row, case in zip(stored, cases, strict=True)}
