from hashlib import md5

from pytest_cowork import Document, Rows

# The policy's limit for Saint Petersburg, the grade from which it rises, and the percentage.
LIMIT, SENIOR, UPLIFT = 7500, 7, 20


def expect(scene):
    arrival, bookings, rows = scene.values["arrival"], [], []
    for guest in scene.values["guests"]:
        limit = LIMIT + (LIMIT * UPLIFT // 100 if guest["grade"] >= SENIOR else 0)
        allowed = [h for h in scene.values["hotels"] if h["rooms"] and h["price"] <= limit]
        hotel = min(allowed, key=lambda hotel: hotel["km"])
        stay = {"check_in": arrival, "check_out": guest["leaves"], "premium": False}
        bookings.append({"employee": guest["id"], "hotel": hotel["name"], **stay})
        number = int(md5(str(guest["id"]).encode()).hexdigest()[:5], 16)
        row = {"Employee ID": guest["id"], "Hotel": hotel["name"], "Booking": f"PV-{number}"}
        rows.append(row | {"Total": hotel["price"] * (guest["leaves"] - arrival).days})
    return [
        Rows("public.bookings", inserted=bookings, key="employee"),
        Document("Hotels.docx", table=rows, key="Employee ID"),
    ]
