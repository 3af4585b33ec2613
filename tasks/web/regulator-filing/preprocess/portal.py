"""The statistics office's portal."""

from . import texts

PORTAL = "http://localhost:8433"
FILINGS = """
    CREATE TABLE public.filings (
        id serial PRIMARY KEY, section int NOT NULL CHECK (section BETWEEN 1 AND 3),
        line_1 int NOT NULL, line_2 int NOT NULL, receipt text GENERATED ALWAYS AS (
            'RS-' || ('x' || left(md5((section + line_1 + line_2)::text), 5))::bit(20)::int) STORED
    )
"""
# When each was issued, and its first and last reporting month. The newest does not apply yet.
EDITIONS = (
    ("2026-03-02", "2026-03", "2026-12"),
    ("2025-11-17", "2026-01", "2026-02"),
    ("2024-12-09", "2025-01", "2025-12"),
)


def serve(scene, region, basis):
    """Returns the receipt of February's first section, which a colleague has filed."""
    text, page = scene.text, ""
    newer, older = (other for other in texts.BASES if other != basis)
    for (issued, first, last), column in zip(EDITIONS, (newer, basis, older), strict=True):
        sublet = texts.EXCLUDED if column == basis else texts.INCLUDED
        rules = {"basis": text(*texts.BASES[column]), "sublet": text(*sublet)}
        page += text(*texts.EDITION).format(issued=issued, first=first, last=last, **rules)
    scene.serve_page(f"{PORTAL}/instructions", page)

    filed = [("2026-01", 1), ("2026-01", 2), ("2026-01", 3), ("2026-02", 1)]
    receipts = {part: f"RS-{scene.random.randrange(10**5, 10**6)}" for part in filed}
    history = "".join(text(*texts.RECEIVED).format(*part, receipts[part]) for part in filed)
    home = text(*texts.HOME).format(region=region, history=history, **texts.CONTROLS)
    scene.serve_page(PORTAL, home)
    scene.query(FILINGS)
    reply = f'<p>{text(*texts.FILED)}</p><a href="/">{text("Back", "Назад")}</a>'
    scene.serve_form(f"{PORTAL}/file", "public.filings", reply)
    return receipts["2026-02", 1]
