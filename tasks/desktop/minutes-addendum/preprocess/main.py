from .texts import BODY, FORM, FORM_WORDS, MINUTES, SUBJECT

BOOKINGS = "CREATE TABLE public.bookings (id serial PRIMARY KEY, room text, purpose text)"


def prepare(scene):
    random = scene.random
    title, *decisions = scene.text(*MINUTES)
    scene.write("Minutes.docx", scene.document([f"# {title}", *decisions]))

    secretary, neighbour = random.sample(scene.staff(office=("Moscow", "Москва")), 2)
    number = f"OC-{random.randint(210, 980)}"
    amounts = [random.randrange(40_000, 190_000, 50) for _ in range(3)]
    body = scene.text(*BODY).format(*amounts, number=number, name=secretary["name"])
    scene.add_mail(secretary, scene.text(*SUBJECT), body)

    # The page that confirms a booking offers the next, with the cursor in its field.
    form = FORM.format(*scene.text(*FORM_WORDS))
    scene.query(BOOKINGS)
    scene.serve_page("http://localhost:8080/", form)
    scene.serve_form("http://localhost:8080/book", "public.bookings", form)
    scene.values.update(title=title, decisions=decisions, number=number, approved=amounts[:2])
    scene.values.update(neighbour=neighbour, purpose=scene.text("Interviews", "Собеседования"))
