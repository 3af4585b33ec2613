"""English and Russian tell the same facts in different words."""

import pytest

from cowork_world._text import proper_name

WORDS = {
    *("EMPLOYEE_NAME", "DEPARTMENT", "DEPARTMENT_NAME", "ROLE", "OFFICE", "LOCATION"),
    *("COURSE_NAME", "HOLIDAY_NAME", "CUSTOMER_NAME", "REGION", "CITY", "CONTACT_NAME"),
    *("SUPPLIER_NAME", "PRODUCT_NAME", "CATEGORY", "SUB_CATEGORY", "AGENT_NAME", "REPORTER"),
    *("RESOLVER", "SHORT_DESCRIPTION", "subject", "from_addr", "body_text", "summary"),
    *("description", "location"),
}
# These follow from words, or hold the owner's name.
DERIVED = {("messages", "size"), ("attachments", "size"), ("attachments", "content")}
DERIVED |= {("account_config", "name")}


@pytest.fixture(scope="module")
def columns(worlds):
    """Each table's columns, by the table's full name."""
    rows = worlds["en"].rows("""
        SELECT r.oid::regclass::text AS table, r.name, attname FROM cowork.relations r
        JOIN pg_attribute ON attrelid = r.oid AND attnum > 0 ORDER BY 1, attnum""")
    tables = {}
    for row in rows:
        if (row["name"], row["attname"]) not in DERIVED:
            tables.setdefault(row["table"], []).append(row["attname"])
    return tables


def test_everything_but_words_is_identical(worlds, columns):
    for table, names in columns.items():
        facts = ", ".join(f'"{name}"{" IS NULL" if name in WORDS else ""}' for name in names)
        query = f"SELECT md5(string_agg(ROW({facts})::text, '' ORDER BY ctid)) FROM {table}"
        assert worlds["en"].value(query) == worlds["ru"].value(query), table


def test_words_are_in_the_language(worlds, columns):
    for table, names in columns.items():
        for name in WORDS.intersection(names):
            source = f'{table} WHERE "{name}" IS NOT NULL'
            worlds["en"].holds(source, f""""{name}" !~ '[А-яЁё]'""")
            worlds["ru"].holds(source, f""""{name}" ~ '[А-яЁё]'""")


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
