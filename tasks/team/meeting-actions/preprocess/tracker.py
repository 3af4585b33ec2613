"""The database of action items."""

SPACE = "SELECT parent FROM notion.databases WHERE properties ? 'Budget'"
PROPERTIES = {
    "Code": {"title": {}},
    "Action": {"rich_text": {}},
    "Owner": {"people": {}},
    "Due": {"date": {}},
    "Status": {"select": {"options": [{"name": "open"}, {"name": "done"}]}},
}


def create(scene, title):
    """Beside the register of projects. Returns its id."""
    row = scene.query(SPACE)[0] | {"title": _rich(title), "properties": PROPERTIES}
    return scene.insert("notion.databases", [row])[0]["id"]


def add(scene, database, code, action, owner, due):
    properties = {
        "Code": {"title": _rich(code)},
        "Action": {"rich_text": _rich(action)},
        "Owner": {"people": [{"object": "user", "id": owner["id"]}]},
        "Due": {"date": {"start": str(due)}},
        "Status": {"select": {"name": "open"}},
    }
    row = {"parent": {"type": "database_id", "database_id": database}, "properties": properties}
    return scene.insert("notion.pages", [row])[0]["id"]


def _rich(text):
    return [{"type": "text", "text": {"content": text}}]
