SPACE = "SELECT id FROM notion.pages WHERE properties #>> '{title,title,0,text,content}' = %s"
OPTIONS = {
    "Use": ["internal", "product"],
    "Status": ["new", "approved", "refused", "escalated"],
    "Licence": ["Apache-2.0", "BUSL-1.1", "CC BY-NC 4.0", "GPL-3.0", "MIT"],
}


def add_database(scene):
    columns = {"Request": {"title": {}}, "Preprint": {"rich_text": {}}, "Repository": {"url": {}}}
    columns["Requested"] = {"date": {}}
    for column, names in OPTIONS.items():
        columns[column] = {"select": {"options": [{"name": name} for name in names]}}
    [space] = scene.query(SPACE, [scene.text("Operations", "Операционный отдел")])
    database = {"title": _rich(scene.text("Code requests", "Заявки на код")), "properties": columns}
    database["parent"] = {"type": "page_id", "page_id": space["id"]}
    return scene.insert("notion.databases", [database])[0]["id"]


def add_row(scene, database, request):
    is_new = request["status"] == "new"
    cells = {
        "Request": {"title": _rich(request["code"])},
        "Preprint": {"rich_text": _rich(request["id"])},
        "Repository": {"url": request["url"]},
        "Requested": {"date": {"start": str(request["day"])}},
        "Use": {"select": {"name": request["use"]}},
        "Status": {"select": {"name": request["status"]}},
        "Licence": {"select": None if is_new else {"name": request["licence"]}},
    }
    row = {"parent": {"type": "database_id", "database_id": database}, "properties": cells}
    return scene.insert("notion.pages", [row])[0]["id"]


def _rich(text):
    return [{"type": "text", "text": {"content": text}}]
