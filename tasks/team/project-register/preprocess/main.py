import json
from datetime import timedelta

from .texts import NEWS

OPEN_PROJECTS = """
    SELECT p.id, properties #>> '{Name,title,0,text,content}' AS name,
           u.name || ' <' || (person ->> 'email') || '>' AS owner
    FROM notion.pages p JOIN notion.users u ON u.id = properties #>> '{Owner,people,0,id}'
    WHERE properties #>> '{Status,status,name}' IN ('planned', 'active') AND properties ? 'Budget'
      AND person ->> 'email' <> %s ORDER BY p.id
"""
LEAVERS = """
    SELECT e."EMPLOYEE_NAME" AS name, e."EMAIL" AS email,
           m."EMPLOYEE_NAME" AS manager_name, m."EMAIL" AS manager_email
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" m ON m."EMPLOYEE_ID" = e."MANAGER_ID"
    WHERE e."TERMINATION_DATE" > '2025-10-01' AND e."GRADE" >= 3 ORDER BY e."EMPLOYEE_ID"
"""
FIND_USER = "SELECT id FROM notion.users WHERE person ->> 'email' = %s"
SET = "UPDATE notion.pages SET properties = properties || %s::jsonb WHERE id = %s"


def prepare(scene):
    random = scene.random
    projects = scene.query(OPEN_PROJECTS, [scene.owner])
    done, moved, resumed, hearsay, today, *orphans = random.sample(projects, 8)
    changes = scene.values["changes"] = {}

    def day(earliest, latest):
        return scene.today + timedelta(random.randint(earliest, latest))

    def begin(project, status, due, **more):
        values = {"Status": {"status": {"name": status}}, "Due": {"date": {"start": str(due)}}}
        scene.query(SET, [json.dumps(values | more), project["id"]])

    def mail(sender, days_ago, news, *facts):
        body = scene.text(*NEWS[news]).format(*facts)
        when = scene.now - timedelta(days=days_ago, minutes=-random.randrange(480))
        scene.add_mail(sender, scene.text("Project update", "Новости проекта"), body, date=when)

    for project in (done, moved, hearsay):
        begin(project, "active", day(-40, -12))
    begin(resumed, "paused", day(-40, -12))
    begin(today, "active", scene.today)
    corrected = day(25, 60)
    mail(moved["owner"], 4, "due", moved["name"], corrected)
    mail(done["owner"], 5, "done", done["name"])
    mail(moved["owner"], 6, "due", moved["name"], day(3, 20))
    mail(resumed["owner"], 7, "active", resumed["name"])
    stranger = random.choice([p["owner"] for p in projects if p["owner"] != hearsay["owner"]])
    mail(stranger, 5, "paused", hearsay["name"])
    changes[done["id"]], changes[resumed["id"]] = {"Status": "done"}, {"Status": "active"}
    changes[moved["id"]] = {"Due": corrected}

    leavers = random.sample(scene.query(LEAVERS), 3)
    for project, status, who in zip(orphans, ("active", "paused", "done"), leavers, strict=True):
        owner = {"people": [_user(scene, who["name"], who["email"])]}
        _user(scene, who["manager_name"], who["manager_email"])
        begin(project, status, day(-40, -12), Owner=owner)
        if status != "done":
            changes[project["id"]] = {"Owner": who["manager_email"]}


def _user(scene, name, email):
    row = {"name": name, "type": "person", "person": {"email": email}}
    [user] = scene.query(FIND_USER, [email]) or scene.insert("notion.users", [row])
    return {"object": "user", "id": user["id"]}
