PAGE = """<!doctype html><title>Meridian</title><h1>Meridian</h1>
<ul><li>{rules}</ul>
<table><tr><th>{header}{rows}</table>
<form method="post" action="/passes">
<p><label>{0} <input name="guest" required></label>
<p><label>{1} <input name="day" type="date" required></label>
<p><label>{2} <input name="starts" type="time" required></label>
<p><button>{3}</button>
</form>"""
PASSES = """
    CREATE TABLE public.passes (
        id serial PRIMARY KEY, guest text NOT NULL, day date NOT NULL, starts time NOT NULL,
        number text GENERATED ALWAYS AS (
            'BC-' || (day - date '2026-01-01') * 10000 + extract(epoch FROM starts)::int / 9
        ) STORED
    )
"""


def serve(scene, portal, words, closes, listed):
    """The rules, the passes ordered so far, and the form."""
    page = PAGE.format(
        *words["fields"],
        rules="<li>".join(words["rules"]).format(closes),
        header="<th>".join(words["columns"]),
        rows="".join("<tr><td>" + "<td>".join(map(str, row)) for row in listed),
    )
    scene.serve_page(portal, page)
    scene.query(PASSES)
    reply = f'<p>{words["reply"]}</p><a href="/">Meridian</a>'
    scene.serve_form(f"{portal}/passes", "public.passes", reply)
