import json
from pathlib import Path

from .texts import PROMOTION, RECEIVED, RULES, WAITING, WORDS

PORTAL = "http://localhost:8432"
REQUESTS = """
    CREATE TABLE public.requests (
        id serial PRIMARY KEY, listing text NOT NULL, price int NOT NULL, stock int NOT NULL)
"""


def serve(scene, listings, limit):
    rows = [
        [
            *(each[field] for field in ("listing", "price", "stock")),
            scene.text(*PROMOTION)[each["promoted"]],
            scene.text(*WAITING).format(*each["waiting"]) if each["waiting"] else "—",
        ]
        for each in listings
    ]
    rules = scene.text(*RULES).format(limit).splitlines()
    seller = {"words": scene.text(*WORDS), "rules": rules, "listings": rows}
    scene.serve_page(f"{PORTAL}/api/seller.json", json.dumps(seller, ensure_ascii=False))
    scene.serve_page(PORTAL, Path(__file__).with_name("portal.html").read_text(encoding="utf-8"))
    scene.query(REQUESTS)
    reply = f'<p>{scene.text(*RECEIVED)}</p><a href="/">Yarmarka</a>'
    scene.serve_form(f"{PORTAL}/requests", "public.requests", reply)
