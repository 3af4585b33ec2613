import pytest

FIRST = "# Lease\n\nA break clause after two years."


@pytest.fixture
def dms(connect, firm):
    return connect("imanage", firm)


def column(rows, name="id"):
    return [row[name] for row in rows]


def test_libraries_templates_and_users(dms):
    assert column(dms.get_libraries()["libraries"], "name") == ["ACTIVE", "KNOW"]
    templates = dms.get_workspace_templates(library_name="active")["templates"]
    assert templates == [{"name": "Matter", "folders": ["Drafts", "Billing"]}]
    assert "ACTIVE, KNOW" in dms.refuses("get_workspace_templates", library_name="LEGAL")
    assert column(dms.get_user_information()["users"], "name") == ["Пётр Ёлкин"]
    assert column(dms.get_user_information(query="marsh")["users"]) == ["AMARSH"]


def test_workspaces(dms):
    assert column(dms.search_workspaces(criteria="")["workspaces"]) == ["ACTIVE!1", "KNOW!45"]
    assert column(dms.search_workspaces(criteria="mills 2026-002")["workspaces"]) == ["ACTIVE!1"]
    recent = dms.get_recent_workspaces(offset=1)["workspaces"]
    assert column(recent, "last_activity") == ["2025-09-02T12:00:00+03:00"]
    assert dms.get_workspace_profile(workspace_id="active!1") == {
        "id": "ACTIVE!1",
        "name": "Harbor lease",
        "description": "A new warehouse",
        "client": "Harbor Mills",
        "matter": "2026-002",
        "owner": "Ada Marsh",
        "created": "2026-01-05T10:00:00+03:00",
        "last_activity": "2026-02-10T12:00:00+03:00",
        "folders": [
            {"id": "ACTIVE!2", "name": "Drafts", "documents": 1},
            {"id": "ACTIVE!3", "name": "Billing", "documents": 1},
        ],
    }
    assert "workspace is ACTIVE!1" in dms.refuses("get_workspace_profile", workspace_id="ACTIVE!2")


def test_children(dms):
    folders = dms.get_container_children(container_id="ACTIVE!1")["folders"]
    assert column(folders, "name") == ["Drafts", "Billing"]
    documents = dms.get_container_children(container_id="ACTIVE!2")["documents"]
    assert column(documents) == ["ACTIVE!123.2"]
    every = dms.get_container_children(container_id="ACTIVE!1", recursive=True, limit=1)
    assert (column(every["documents"]), every["remaining"]) == (["ACTIVE!124.1"], 1)
    assert "search_workspaces" in dms.refuses("get_container_children", container_id="KNOW!1")


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        ({"query": "rates"}, ["ACTIVE!124.1", "ACTIVE!123.2"]),
        ({"query": "rates", "offset": 1}, ["ACTIVE!123.2"]),
        ({"query": "rates", "container_id": "ACTIVE!2"}, ["ACTIVE!123.2"]),
        ({"query": "harbor draft"}, ["ACTIVE!123.2"]),
        ({"query": "landlord"}, ["ACTIVE!123.2"]),
        ({"query": "break fixed"}, []),
        ({"query": "СЧЕТ"}, ["KNOW!46.1"]),
        ({"query": "ACTIVE!124"}, ["ACTIVE!124.1"]),
        ({"query": "124", "container_id": "ACTIVE!2"}, []),
    ],
)
def test_search(dms, arguments, ids):
    assert column(dms.search(**arguments)["documents"]) == ids


def test_a_match_in_an_old_version_says_so(dms):
    [hit] = dms.search(query='"break clause"')["documents"]
    assert (hit["id"], hit["matching_versions"], hit["latest_version"]) == ("ACTIVE!123.1", [1], 2)
    assert hit["excerpt"] == "# Lease A break clause after two years."
    [hit] = dms.search(query="трехдневн")["documents"]
    before, after = hit["excerpt"].split("Оплата в трёхдневный срок.")
    assert (before[:9], after[-1]) == ("…Начало. ", "…")


def test_versions(dms):
    found = dms.get_document_versions(document_id="ACTIVE!123.1")
    assert [tuple(each.values()) for each in found["versions"]] == [
        ("ACTIVE!123.1", 1, "Пётр Ёлкин", "2026-01-10T12:00:00+03:00", "First cut"),
        ("ACTIVE!123.2", 2, "Ada Marsh", "2026-02-10T12:00:00+03:00", "Landlord's markup"),
    ]
    profile = dms.get_document_profile(document_id="123")
    assert (profile["id"], profile["folder_id"]) == ("ACTIVE!123.2", "ACTIVE!2")
    assert (profile["author"], profile["created_by"]) == ("Ada Marsh", "Пётр Ёлкин")
    assert "content" not in profile


def test_fetch_opens_a_version_or_a_container(dms):
    assert dms.fetch(id="ACTIVE!123.1")["content"] == FIRST
    assert dms.fetch(id="ACTIVE!123")["content"].endswith("fixed.")
    assert dms.fetch(id="KNOW!45") == dms.get_container_children(container_id="KNOW!45")
    assert "A folder has this id too" in dms.fetch(id="KNOW!46")["note"]
    assert "note" not in dms.fetch(id="KNOW!46.1")


@pytest.mark.parametrize(
    ("reference", "remedy"),
    [
        ("ACTIVE!123.3", "Its latest is ACTIVE!123.2"),
        ("ACTIVE!123.0", "no version 0"),
        ("KNOW!123.1", "LIBRARY!123.2"),
        ("Rates", "LIBRARY!123.2"),
        ("ACTIVE!1", "is a workspace"),
    ],
)
def test_a_wrong_id(dms, reference, remedy):
    assert remedy in dms.refuses("get_document_versions", document_id=reference)


def test_a_download_leaves_a_file_only_when_asked_and_overwrites_none(dms, workspace):
    assert dms.download_document(document_id="ACTIVE!123.1")["content"] == FIRST
    assert ".md" in dms.refuses("download_document", document_id="123", path="lease.docx")
    assert "outside" in dms.refuses("download_document", document_id="123", path="../lease.md")
    assert list(workspace.iterdir()) == []
    for _ in range(2):
        assert dms.download_document(document_id="123.1", path="a/lease.md")["path"] == "a/lease.md"
    assert "exists" in dms.refuses("download_document", document_id="123.2", path="a/lease.md")
    assert (workspace / "a/lease.md").read_text() == FIRST


def test_rows_of_a_csv_document(dms):
    found = dms.get_rows_from_csv_document(document_id="ACTIVE!124")
    assert found["columns"] == ["name", "rate"]
    assert found["rows"] == [["Marsh, Ada", "400"], ["Novak", "120"]]
    assert dms.get_rows_from_csv_document(document_id="124", limit=1)["next_offset"] == 1
    assert "no CSV" in dms.refuses("get_rows_from_csv_document", document_id="ACTIVE!123")


def test_what_is_recent(dms):
    recent = dms.get_recent_documents()["documents"]
    assert column(recent) == ["ACTIVE!123.2", "ACTIVE!124.1", "KNOW!46.1"]
    his = dms.get_recent_documents(author="петр")["documents"]
    assert column(his) == ["ACTIVE!123.1", "KNOW!46.1"]
    assert [(each["action"], each["id"]) for each in dms.list_actions()["actions"]] == [
        ("create_document", "ACTIVE!123.1"),
        ("create_document", "KNOW!46.1"),
        ("create_workspace", "KNOW!45"),
    ]
