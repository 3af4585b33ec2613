from collections import defaultdict

from pytest_cowork import Mail, Page, Reply

LICENCE = """
    SELECT coalesce(%(licence)s, substring(markdown_content, 'MIT|Apache-2.0|CC BY-NC 4.0')) AS name
    FROM arxiv.papers WHERE id = %(id)s
"""
STATUS = {"MIT": "approved", "Apache-2.0": "approved", "CC BY-NC 4.0": "refused", None: "refused"}


def expect(scene):
    rows, codes = [], defaultdict(list)
    for request in scene.values["requests"]:
        if request["status"] != "new":
            continue
        licence = scene.query(LICENCE, request)[0]["name"]
        status = STATUS.get(licence, "escalated")
        if licence == "GPL-3.0" and request["use"] == "product":
            status = "refused"
        elif licence == "GPL-3.0" and request["day"] < scene.values["changed"]:
            status = "approved"
        rows.append(Page(id=request["row"], properties={"Status": status, "Licence": licence}))
        codes[status].append(request["code"])
    return [
        *rows,
        Mail(
            to=scene.values["counsel"],
            subject=scene.text("Code licences", "Лицензии на код"),
            states={scene.text("For review", "На рассмотрение"): codes["escalated"]},
        ),
        Reply(states={scene.text("Refused", "Отказано"): codes["refused"]}),
    ]
