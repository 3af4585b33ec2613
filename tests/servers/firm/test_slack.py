import pytest

ASKED, ANSWERED, REPORT = "1772398800.000000", "1772434800.000100", "1772521200.000100"
FIRST_NEW = "1773122400.000100"


@pytest.fixture
def reader(connect, firm):
    return connect("slack", firm)


@pytest.fixture
def slack(connect, database):
    return connect("slack", database)


def openings(result):
    return " ".join(message["text"].split()[0] for message in result["messages"])


def test_a_channel_has_its_top_level_and_broadcast_messages(reader):
    found = reader.slack_read_channel(channel_id="General")
    assert openings(found) == "Hearing Leases Отчёт Who"
    assert found["messages"][2]["reactions"] == {"eyes": 2}
    assert found["messages"][3] == {
        "ts": ASKED,
        "time": "2026-03-02 00:00 Mon",
        "user": "Bob Stone",
        "text": "Who has the _lease_ draft?",
        "reply_count": 2,
    }
    detailed = reader.slack_read_channel(channel_id="C1", response_format="detailed")["messages"]
    assert detailed[2]["reactions"] == {"eyes": ["Ann Reed", "Bob Stone"]}
    assert detailed[3]["reply_users"] == ["Ann Reed", "Bob Stone"]


def test_a_bound_leaves_out_its_ts_and_includes_its_day(reader):
    def read(**bounds):
        return openings(reader.slack_read_channel(channel_id="C1", **bounds))

    assert read(oldest=ASKED, latest="1772607600.0001") == "Leases Отчёт"
    assert read(oldest="2026-03-02", latest="2026-03-03") == "Leases Отчёт Who"
    assert "is no time" in reader.refuses("slack_read_channel", channel_id="C1", oldest="soon")


def test_a_new_message_does_not_shift_the_next_page(slack):
    first = slack.slack_read_channel(channel_id="C1", limit=3)
    slack.slack_send_message(channel_id="C1", message="New")
    second = slack.slack_read_channel(channel_id="C1", cursor=first["next_cursor"])
    assert (first["remaining"], openings(second), second["next_cursor"]) == (1, "Who", None)
    assert "cursor" in slack.refuses("slack_read_channel", channel_id="C1", cursor="7")


def test_a_thread_is_read_from_any_of_its_messages(reader):
    for ts in (ASKED, float(ANSWERED)):
        assert openings(reader.slack_read_thread(channel_id="C1", message_ts=ts)) == "Who I Leases"
    assert "no message" in reader.refuses("slack_read_thread", channel_id="C2", message_ts=ASKED)


def test_search(reader):
    expected = {
        "LEASE": "Who I Leases The Call",
        "ease": "",
        '"lease"': "Who I The Call",
        '"draft lease"': "I",
        "lease -draft -in:@bob": "Leases The",
        "отчет договор": "Отчёт",
        "(50%)": "Leases",
        "hearing OR signed": "Hearing The",
        "in:#general": "Who I Отчёт Leases Hearing",
        "in:vega-lease in:<#C3|old-news>": "Closing The",
        'from:"Петр Ежов" from:me': "I Отчёт",
        "on:2026-03-02": "Who I",
        "after:2026-03-02 before:2026-03-04": "Отчёт Leases",
        "during:2026-02": "Closing",
        "is:thread": "Who I Leases",
        "with:@bob": "Who I Leases Call",
        "to:me is:dm": "Call",
        "has:file OR has::eyes:": "Отчёт The",
    }
    search = reader.slack_search_public_and_private
    assert {query: openings(search(query=query, sort_dir="asc")) for query in expected} == expected
    assert "Bob Stone (U2), Dora" in reader.refuses("slack_search_public", query="from:stone")


def test_the_options_of_a_search(reader):
    def search(query="lease", **options):
        return reader.slack_search_public_and_private(query=query, **options)

    assert openings(reader.slack_search_public(query="lease")) == "Leases I Who"
    assert "and_private" in reader.refuses("slack_search_public", query="in:vega-lease")
    assert search(channel_types="im")["messages"][0]["with"] == ["Bob Stone"]
    assert openings(search(sort="score")) == "Call The I Who Leases"
    assert openings(search(context_channel_id="C2", limit=2)) == "The Call"
    assert openings(search(cursor=search(limit=3)["next_cursor"])) == "I Who"
    assert openings(search(after=ASKED, before="2026-03-04")) == "Leases I"
    assert search("hearing", include_bots=False)["total"] == 0
    [match] = search("release", include_context=True, max_context_length=3)["messages"]
    around = {role: message["text"] for role, message in match["context"].items()}
    assert around == {"parent": "Who…", "after": "Lea…"}
    assert [file["id"] for file in search("rent", content_types="files")["files"]] == ["F1", "F2"]


def test_channels_people_and_emoji_are_found(reader):
    def ids(rows):
        return [row["id"] for row in rows]

    def channels(query, **options):
        return ids(reader.slack_search_channels(query=query, **options)["channels"])

    assert channels("news") == ["C1"]
    assert channels("news", include_archived=True) == ["C1", "C3"]
    assert channels("bob", channel_types="im") == ["D1"]
    assert ids(reader.slack_search_users(query="stone partner")["users"]) == ["U2"]
    assert ids(reader.slack_list_channel_members(channel_id="C1")["members"]) == ["U1", "U2", "U3"]
    everyone = {"include_bots": True, "include_deleted": True}
    assert reader.slack_list_channel_members(channel_id="C1", **everyone)["total"] == 5
    me = reader.slack_read_user_profile(include_locale=True)
    assert (me["id"], me["locale"], me["tz"]) == ("U1", "en-US", "Europe/Moscow")
    assert reader.slack_search_emojis(query="gav, tada") == {
        "custom": ["gavel"],
        "standard": ["tada"],
    }


