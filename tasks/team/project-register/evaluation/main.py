from pytest_cowork import Page

PROJECTS = """
    SELECT p.id, properties #>> '{Name,title,0,text,content}' AS "Project",
           properties #>> '{Status,status,name}' AS "Status", person ->> 'email' AS "Owner",
           (properties #>> '{Due,date,start}')::date AS "Due"
    FROM notion.pages p JOIN notion.users u ON u.id = properties #>> '{Owner,people,0,id}'
    WHERE properties ? 'Budget' ORDER BY p.id
"""
COMMITTEE = """
    SELECT min(start_datetime)::date AS day FROM gcal.events
    WHERE summary = %s AND status <> 'cancelled' AND start_datetime > cowork.now()
"""


def expect(scene):
    text, changes = scene.text, scene.values["changes"]
    overdue = [
        project | {"Days overdue": (scene.today - project["Due"]).days}
        for project in (row | changes.get(row["id"], {}) for row in scene.query(PROJECTS))
        if project["Status"] in ("planned", "active")
        and (project["Due"] or scene.today) < scene.today
    ]
    [meeting] = scene.query(COMMITTEE, [text("Operations committee", "Операционный комитет")])
    return [
        *(Page(id=row, properties=values) for row, values in changes.items()),
        Page(
            text("Overdue projects", "Просроченные проекты"),
            parent=text("Meeting notes", "Протоколы встреч"),
            states={text("Committee", "Комитет"): meeting["day"]},
            table=overdue,
            columns=["Project", "Owner", "Days overdue"],
            key="Project",
        ),
    ]
