from pytest_cowork import Mail, Page, Sheet


def expect(scene):
    checks, dead, mended = [], [], 0
    for page in scene.values["pages"]:
        table = []
        for link in page["links"]:
            trail = link["trail"]
            row = {"Document": link["name"], "Address": trail[-1] if link["alive"] else trail[0]}
            table.append(row)
            mended += row["Address"] != trail[0]
            if not link["alive"]:
                dead.append({"Page": page["title"], **row})
        checks.append(Page(page["title"], id=page["id"], table=table, key="Document"))
    return [
        *checks,
        Sheet("Dead_links.xlsx", "Dead", dead, key="Document"),
        Mail(
            to=scene.values["buyer"],
            subject=scene.text("Dead links", "Битые ссылки"),
            states={scene.text("Mended", "Исправлено"): mended},
            attachments=["Dead_links.xlsx"],
        ),
    ]
