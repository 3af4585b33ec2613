"""Whatever two actors do to the same rows, each is left with its own part."""

from random import Random

import pytest

from cowork_db import ChangeLog, net_changes, supposing
from cowork_world import blueprint
from pytest_cowork._colleagues.attribution import split

STATE = "SELECT to_jsonb(t) AS row FROM (TABLE public.parent ORDER BY id) t"
TABLES = """
    CREATE TABLE public.parent (id int PRIMARY KEY, agent numeric(6, 2), oleg text);
    CREATE TABLE public.child (parent int REFERENCES public.parent ON DELETE CASCADE);
    INSERT INTO public.parent SELECT n, n / 4.0, 'a' FROM generate_series(1, 4) n;
    INSERT INTO public.child VALUES (1), (1), (2);
"""


@pytest.fixture(scope="module")
def database(_cowork_pool):
    with _cowork_pool.clone(blueprint("en")) as database:
        yield database


def act(database, actor, statement):
    database.query("SELECT set_config('cowork.actor', %s, false)", [actor])
    database.query(statement)


def state(database):
    return database.query(STATE), database.query("TABLE public.child ORDER BY 1")


def reset(database):
    database.query(f"DROP TABLE IF EXISTS public.child, public.parent; {TABLES}")


def moves(random):
    """Each sets only the column of its own name, and adds rows that the other may then edit."""
    for number in range(5, 15):
        actor, row = random.choice(["agent", "oleg"]), random.randint(1, number)
        yield (
            actor,
            random.choice(
                [
                    f"UPDATE public.parent SET {actor} = '{number}' WHERE id = {row}",
                    f"UPDATE public.parent SET {actor} = '{number}' WHERE id < 3",
                    f"INSERT INTO public.parent (id, {actor}) VALUES ({number}, '0')",
                    f"INSERT INTO public.child VALUES ({row % 4 + 1})",
                ]
            ),
        )


@pytest.mark.parametrize("seed", range(12))
def test_the_key_sees_what_the_colleague_alone_would_have_left(database, seed):
    played = list(moves(Random(seed)))
    reset(database)
    for actor, statement in played:
        if actor == "oleg":
            act(database, actor, statement)
    without_the_agent = state(database)
    reset(database)
    log = ChangeLog(database)
    for move in played:
        act(database, *move)
    end, (theirs, mine) = state(database), split(log.read())

    with supposing(database, log.read(), theirs):
        assert state(database) == without_the_agent

    assert state(database) == end
    for change in (each for each in net_changes(mine) if each.table == "public.parent"):
        assert change.after["oleg"] == (change.before or {}).get("oleg")
        [row] = [each["row"] for each in end[0] if each["row"]["id"] == change.after["id"]]
        assert change.after["agent"] == row["agent"]


def test_deleting_a_colleagues_row_is_the_agents_change(database):
    reset(database)
    log = ChangeLog(database)
    act(database, "oleg", "INSERT INTO public.parent VALUES (9, 0, 'mine')")
    act(database, "agent", "DELETE FROM public.parent WHERE id IN (1, 9)")
    theirs, mine = split(log.read())
    assert sorted(c.before["id"] for c in mine if c.table == "public.parent") == [1, 9]
    with supposing(database, log.read(), theirs):
        assert [len(rows) for rows in state(database)] == [5, 3]
