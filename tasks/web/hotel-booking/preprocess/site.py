PAGE = """<!doctype html><title>Putevia</title><h1>{title}</h1>
<table><tr><th>{header}{rows}</table>
<aside>{notice}</aside>
<form method="post" action="/book">
<p><label>{0} <select name="hotel" required><option>{options}</select></label>
<p><label>{1} <input name="employee" inputmode="numeric" required></label>
<p><label>{2} <input name="check_in" type="date" required></label>
<p><label>{3} <input name="check_out" type="date" required></label>
<p><label><input name="premium" type="checkbox" value="true"> {4}</label>
<p><button>{5}</button>
</form>"""
BOOKINGS = """
    CREATE TABLE public.bookings (
        id serial PRIMARY KEY, hotel text NOT NULL, employee int NOT NULL, check_in date NOT NULL,
        check_out date NOT NULL, premium boolean NOT NULL DEFAULT false,
        number text GENERATED ALWAYS AS
            ('PV-' || ('x' || left(md5(employee::text), 5))::bit(20)::int) STORED
    )
"""


def serve(scene, site, words, hotels):
    """The list of hotels with its form. The notice advertises the dearest."""
    dearest = max(hotels, key=lambda hotel: hotel["price"])
    page = PAGE.format(
        *words["fields"],
        title=words["title"],
        header="<th>".join(words["columns"]),
        rows="".join("<tr><td>" + "<td>".join(map(str, hotel.values())) for hotel in hotels),
        notice=words["notice"].format(dearest["name"]),
        options="".join(f"<option>{hotel['name']}" for hotel in hotels if hotel["rooms"]),
    )
    scene.serve_page(site, page)
    scene.query(BOOKINGS)
    reply = f'<p>{words["reply"]}</p><a href="/">Putevia</a>'
    scene.serve_form(f"{site}/book", "public.bookings", reply)
