"""Play a firm day by day, and write its history to DIR/world.jsonl.

The same command goes on with a run that was stopped. A task whose "world" is DIR runs in that firm.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_cowork._cli.progress import Progress
from pytest_cowork._cli.project import Project
from pytest_cowork._errors import SetupError
from pytest_cowork._settings import LANGUAGES, tables

if TYPE_CHECKING:
    from cowork_world._firm.actors import Actor
    from cowork_world._firm.world import World

_MOST_WORKERS = 64


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", nargs="?", type=Path, metavar="SPEC", help="a TOML file (default: a law firm)")
    add("--seed", type=int, default=0, metavar="N", help="default: 0")
    add("--out", type=Path, required=True, metavar="DIR", help="where to save")
    add("--days", type=int, metavar="N", help="calendar days of history (default: the spec's)")
    add("-n", type=int, default=1, help="people who decide at once, which speeds up a model")
    add("--render", type=_period, metavar="DAY[..DAY]", help="print its chat, mail and meetings")
    add("--lang", choices=LANGUAGES, default=LANGUAGES[0], help="of what --render prints")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--model", help="a model or profile, as for --agent, to play the people (default: rules)")
    add("--replay", type=Path, metavar="DIR", help="take the model's answers from that folder")


def run(options: argparse.Namespace) -> int:
    from cowork_world._firm.simulation import simulate
    from cowork_world._firm.spec import DEFAULT, MOST_DAYS, BadFirm, read_spec

    for flag, value, most in ("-n", options.n, _MOST_WORKERS), ("--days", options.days, MOST_DAYS):
        if value is not None and not 1 <= value <= most:
            raise SetupError(f"{flag} must be from 1 to {most}.")
    if not 0 <= options.seed < 2**53:
        raise SetupError("--seed must be from 0 to 2**53 - 1.")
    try:
        spec = read_spec(options.spec or DEFAULT, options.days)
        with _actor(options) as actor:
            world = simulate(spec, options.seed, options.out, actor, options.n, _watched)
    except BadFirm as error:
        raise SetupError(error) from None
    print(_summary(world, options.out), file=sys.stderr if options.render else sys.stdout)
    if options.render:
        _render(world, options.lang, *options.render)
    return 0


@contextmanager
def _actor(options: argparse.Namespace) -> Iterator[Actor | None]:
    from cowork_world._firm.actors.model import ModelActor
    from cowork_world._firm.calls import Calls

    if options.replay:
        yield ModelActor(Calls(options.replay, _model_of(options.replay)))
    elif options.model is None:
        yield None
    else:
        from pytest_cowork._agents.model.endpoint import find_endpoint

        settings = Project.configured({}).settings
        profile = tables(settings.root, "agents").get(options.model)
        endpoint = find_endpoint(options.model, profile, settings.root)
        # Seconds of imports, which a mistake in the configuration should not wait for.
        from pytest_cowork._agents.model.asking import Asker

        asker = Asker(endpoint, settings)
        try:
            yield ModelActor(Calls(options.out, f"{endpoint.provider}:{endpoint.model}", asker))
        finally:
            print(asker.spent(), file=sys.stderr)


def _model_of(folder: Path) -> str:
    from cowork_world._firm.actors.rules import RuleActor
    from cowork_world._firm.events import Founded
    from cowork_world._firm.log import read_log

    for event in read_log(folder)[0][:1]:
        if isinstance(event.what, Founded) and event.what.actors != RuleActor.name:
            return event.what.actors
    raise SetupError(f"No model has played a day in {folder}, so there is nothing to replay.")


def _watched(days: list[date]) -> Iterator[date]:
    progress = Progress("Simulating", len(days))
    for day in days:
        yield day
        progress.step(str(day))


def _summary(world: World, out: Path) -> str:
    count = Counter(event.what.type for event in world.events)
    return (
        f"{out / 'world.jsonl'}: {len(world.events)} events in {count['day_ended']} working days "
        f"from {world.began}. Matters: {count['opened']}, meetings: {count['held']}, chat "
        f"messages: {count['chat']}, mails: {count['mail']}, rejected: {count['rejected']}."
    )


def _render(world: World, lang: str, first: date, last: date) -> None:
    from cowork_world._firm.products.printout import printout

    if not (paragraphs := [*printout(world, lang, first, last)]):
        period = f"{world.began} to {world.events[-1].at.date()}"
        raise SetupError(f"Nothing was said from {first} to {last}. The log runs from {period}.")
    print("\n".join(paragraphs), end="")


def _period(given: str) -> tuple[date, date]:
    first, _, last = given.partition("..")
    try:
        return date.fromisoformat(first), date.fromisoformat(last or first)
    except ValueError:
        raise argparse.ArgumentTypeError("write 2026-03-02, or 2026-03-02..2026-03-06") from None
