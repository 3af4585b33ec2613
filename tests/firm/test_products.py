"""What the products show the seat, and what they must not."""

import csv
import io
from dataclasses import replace

import anyio
import pytest
from mcp import Client
from scipy.stats import mannwhitneyu, spearmanr

import cowork_servers
from cowork_servers._kit import Context, Workspace
from cowork_world import LANGUAGES, firm_blueprint
from cowork_world._firm import events as e
from cowork_world._firm.acts import KINDS, Act
from cowork_world._firm.language.cases import nominative
from cowork_world._firm.products import chat, project
from cowork_world._firm.products.seat import Seat
from cowork_world._firm.simulation import simulate
from cowork_world._firm.store import world_at
from cowork_world._firm.world import World
from cowork_world._tables import digest

from .story import accountancy
from .wild import WildActor

MARK = "Xyzzy"
# Of the default firm, in each language. Users' baselines were recorded on these.
DIGESTS = {
    "practice": {"en": "75a86cba3ea5594d", "ru": "6da35ae83a0b7c86"},
    "documents": {"en": "04fc0ec9be2680ae", "ru": "3a7ea45944a7bdfa"},
    "calendar": {"en": "d1146f1453001cba", "ru": "ba510b2ce12e64e7"},
    "wiki": {"en": "95a56c33041dd6c8", "ru": "1fc52992dbdc9d46"},
    "mail": {"en": "ae79aa965cf8f705", "ru": "fd6b45a71ef0b261"},
    "meetings": {"en": "c8c4631deb069da2", "ru": "590d0c6b3496c2d8"},
    "chat": {"en": "d10ecf5a8f347a61", "ru": "2f48ab71893c56c2"},
}
READINGS = [
    ("slack", "slack_search_public_and_private", {"query": "in:#billing"}, "billing"),
    ("imanage", "get_recent_documents", {}, "ACTIVE!"),
    ("clio", "list_activities", {}, "travel"),
    ("meetings", "list_meetings", {}, "[M-10"),
    ("emails", "get_emails", {}, "[M-10"),
    (
        "google_calendar",
        "list_events",
        {"timeMin": "2026-03-02T00:00:00Z", "timeMax": "2026-03-07T00:00:00Z"},
        "[M-10",
    ),
    ("teamly", "search_pages", {"query": "billing"}, "HANDBOOK"),
]


def tables_of(world, lang="en"):
    return {
        f"{each.schema}.{each.table}": [
            *csv.DictReader(io.StringIO(each.content.decode()), each.columns)
        ]
        for _, dumps in project(world, lang)
        for each in dumps
    }


def where(tables, word):
    """The schemas that have it."""
    return {name.split(".")[0] for name, rows in tables.items() if word in str(rows)}


def seated(world, who):
    founding, *rest = world.events
    spec = world.spec.model_copy(update={"seat": who})
    return World.of([replace(founding, what=replace(founding.what, spec=spec)), *rest])


def retold(world, change):
    """The same events, each message with the acts that `change` gives it."""
    return World.of(
        replace(event, what=replace(event.what, acts=change(event)))
        if isinstance(event.what, e.Message)
        else event
        for event in world.events
    )


def restricted(world):
    [matter] = [each for each in world.records.matters.values() if each.restricted]
    return matter


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_restricted_matter_is_in_no_product_but_for_its_team(small, lang):
    matter = restricted(small)
    outside, inside = tables_of(small, lang), tables_of(seated(small, matter.team[0]), lang)
    assert where(inside, matter.number) >= {"clio", "imanage", "gcal", "email", "meetings", "slack"}
    assert where(outside, matter.number) == set()
    for table in ("clio.activities", "clio.notes", "clio.matter_history", "imanage.versions"):
        assert len(outside[table]) < len(inside[table])


def test_nothing_that_is_said_out_of_the_seats_sight_changes_any_product(small):
    secret = restricted(small).number

    def hidden(event):
        venue = event.what.venue
        between_others = venue.startswith("@") and "zoya" not in (event.by, venue[1:])
        return between_others or venue in (secret, "owners")

    marked = retold(small, lambda x: (Act("noted", text=MARK),) if hidden(x) else x.what.acts)
    unseen = {x.what.venue[0] for x in small.events if isinstance(x.what, e.Message) and hidden(x)}
    assert unseen == {"@", "M", "o"}
    assert tables_of(marked) == tables_of(small)
    assert where(tables_of(small), "owners]") == set()
    assert "owners" not in [row["name"] for row in tables_of(small)["slack.channels"]]

    partner = tables_of(seated(marked, restricted(small).lead))
    assert where(partner, MARK) == {"slack", "email", "meetings"}
    assert where(partner, "owners]") == {"gcal", "meetings"}


