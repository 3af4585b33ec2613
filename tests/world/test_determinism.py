"""The world is the same everywhere, and changes only on purpose."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cowork_world
from cowork_world import _build, _tables
from cowork_world._facts import orders, tickets
from cowork_world._products import hr

# Users' baselines were recorded on these. Change one only when that product is meant to change.
DIGESTS = {
    "en": {
        "hr": "713671d358134ebd",
        "sales": "541182777840918e",
        "support": "1cdee5af410c8b0f",
        "mail": "5757534e4dc2eea1",
        "calendar": "0b4b669247848ced",
        "sheets": "df576c8dfd46d677",
        "forms": "e558b0a6fb5f6e30",
        "wiki": "025a17ad45972836",
        "learning": "eb5300761f964fd8",
        "shop": "43c05ededd604a70",
        "exchange": "e540539007914e11",
        "rail": "f7e022de0fceac2f",
        "recipes": "b9b039bbad7a1288",
        "video": "7bab5d36fd7b051b",
        "papers": "d1e6cf6dcefea16e",
    },
    "ru": {
        "hr": "9c0d63e037e8e26e",
        "sales": "a0e62b6ae741692f",
        "support": "fdac6372a751d18a",
        "mail": "586f29c799e19113",
        "calendar": "32d2fa6e8ac7b9da",
        "sheets": "ed95c6ddac428ace",
        "forms": "dd0f7bb5e7f62182",
        "wiki": "634af734c1d19777",
        "learning": "09ecc3870cae54c2",
        "shop": "46e61197168da48f",
        "exchange": "cb83f6de8069e776",
        "rail": "cb3040a349ed4813",
        "recipes": "18427d335baa56a0",
        "video": "88b19d6b164f248a",
        "papers": "4fda66e93d0272f3",
    },
}


def digests(lang):
    return {name: _tables.digest(tables) for name, tables in _build.generate(lang)}


def python(code, **options):
    return subprocess.check_output([sys.executable, "-c", code], text=True, **options)


@pytest.mark.parametrize("lang", cowork_world.LANGUAGES)
def test_digests_are_as_pinned(worlds, lang):
    rows = worlds[lang].rows("SELECT * FROM cowork.products")
    assert {row["name"]: row["digest"] for row in rows} == DIGESTS[lang]


def test_the_host_makes_no_difference():
    code = """if True:
        import json
        from cowork_world._build import generate
        from cowork_world._tables import digest
        print(json.dumps({name: digest(tables) for name, tables in generate("ru")}))"""
    host = {**os.environ, "PYTHONHASHSEED": "7", "TZ": "Pacific/Auckland", "LC_ALL": "C"}
    assert json.loads(python(code, env=host)) == DIGESTS["ru"]


@pytest.mark.parametrize(
    ("product", "module", "setting", "larger"),
    [
        ("sales", orders, "ORDERS_A_DAY", orders.ORDERS_A_DAY + 2),
        ("support", tickets, "TICKETS_A_DAY", tickets.TICKETS_A_DAY + 1),
        ("hr", hr, "LEAVE_YEARS", (2024, *hr.LEAVE_YEARS)),
    ],
    ids=["sales", "support", "hr"],
)
def test_growing_a_product_changes_no_other(monkeypatch, product, module, setting, larger):
    monkeypatch.setattr(module, setting, larger)
    assert [name for name, new in digests("en").items() if new != DIGESTS["en"][name]] == [product]


def test_inputs_follow_the_data_and_need_no_generator(tmp_path):
    code = """if True:
        import sys, cowork_world
        print(cowork_world.blueprint("en").inputs, end="")
        assert "cowork_world._facts" not in sys.modules"""
    copy = shutil.copytree(Path(cowork_world.__file__).parent, tmp_path / "cowork_world")
    original = cowork_world.blueprint("en").inputs
    assert python(code, cwd=tmp_path) == original != cowork_world.blueprint("ru").inputs
    with (copy / "_data" / "mail" / "office.toml").open("a") as file:
        file.write("\n")
    assert python(code, cwd=tmp_path) != original


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="Choose from en, ru"):
        cowork_world.blueprint("de")
