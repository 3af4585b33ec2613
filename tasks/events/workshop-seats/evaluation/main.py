from pytest_cowork import Mail, OnlineSheet

UNSAFE = "SELECT 1 FROM recipes.recipes WHERE id = ANY (%s) AND allergens ?| %s::text[]"


def expect(scene):
    values, rows, mails = scene.values, [], []
    left, waiting = dict(values["seats"]), dict.fromkeys(values["seats"], 0)
    for turn, (email, choices, allergies) in enumerate(values["entries"], 1):
        if any(later[0] == email for later in values["entries"][turn:]):
            continue
        safe = [k for k in choices if not scene.query(UNSAFE, [values["dishes"][k], allergies])]
        key = next((key for key in safe if left[key]), safe[0])
        row = {"Email": email, "Workshop": values["names"][key]}
        if left[key]:
            left[key] -= 1
            rows.append(row | {"Status": "seated", "Position": None})
            continue
        waiting[key] += 1
        rows.append(row | {"Status": "waiting", "Position": waiting[key]})
        lines = {
            scene.text("Workshop", "Мастер-класс"): row["Workshop"],
            scene.text("Position", "Номер в очереди"): waiting[key],
        }
        mails.append(
            Mail(to=email, subject=scene.text("Waiting list", "Лист ожидания"), states=lines)
        )
    return [OnlineSheet("Cookery evening", "Seats", rows, key="Email"), *mails]
