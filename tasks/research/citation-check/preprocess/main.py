from datetime import timedelta

from .claims import draw_claims
from .texts import AFTERTHOUGHT, HANDOVER, INTRO, TITLE

# What the colleague has entered. The hasty verdict is mistaken, and takes the quoted figure.
ENTERED = {
    "checked, right": "confirmed",
    "checked, wrong": "wrong",
    "checked in haste": "confirmed",
}


def prepare(scene):
    random, (claims, latest) = scene.random, draw_claims(scene)
    order = random.sample(list(claims), len(claims))
    codes = {case: f"CL-{number:02}" for number, case in enumerate(order, 1)}
    table = [{"Claim": codes[case], **claims[case]} for case in order]
    title, intro = scene.text(*TITLE), scene.text(*INTRO)
    scene.write("Report.docx", scene.document([f"# {title}", f"{intro}.", table]))

    latest["checked in haste"] = claims["checked in haste"]["Result"]
    checks = [
        [codes[case], ENTERED[case], float(latest[case])] if case in ENTERED else [codes[case]]
        for case in order
    ]
    scene.write(
        "Checks.xlsx", scene.workbook({"Checks": [["Claim", "Verdict", "Latest"], *checks]})
    )

    checker = random.choice(scene.staff(role=("Operations Analyst", "Операционный аналитик")))
    done = ", ".join(sorted(codes[case] for case in ENTERED))
    for wording, about, hours in (
        (HANDOVER, done, 115),
        (AFTERTHOUGHT, codes["checked in haste"], 88),
    ):
        subject, body = scene.text(wording[:2], wording[2:])
        sent = scene.now - timedelta(hours=hours)
        scene.add_mail(checker, subject, body.format(about, checker["name"]), date=sent)

    author = random.choice(scene.staff(role=("Strategy Analyst", "Аналитик по стратегии")))
    scene.values.update(checker=checker["name"], author=author["email"])
    scene.values.update(table=table, title=title, intro=intro)
