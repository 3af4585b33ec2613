import pytest


@pytest.fixture
def meetings(connect, firm):
    return connect("meetings", firm)


def said(found):
    return [f"{each['id']} {turn['at']}" for each in found["meetings"] for turn in each["turns"]]


def test_meetings_are_listed_from_the_latest_in_the_worlds_zone(meetings):
    assert meetings.list_meetings(limit=1) == {
        "total": 2,
        "remaining": 1,
        "next_offset": 1,
        "meetings": [
            {
                "id": "m2",
                "title": "Планёрка",
                "starts": "2026-03-04T00:30:00+03:00",
                "ends": "2026-03-04T01:00:00+03:00",
                "organizer": "Пётр Ёлкин",
                "participants": ["Пётр Ёлкин", "Ada Marsh"],
            }
        ],
    }
    assert meetings.list_meetings(offset=9)["next_offset"] is None
    assert "limit 1 or more" in meetings.refuses("list_meetings", limit=0)
    assert "after" in meetings.refuses("list_meetings", after="last week")


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        ({"offset": 1}, ["m1"]),
        ({"title": "WEEK harb"}, ["m1"]),
        ({"title": "планерк"}, ["m2"]),
        ({"participant": "елкин"}, ["m2"]),
        ({"participant": "ada novak"}, []),
        ({"after": "2026-03-04"}, ["m2"]),
        ({"before": "2026-03-03"}, ["m1"]),
        ({"after": "2026-03-02", "before": "2026-03-02"}, ["m1"]),
    ],
)
def test_filters(meetings, arguments, ids):
    assert [each["id"] for each in meetings.list_meetings(**arguments)["meetings"]] == ids


def test_a_transcript_is_whole(meetings):
    found = meetings.get_transcript(meetingId="m1")
    assert found["participants"][1] == {"name": "Lee Novak", "email": "lee@firm.example"}
    assert [turn["at"] for turn in found["turns"]] == ["00:00", "00:20", "01:05", "01:30", "61:40"]
    assert found["turns"][0] == {"at": "00:00", "speaker": "Ada Marsh", "text": "Good morning."}
    assert "m1, m2" in meetings.refuses("get_transcript", meetingId="m3")


@pytest.mark.parametrize(
    ("arguments", "turns"),
    [
        ({"query": "RENT"}, ["m2 00:30", "m1 00:20", "m1 01:30"]),
        ({"query": "schedule rent"}, ["m1 00:20", "m1 01:30"]),
        ({"query": '"rent schedule"'}, ["m1 00:20"]),
        ({"query": "«rent»"}, ["m2 00:30", "m1 00:20"]),
        ({"query": '"do friday" 100%'}, ["m1 01:05"]),
        ({"query": '"rental'}, ["m1 01:30"]),
        ({"query": "ОТЧЕТ чётв"}, ["m2 00:05"]),
        ({"query": "r.*t"}, []),
        ({"query": "rent", "title": "harbor", "offset": 1}, ["m1 01:30"]),
        ({"query": "the", "speaker": "lee"}, ["m1 61:40"]),
        ({"query": "rent", "after": "2026-03-04"}, ["m2 00:30"]),
    ],
)
def test_search(meetings, arguments, turns):
    assert said(meetings.search_transcripts(**arguments)) == turns


def test_neighbouring_turns_come_once_and_are_not_counted(meetings):
    found = meetings.search_transcripts(query="schedule", context_turns=1)
    marks = [turn.get("match") for turn in found["meetings"][0]["turns"]]
    assert (found["total"], marks) == (2, [None, True, None, True, None])
    first = meetings.search_transcripts(query="rent", context_turns=1, limit=1)
    assert (said(first), first["remaining"]) == (["m2 00:05", "m2 00:30"], 2)


@pytest.mark.parametrize("query", [" ", "?!", "a " * 21])
def test_a_search_needs_a_few_words(meetings, query):
    assert "words" in meetings.refuses("search_transcripts", query=query)
