"""The options, each a flag and an ini setting, and the frozen settings that they become."""

from __future__ import annotations

import hashlib
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from pytest_cowork._errors import SetupError
from pytest_cowork._upstream.layout import checkout_around

LANGUAGES = ("en", "ru")


class Settings(NamedTuple):
    root: Path
    """The project's folder, where .env and pyproject.toml are looked for."""
    agent: str | None = None
    out: Path | None = None
    lang: str = "en"
    variants: int = 1
    trials: int = 1
    max_steps: int = 100
    timeout: float = 1800
    request_timeout: float = 600
    retries: int = 4
    db: str = "embedded"
    dump: Path | None = None
    without_dump: bool = False
    checkout_servers: bool = False
    sandbox: str = "auto"
    colleagues: str | None = None
    """When they act, if not together with the agent: "none", "first" or "last"."""
    colleague_agent: str | None = None
    alone: Path | None = None
    agent_version: str | None = None
    resume: bool = False
    shard: tuple[int, int] | None = None
    max_cost: float | None = None
    baseline: Path | None = None
    min_pass: float | None = None
    must_pass: str | None = None
    strict: bool = False
    confirm: int = 0
    steps_given: bool = False
    """Whether the user set `max_steps`, which then wins over a task's own."""

    @property
    def languages(self) -> tuple[str, ...]:
        return LANGUAGES if self.lang == "all" else (self.lang,)

    @property
    def runs(self) -> Path:
        """Where runs are saved unless `out` is given. It is never in an upstream checkout."""
        return (_data_folder() if checkout_around(self.root) else self.root) / "runs"

    def for_certifying(self) -> Settings:
        """Whatever the project's own settings for these are."""
        usual = self._field_defaults["max_steps"]
        return self._replace(max_steps=usual, steps_given=False, colleagues=None)

    def steps_for(self, own: int | None) -> int:
        """The limit of a task that may have its `own`."""
        return self.max_steps if self.steps_given or own is None else own

    def recorded(self) -> dict[str, object]:
        """The settings that shape results. A database URL may hold a password, so it is not one."""
        from pytest_cowork._secrets import without_keys

        options = self._asdict() | {"db": self.db if self.db in _BACKENDS else "url"}
        options["dump"] = self.dump and _digest(self.dump)
        options["colleague_agent"] = without_keys(self.colleague_agent)
        return {name: value for name, value in options.items() if name not in _UNRECORDED}


SETTINGS = pytest.StashKey[Settings]()
# The options that decide which episodes a run has and how they end. A resumed run keeps them.
SHAPING = (
    "lang",
    "variants",
    "trials",
    "max_steps",
    "timeout",
    "sandbox",
    "shard",
    "without_dump",
    "checkout_servers",
    "colleagues",
    "colleague_agent",
)

_BACKENDS = ("embedded", "docker")
_OF_A_RUN = (
    "resume",
    "shard",
    "max_cost",
    "baseline",
    "min_pass",
    "must_pass",
    "strict",
    "confirm",
    "alone",
)
_UNRECORDED = (
    "root",
    "out",
    "agent",
    "agent_version",
    "resume",
    "baseline",
    "alone",
    "steps_given",
)


def _data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("pytest-cowork")


def _digest(dump: Path) -> str:
    with dump.open("rb") as file:
        return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"


def _one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"one of {', '.join(choices)}, not {text!r}")
        return text.lower()

    return parse


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ValueError(f"a whole number from {least} to {most:,}, not {text!r}")
        return int(text)

    return parse


def _number(text: str) -> float:
    return float(text) if text.replace(".", "", 1).isdecimal() else math.nan