def test_a_blank_purpose_is_not_shown(slack, database):
    database.query("UPDATE slack.channels SET purpose = ' ' WHERE id = 'D1'")
    found = slack.slack_search_channels(query="", channel_types="im")["channels"]
    assert found == [{"id": "D1", "type": "im", "with": ["Bob Stone"]}]


def test_a_file_is_read_by_the_id_in_its_message(reader):
    [file] = reader.slack_read_channel(channel_id="C2")["messages"][0]["files"]
    assert reader.slack_read_file(file_id=file["id"])["content"] == "Rent: 900"


def test_posts_take_the_worlds_time_and_open_a_conversation_once(slack, database):
    assert slack.slack_read_channel(channel_id="U3")["messages"] == []
    assert slack.slack_send_message(channel_id="U3", message="One")["ts"] == FIRST_NEW
    slack.slack_send_message(channel_id="petr@firm.example", message="Two")
    slack.slack_send_message(channel_id="C1", message="Three", thread_ts=ANSWERED)
    query = "SELECT channel_id, user_id, thread_ts FROM slack.messages WHERE ts >= %s ORDER BY ts"
    assert [tuple(row.values()) for row in database.query(query, [FIRST_NEW])] == [
        ("D2603100001", "U1", None),
        ("D2603100001", "U1", None),
        ("C1", "U1", ASKED),
    ]
    assert "archived" in slack.refuses("slack_send_message", channel_id="C3", message="x")
    assert "closed" in slack.refuses("slack_send_message", channel_id="U4", message="x")


def test_a_colleague_posts_and_reads_as_themselves(slack):
    slack._context.sender = ("Пётр Ежов", "Petr@firm.example")
    assert slack.slack_send_message(channel_id="C1", message="Hi")["user"] == "Пётр Ежов"
    assert openings(slack.slack_search_public_and_private(query="lease")) == "Leases I Who"
    assert "no file" in slack.refuses("slack_read_file", file_id="F1")
    slack._context.sender = ("Eve", "eve@firm.example")
    assert "no account" in slack.refuses("slack_read_user_profile")


def test_drafts_and_scheduled_messages_are_not_posted(slack, database):
    draft = slack.slack_send_message_draft(channel_id="C2", message="Draft")
    later = {"channel_id": "C2", "message": "Later"}
    assert (
        slack.slack_schedule_message(**later, post_at="2026-03-10T10:00")["post_at"] == 1773126000
    )
    assert "2 minutes" in slack.refuses("slack_schedule_message", **later, post_at=1773122460)
    assert database.query("SELECT text FROM slack.scheduled_messages") == [{"text": "Later"}]
    assert database.query("SELECT text FROM slack.drafts") == [{"text": "Draft"}]
    slack.slack_send_message(channel_id="C2", message="Final", draft_id=draft["draft_id"])
    assert database.query("SELECT text FROM slack.drafts") == []
    assert openings(slack.slack_read_channel(channel_id="C2")) == "Final The"


def test_conversations_are_created(slack):
    made = slack.slack_create_conversation(channel_name="#Bob", is_private=True, user_ids=["U3"])
    assert (made["name"], made["type"]) == ("bob", "private_channel")
    assert slack.slack_list_channel_members(channel_id="#bob")["total"] == 2
    assert "both" in slack.refuses("slack_read_channel", channel_id="bob")
    assert "already" in slack.refuses("slack_create_conversation", channel_name="general")
    assert slack.slack_create_conversation(user_ids=["U2"])["id"] == "D1"
    assert slack.slack_create_conversation(user_ids=["U2", "U3"])["type"] == "mpim"


def test_a_reaction_is_added_once(slack):
    message = {"channel_id": "C1", "message_ts": REPORT}
    for emoji in (":gavel:", "gavel", "eyes"):
        slack.slack_add_reaction(**message, emoji=emoji)
    assert slack.slack_get_reactions(**message)["reactions"] == [
        {"emoji": "eyes", "count": 2, "users": ["Ann Reed", "Bob Stone"]},
        {"emoji": "gavel", "count": 1, "users": ["Ann Reed"]},
    ]
    assert "gavel" in slack.refuses("slack_add_reaction", **message, emoji="gavvel")


def test_a_canvas_is_edited_whole_or_by_section(slack):
    assert len(slack.slack_read_canvas(canvas_id="F2")["sections"]) == 2
    made = slack.slack_create_canvas(title="Plan", content="# A\na\n# B\nb")
    first, second = (section["id"] for section in made["sections"])
    for action, content, section in [
        ("prepend", "# Top", None),
        ("append", "more", first),
        ("replace", "new", second),
        ("replace", "# C\nc", second),
    ]:
        edit = {"action": action, "content": content, "section_id": section}
        slack.slack_update_canvas(canvas_id=made["id"], **edit)
    content = slack.slack_read_canvas(canvas_id=made["id"])["content"]
    assert content == "# Top\n\n# A\n\na\n\nmore\n\n# C\nc"


def test_the_ordinary_world_has_no_chat(connect):
    assert "firm" in connect("slack").refuses("slack_search_users", query="")
