"""English and Russian tell the same facts in different words."""

import re

import pytest

from cowork_world._text import proper_name

WORDS = {
    *("EMPLOYEE_NAME", "DEPARTMENT", "DEPARTMENT_NAME", "ROLE", "OFFICE", "LOCATION"),
    *("COURSE_NAME", "HOLIDAY_NAME", "CUSTOMER_NAME", "REGION", "CITY", "CONTACT_NAME"),
    *("SUPPLIER_NAME", "PRODUCT_NAME", "CATEGORY", "SUB_CATEGORY", "AGENT_NAME", "REPORTER"),
    *("RESOLVER", "SHORT_DESCRIPTION", "subject", "from_addr", "body_text", "summary"),
    *("description", "location"),
}
# These follow from words, or from the language.
DERIVED = {("messages", "size"), ("attachments", "size"), ("attachments", "content")}
DERIVED |= {("transcripts", "language"), ("files", "size"), ("files", "content")}
CYRILLIC = re.compile("[А-яЁё]")
PROSE = re.compile(r"\b(?:[a-z]{2,} ){6}")


@pytest.fixture(scope="module")
def columns(worlds):
    """Each table's columns, by the table's full name."""
    rows = worlds["en"].rows("""
        SELECT r.oid::regclass::text AS table, r.name, attname FROM cowork.relations r
        JOIN pg_attribute ON attrelid = r.oid AND attnum > 0 WHERE is_table ORDER BY 1, attnum""")
    tables = {}
    for row in rows:
        if (row["name"], row["attname"]) not in DERIVED:
            tables.setdefault(row["table"], []).append(row["attname"])
    return tables


def test_a_cell_differs_only_by_being_translated_and_no_prose_is_left_out(worlds, columns):
    faults = {}
    for table, names in columns.items():
        cells = [f'array_agg("{name}"::text ORDER BY ctid) AS "{name}"' for name in names]
        [en], [ru] = (w.rows(f"SELECT {', '.join(cells)} FROM {table}") for w in worlds.values())
        for name in names:
            for english, russian in set(zip(en[name] or (), ru[name] or (), strict=True)):
                if not is_translated(english, russian):
                    faults[f"{table}.{name}"] = str(english)[:100], str(russian)[:100]
    assert faults == {}


def is_translated(english, russian):
    if english is None or russian is None:
        return english == russian
    if CYRILLIC.search(english):
        return False
    if english == russian:
        return not PROSE.search(english)
    # A text of figures alone may still part its thousands otherwise.
    return CYRILLIC.search(russian) or re.sub(r"[,\s]", "", english) == re.sub(
        r"[,\s]", "", russian
    )


def test_the_companys_names_are_in_the_language(worlds, columns):
    for table, names in columns.items():
        for name in WORDS.intersection(names):
            if table.startswith(("sf_data", "email", "gcal")):
                worlds["ru"].holds(
                    f'{table} WHERE "{name}" IS NOT NULL', f""""{name}" ~ '[А-яЁё]'"""
                )


def test_grouping_by_words_gives_the_same_groups(worlds, columns):
    for table, names in columns.items():
        for name in WORDS.intersection(names) if table.startswith("sf_data") else ():
            query = f'SELECT "{name}" AS word FROM {table} ORDER BY ctid'
            en, ru = ([row["word"] for row in world.rows(query)] for world in worlds.values())
            assert len(set(en)) == len(set(ru)) == len(set(zip(en, ru, strict=True))), name


def test_russian_surnames_agree_with_gender(worlds):
    worlds["ru"].holds(
        "EMPLOYEES",
        """"EMPLOYEE_NAME" !~ CASE "GENDER"
            WHEN 'female' THEN '(ов|ев|ёв|ин|ий)$' ELSE '(ва|на|ая)$' END""",
    )
    assert worlds["ru"].value("""SELECT count(*) FROM EMPLOYEES WHERE "EMPLOYEE_NAME" ~ 'ё'""") > 20


@pytest.mark.parametrize(
    ("russian", "english"),
    [
        ("Фёдор", "Fyodor"),
        ("Елена", "Yelena"),
        ("Васильев", "Vasilyev"),
        ("Щукина", "Shchukina"),
        ("Любовь", "Lyubov"),
    ],
)
def test_transliteration(russian, english):
    assert proper_name(russian) == (english, russian)