def _positive(unit: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        if not 0 < _number(text) <= 10**6:
            raise ValueError(f"a number of {unit} above 0 and up to 1,000,000, not {text!r}")
        return _number(text)

    return parse


def parse_rate(text: str) -> float:
    rate = _number(text[:-1]) / 100 if text.endswith("%") else _number(text)
    if not 0 <= rate <= 1:
        raise ValueError(f"a rate such as 0.6 or 60%, not {text!r}")
    return rate


def _share(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise ValueError(f"I/N with I from 1 to N, such as 2/4, not {text!r}")
    return int(index), int(count)


def _switch(text: str) -> bool:
    return _one_of("true", "false")(text) == "true"


def _order(text: str) -> str | None:
    order = _one_of("together", "none", "first", "last")(text)
    return None if order == "together" else order


def parse_backend(text: str) -> str:
    if text not in _BACKENDS and not text.startswith(("postgresql://", "postgres://")):
        raise ValueError("embedded, docker or a URL that begins with postgresql://")
    return text


def flag(name: str) -> str:
    return "--agent" if name == "agent" else f"--cowork-{name.replace('_', '-')}"


class _Option(NamedTuple):
    name: str
    metavar: str | None
    """None for a flag that takes no value."""
    parse: Callable[[str], Any]
    help: str

    @property
    def flag(self) -> str:
        return flag(self.name)

    @property
    def key(self) -> str:
        return f"cowork_{self.name}"


_OPTIONS = [
    _Option(
        "agent", "SPEC", str, "oracle, noop, naive, PROVIDER:MODEL, py:…, cmd:…, replay:… or a name"
    ),
    _Option("out", "DIR", Path, "where to save the run (default: runs/<time>)"),
    _Option("lang", "en|ru|all", _one_of(*LANGUAGES, "all"), "the tasks' language"),
    _Option("variants", "N", _whole(1, 1000), "variants of each task, each with other data"),
    _Option("trials", "K", _whole(1, 1000), "attempts at each variant"),
    _Option("max_steps", "N", _whole(1, 10**6), "model turns, or else tool calls, an episode"),
    _Option("timeout", "SECONDS", _positive("seconds"), "the agent's time for an episode"),
    _Option(
        "request_timeout", "SECONDS", _positive("seconds"), "the time for one request to a model"
    ),
    _Option("retries", "N", _whole(0, 100), "further attempts after an outage"),
    _Option("db", "embedded|docker|URL", parse_backend, "where PostgreSQL comes from"),
    _Option("dump", "FILE", Path, "the data of upstream tasks (default: their db/init.sql.gz)"),
    _Option("without_dump", None, _switch, "run upstream tasks even if their data is missing"),
    _Option("checkout_servers", None, _switch, "give upstream tasks their checkout's own servers"),
    _Option("sandbox", "auto|none", _one_of("auto", "none"), "containment of the agent's code"),
    _Option("colleagues", "together|none|first|last", _order, "when a task's colleagues act"),
    _Option("colleague_agent", "SPEC", str, "who plays them, as --agent (default: their scripts)"),
    _Option("alone", "RUN_DIR", Path, "a run with --cowork-colleagues=none, to show the gap to"),
    _Option("agent_version", "TEXT", str, "a label for the agent, kept in run.json"),
    _Option("resume", None, _switch, "continue the run in --cowork-out"),
    _Option("shard", "I/N", _share, "run the I-th of N shares of the tasks"),
    _Option("max_cost", "DOLLARS", _positive("US dollars"), "stop once this much is spent"),
    _Option("baseline", "RUN_DIR", Path, "fail only if the agent is worse than in that run"),
    _Option("min_pass", "RATE", parse_rate, "fail only if the pass rate is below this"),
    _Option("must_pass", "NAMES", str, "tasks or tags, comma-separated, that may never fail"),
    _Option("strict", None, _switch, "fail on any single regression from the baseline"),
    _Option("confirm", "K", _whole(0, 100), "further trials for each task that flipped"),
]


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("cowork", "evaluating agents on office tasks")
    for option in _OPTIONS:
        default = Settings._field_defaults[option.name]
        text = f"{option.help} (default: {default})" if default else option.help
        takes: dict[str, Any] = {"metavar": option.metavar}
        if option.metavar is None:
            takes = {"action": "store_true", "default": None}
        group.addoption(option.flag, dest=option.key, help=text, **takes)
        parser.addini(
            option.key, f"the default of {option.flag}", type=str | bool | int | float, default=None
        )


def drop_run_options(config: pytest.Config) -> None:
    """A `cowork` command that goes through pytest is not gated, sharded or resumed like a run."""
    vars(config.option).update({f"cowork_{name}": "" for name in _OF_A_RUN})


def read_settings(config: pytest.Config) -> Settings:
    """A flag wins over its ini setting. A path is relative to where it was written."""
    values: dict[str, Any] = {}
    for option in _OPTIONS:
        source, given, base = (
            option.flag,
            config.getoption(option.key),
            config.invocation_params.dir,
        )
        if given is None:
            source, given, base = option.key, config.getini(option.key), config.rootpath
        if given is None or given == "":
            continue
        try:
            value = option.parse(str(given).strip())
        except ValueError as error:
            raise pytest.UsageError(f"{source} must be {error}.") from None
        values[option.name] = base / value.expanduser() if isinstance(value, Path) else value
    if values.get("resume") and "out" not in values:
        raise pytest.UsageError("--cowork-resume needs the run's folder. Add --cowork-out=DIR.")
    if (dump := values.get("dump")) and not (dump.is_file() and os.access(dump, os.R_OK)):
        raise pytest.UsageError(f"--cowork-dump must be a file that can be read, not {dump}.")
    return Settings(root=_project(config), steps_given="max_steps" in values, **values)


def _project(config: pytest.Config) -> Path:
    """pytest takes an upstream checkout for the project, even when it is run from another."""
    here, checkout = config.invocation_params.dir, checkout_around(config.rootpath)
    return here if checkout and not here.is_relative_to(checkout) else config.rootpath


def keep_cache_out_of_checkout(config: pytest.Config) -> None:
    """pytest would write .pytest_cache in an upstream checkout that it takes for the project."""
    if not (config.pluginmanager.has_plugin("cacheprovider") and checkout_around(config.rootpath)):
        return
    if not Path(os.path.expandvars(config.getini("cache_dir"))).expanduser().is_absolute():
        name = hashlib.sha256(bytes(config.rootpath)).hexdigest()[:16]
        config._inicache["cache_dir"] = str(_data_folder() / "pytest_cache" / name)


def tables(root: Path, section: str) -> dict[str, dict[str, Any]]:
    """The tables `[tool.cowork.SECTION.NAME]`, by name."""
    import tomllib

    path = root / "pyproject.toml"
    try:
        project = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except (OSError, ValueError) as error:
        raise SetupError(f"{path} cannot be read: {error}") from error
    found = project.get("tool", {}).get("cowork", {}).get(section, {})
    if not isinstance(found, dict) or not all(isinstance(each, dict) for each in found.values()):
        raise SetupError(f"In {path}, write each as a table: [tool.cowork.{section}.NAME]")
    return found
