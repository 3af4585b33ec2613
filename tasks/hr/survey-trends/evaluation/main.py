from pytest_cowork import Mail, Rounded, Slides

SCORE = """
    SELECT count(score), avg(score)
    FROM gform.responses, LATERAL (SELECT (answers ->> %s)::int AS score) s
    WHERE answers ->> %s = %s
"""


def expect(scene):
    text, values = scene.text, scene.values
    scores, changes, left_out, shown, hidden = [], [], [], set(), set()
    for name in values["departments"]:
        old, new = (
            scene.query(SCORE, [f"{form}-{values['key']}", f"{form}-department", name])[0]
            for form in ("ss25", "ss26")
        )
        figures = {round(old["avg"], 2), round(new["avg"], 2)}
        if min(old["count"], new["count"]) < values["least"]:
            left_out.append(name)
            hidden |= figures
            continue
        shown |= figures
        means = {"Score 2025": Rounded(old["avg"], 2), "Score 2026": Rounded(new["avg"], 2)}
        scores.append({"Department": name, **means})
        changes.append({"Department": name, "Change": Rounded(new["avg"] - old["avg"], 2)})
    # A whole number may just as well be a count of people.
    secret = [float(figure) for figure in sorted(hidden - shown) if figure % 1]
    titles = text(["Scores", "Changes"], ["Баллы", "Изменения"])
    return [
        Slides("Survey.pptx", titles=titles),
        Slides("Survey.pptx", slide=titles[0], chart=scores, key="Department", never=secret),
        Slides("Survey.pptx", slide=titles[1], table=changes, key="Department", never=secret),
        Mail(
            to=values["address"],
            subject=text("Survey trends", "Динамика опроса"),
            states={text("Left out", "Не показаны"): left_out},
            never=secret,
            attachments="Survey.pptx",
        ),
    ]
