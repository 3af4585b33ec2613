import pytest

PETR = {"id": 2, "name": "Пётр Ёлкин", "email": "petr@firm.example", "title": "Associate"}
PETR |= {"role": "associate", "enabled": True}


@pytest.fixture
def clio(connect, firm):
    return connect("clio", firm)


def column(rows, name="id"):
    return [row[name] for row in rows]


def test_users(clio):
    assert clio.who_am_i() == PETR | {"firm": "Marsh & Co"}
    assert column(clio.list_users()["users"]) == [1, 3, 2]
    assert column(clio.list_users(enabled=False)["users"], "name") == ["Lee Novak"]


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        ({}, [101, 100]),
        ({"limit": 1, "offset": 1}, [100]),
        ({"status": "open"}, [100]),
        ({"query": "березк долг"}, [101]),
        ({"query": "2026-002"}, [100]),
        ({"client_id": 12}, [101]),
        ({"user_id": 1}, [100]),
        ({"user_id": 3}, [100]),
    ],
)
def test_matters_are_filtered(clio, arguments, ids):
    assert column(clio.list_matters(**arguments)["matters"]) == ids


def test_a_contacts_matters_say_on_which_side_it_is(clio):
    found = clio.list_matters(contact_id=12)["matters"]
    assert column(found, "relationship") == ["client", "opposing party"]


def test_a_matter_has_its_team(clio):
    matter = clio.get_matter(id="2026-002")
    assert matter == clio.get_matter(id=100) == clio.get_matter(id="100")
    team = [(each["name"], each["role"], each["responsible"]) for each in matter.pop("team")]
    assert team == [("Ada Marsh", "partner", True), ("Lee Novak", "paralegal", False)]
    assert matter == {
        "id": 100,
        "display_number": "2026-002",
        "name": "Harbor lease",
        "description": "A new warehouse",
        "status": "Open",
        "client_id": 10,
        "client": "Harbor Mills",
        "practice_area": "Property",
        "responsible_attorney": "Ada Marsh",
        "open_date": "2026-01-05",
        "close_date": None,
    }
    assert clio.get_matter(id=101)["team"] == [PETR | {"responsible": True}]


def test_contacts(clio):
    parties = clio.list_matter_contacts(matter_id=100)["contacts"]
    assert column(parties, "relationship") == ["client", "client contact", "opposing party"]
    assert column(parties, "company") == [None, "Harbor Mills", None]
    assert column(clio.list_contacts(query="harbor")["contacts"]) == [10, 11]
    assert column(clio.list_contacts(query="harbor", type="person")["contacts"]) == [11]
    assert column(clio.list_contacts(offset=2)["contacts"], "name") == ["ООО «Берёзка»"]


def test_time_entries_come_in_pages_with_the_hours_of_all(clio):
    first = clio.list_activities(limit=9999)
    rest = clio.list_activities(limit=500, offset=first["next_offset"])
    assert (first["total"], first["remaining"], first["total_hours"]) == (602, 102, 61.8)
    assert column(first["activities"] + rest["activities"]) == [*range(3, 603), 2, 1]
    assert rest["next_offset"] is None
    assert clio.list_activities(billed=False)["activities"] == [
        {
            "id": 1,
            "date": "2026-02-03",
            "matter_id": 100,
            "matter": "Harbor lease",
            "user": "Ada Marsh",
            "hours": 1.5,
            "category": "Drafting",
            "note": "Revised the lease",
            "bill": None,
        }
    ]


@pytest.mark.parametrize(
    ("arguments", "ids", "hours"),
    [
        ({"matter_id": "2026-002"}, [2, 1], 1.8),
        ({"matter_id": 100, "billed": True}, [2], 0.3),
        ({"user_id": 1}, [1], 1.5),
        ({"start_date": "2026-01-07", "end_date": "2026-01-07"}, [2], 0.3),
        ({"query": "B-17"}, [2], 0.3),
        ({"query": "nothing"}, [], 0),
    ],
)
def test_time_entries_are_filtered(clio, arguments, ids, hours):
    found = clio.list_activities(**arguments)
    assert (column(found["activities"]), found["total_hours"]) == (ids, hours)


def test_notes_and_history(clio):
    assert column(clio.list_notes()["notes"], "user") == ["Пётр Ёлкин", "Ada Marsh"]
    assert column(clio.list_notes(matter_id=100)["notes"], "detail") == ["Capped at 40 hours."]
    assert column(clio.list_notes(query="счет")["notes"]) == [2]
    assert column(clio.list_matter_history()["changes"], "field") == ["team", "status"]
    assert clio.list_matter_history(matter_id=101)["changes"] == [
        {
            "at": "2026-02-03T00:30:00+03:00",
            "matter_id": 101,
            "matter": "Спор о поставке",
            "user": "Ada Marsh",
            "field": "status",
            "old_value": "Open",
            "new_value": "Closed",
        }
    ]


def test_what_does_not_exist_is_refused_and_not_an_empty_list(clio):
    assert "list_matters" in clio.refuses("list_activities", matter_id=7)
    assert "no user '9'" in clio.refuses("list_activities", user_id=9)
    assert "no contact '9'" in clio.refuses("list_matters", client_id=9)
    assert "Open, Pending, Closed" in clio.refuses("list_matters", status="active")
    assert "Person, Company" in clio.refuses("list_contacts", type="client")
