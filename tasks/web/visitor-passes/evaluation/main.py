from datetime import date, time

from pytest_cowork import Reply, Rows


def expect(scene):
    values, first_hours, refused = scene.values, {}, []
    for meeting in values["meetings"]:
        guest = meeting["guest"]
        if not meeting["in_person"] or guest == values["registered"]:
            continue
        if meeting["hour"] + 1 > values["closes"]:
            refused.append(guest["email"])
        else:
            name = values["stand_ins"].get(guest["email"], guest["name"])
            first_hours.setdefault(name, meeting["hour"])

    day = values["day"]
    passes = [{"guest": name, "day": day, "starts": time(h)} for name, h in first_hours.items()]
    # As the portal numbers a pass, by its day and time.
    base = (day - date(2026, 1, 1)).days * 10000
    numbers = [f"BC-{base + hour * 3600 // 9}" for hour in first_hours.values()]
    lines = {
        scene.text("Passes", "Пропуска"): numbers,
        scene.text("Not allowed", "Нельзя заказать"): refused,
    }
    return [Rows("public.passes", inserted=passes, key="guest"), Reply(states=lines)]