def test_a_direct_message_is_seen_by_its_two_people_alone(small):
    direct = next(x for x in small.events if isinstance(x.what, e.Chat) and "@" in x.what.venue)
    marked = retold(small, lambda x: (Act("noted", text=MARK),) if x is direct else x.what.acts)
    seeing = {
        who
        for who in small.spec.staff
        if MARK in str([*chat.tables(Seat(seated(marked, who), "en"))["slack.messages"]])
    }
    assert seeing == {direct.by, direct.what.venue[1:]}


def test_a_decision_and_its_decoy_differ_in_words_alone(small):
    decoys = {"move": "float", "deliver": "nearly", "clear": "partial", "send": "prepare"}
    feigned = retold(
        small, lambda x: tuple(replace(a, kind=decoys.get(a.kind, a.kind)) for a in x.what.acts)
    )
    real, fake = tables_of(small), tables_of(feigned)
    differing = {
        f"{name}.{column}"
        for name, rows in real.items()
        for row, other in zip(rows, fake[name], strict=True)
        for column in row
        if row[column] != other[column]
    }
    assert {"slack.messages.text", "meetings.turns.text"} <= differing
    assert {name.split(".")[2] for name in differing} <= {"text", "body_text", "size", "subject"}


def test_ids_and_times_tell_neither_the_place_in_the_log_nor_what_counts(small):
    seat, tables = Seat(small, "en"), tables_of(small)
    for table, column in ("meetings.meetings", "id"), ("email.messages", "message_id"):
        ids = [row[column] for row in tables[table]]
        assert spearmanr([sorted(ids).index(each) for each in ids], range(len(ids))).pvalue > 1e-3
    for table in ("email.messages", "clio.activities", "clio.notes"):
        numbers = [int(row["id"]) for row in tables[table]]
        assert numbers == [*range(1, len(numbers) + 1)], "A gap would betray a hidden row."

    stamps = {True: [], False: []}
    for event, message in seat.events(e.Chat):
        counts = any(KINDS[act.kind].book for act in message.acts)
        stamps[counts].append(chat.timestamp(seat, event.at, event.seq))
    assert {*stamps[True], *stamps[False]} <= {row["ts"] for row in tables["slack.messages"]}
    for part in (lambda ts: float(ts) % 1, lambda ts: float(ts) % 60, lambda ts: float(ts) % 1800):
        assert mannwhitneyu(*([*map(part, each)] for each in stamps.values())).pvalue > 1e-3


def read_each_server(database, folder):
    async def read():
        for server, tool, arguments, wanted in READINGS:
            context = Context(Workspace(folder), database)
            async with (
                context.closing,
                Client(cowork_servers.load(server).serve(context)) as client,
            ):
                result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            assert wanted in result.content[0].text, server

    anyio.run(read)


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_server_answers_on_the_default_firm(pool, tmp_path, lang):
    with pool.clone(firm_blueprint(lang)) as database:
        read_each_server(database, tmp_path)


@pytest.mark.slow
def test_whatever_the_referee_lets_through_can_be_loaded_and_read(pool, tmp_path):
    world = simulate(accountancy(days=21), 1, tmp_path / "wild", WildActor())
    acts = [act for x in world.events if isinstance(x.what, e.Message) for act in x.what.acts]
    assert len({act.kind for act in acts}) > 50
    assert tables_of(world, "en").keys() == tables_of(world, "ru").keys()
    with pool.clone(firm_blueprint("ru", tmp_path / "wild")) as database:
        read_each_server(database, tmp_path)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_handbook_gives_the_code_of_every_item(small, lang):
    pages = "\n".join(page["body"] for page in tables_of(small, lang)["teamly.pages"])
    for _, names in small.spec.vocabulary:
        for code, name in names.items():
            assert f"| `{code}` | {getattr(nominative(name), lang)} |" in pages


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_default_firms_products_are_as_pinned(lang):
    found = {name: digest(tables) for name, tables in project(world_at(None), lang)}
    assert found == {name: pinned[lang] for name, pinned in DIGESTS.items()}
