from decimal import Decimal

from pytest_cowork import Document, Rows

SERVED = """
    SELECT z.id, name, max(transit) AS days,
           ceil(max(price) * (100.0 + %(surcharge)s) / 1220)::int * 10 AS cost,
           (SELECT title FROM wc.shipping_methods WHERE id = 'flat_rate') AS kind
    FROM wc.shipping_zones z JOIN wc.shipping_zone_locations l ON zone_id = z.id
    LEFT JOIN unnest(%(codes)s::text[], %(prices)s::int[], %(transit)s::int[])
        t (code, price, transit) ON t.code = replace(l.code, ':', '-')
    GROUP BY z.id HAVING count(price) = count(*) AND max(transit) <= %(days)s ORDER BY 1
"""


def expect(scene):
    zones = scene.query(SERVED, scene.values)
    express = {
        "method_id": "flat_rate",
        "title": scene.text("Express", "Экспресс"),
        "enabled": True,
    }
    methods = [{"zone_id": zone["id"], "method_title": zone["kind"], **express} for zone in zones]
    table = [
        {"Zone": zone["name"], "Price": zone["cost"] * Decimal("1.22"), "Days": zone["days"]}
        for zone in zones
    ]

    def each_method_has_its_cost(evidence):
        """The shop stores a cost as it was given, a number or a text, so `Rows` cannot grade it."""
        changes = (c for c in evidence.changes if c.table == "wc.shipping_zone_methods")
        added = {c.after["zone_id"]: c.after["settings"] for c in changes if c.kind == "insert"}
        for zone in zones:
            settings = added.get(zone["id"])
            cost = str(settings.get("cost")) if isinstance(settings, dict) else None
            right = [f"{zone['cost']}{kopecks}" for kopecks in ("", ".0", ".00")]
            assert cost in right, f"{zone['name']}: expected the cost {zone['cost']}, found {cost}"
            further = sorted(settings.keys() - {"title", "cost"})
            assert not further, f"{zone['name']}: further settings {further}"

    return [
        Rows("wc.shipping_zone_methods", inserted=methods, key="zone_id"),
        each_method_has_its_cost,
        Document("Express.docx", table=table, key="Zone"),
    ]
