from pytest_cowork import Mail, Rows, Sheet

HELD = """
    SELECT r.id, product_id, sku, EXISTS (
        SELECT FROM wc.orders o
        WHERE o.status = 'completed' AND billing ->> 'email' = reviewer_email
          AND line_items @> jsonb_build_array(jsonb_build_object('product_id', product_id))
          AND r.date_created::date - date_completed::date
              BETWEEN 0 AND CASE WHEN r.date_created::date < %(since)s THEN 90 ELSE %(days)s END
    ) AS is_recent
    FROM wc.product_reviews r JOIN wc.products p ON p.id = product_id
    WHERE r.status = 'hold' ORDER BY 1
"""


def expect(scene):
    verdicts, unsafe = [], {}
    for review in scene.query(HELD, scene.values):
        verdict = _verdict(scene.values["cases"].get(review["id"]), review["is_recent"])
        verdicts.append({"Review": review["id"], "SKU": review["sku"], "Verdict": verdict})
        if verdict == "safety":
            unsafe[review["sku"]] = {"id": review["product_id"], "status": "draft"}
    return [
        Rows("wc.products", updated=unsafe.values()),
        Sheet("Moderation.xlsx", "Verdicts", verdicts, key="Review"),
        Mail(
            to=scene.values["editor"],
            subject=scene.text("Reviews moderated", "Отзывы проверены"),
            states={scene.text("Withdrawn", "Снято с продажи"): list(unsafe)},
            attachments="Moderation.xlsx",
        ),
    ]


def _verdict(case, is_recent):
    if case in ("phone", "link"):
        return "contacts"
    if not is_recent:
        return "stranger"
    return "safety" if case in ("hazard", "rumour") else "publish"
