"""The knowledge base agrees with itself, across languages and schemas, and with the warehouse."""

import re

from cowork_servers._notion.content import body_of, text_of, title_of


def body(world, title):
    return world.value(f"SELECT body FROM teamly.pages WHERE title = '{title}'")


def table(world, title):
    """The first table of a page, by its first column."""
    lines = re.search(r"---\|\n((?:\|.*\n)+)", body(world, title))[1].splitlines()
    return {cells[0]: cells[1:] for cells in (line[2:-2].split(" | ") for line in lines)}


def words(text):
    return re.findall(r"\w+", re.sub(r"(?m)^\d\. ", "", text))


def test_policies_have_dates_and_earlier_versions(worlds):
    labelled = """teamly.pages p JOIN teamly.page_labels ON page_id = p.id
                  JOIN teamly.labels l ON l.id = label_id WHERE l.name = '{}'"""
    world = worlds["en"]
    assert world.value("SELECT count(*) FROM teamly.pages") >= 25
    assert world.value(f"SELECT count(*) FROM {labelled.format('superseded')}") >= 6
    world.holds(labelled.format("policy"), "body LIKE 'In force from %'")
    world.holds(
        f"""(SELECT p.* FROM {labelled.format("superseded")}) old
            JOIN teamly.pages new ON new.id = old.parent_id""",
        r"""substring(old.body, ' to (\d+ \w+ \d+)')::date + 1
            = substring(new.body, 'from (\d+ \w+ \d+)')::date""",
    )
    for name, column in (("teamly.pages", "updated_at"), ("notion.pages", "last_edited_time")):
        world.holds(name, f"{column} < cowork.now()")


def test_both_languages_have_the_same_figures(worlds):
    def figures(text):
        return sorted(re.findall(r"\d+", re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text)))

    query = "SELECT title, body FROM teamly.pages ORDER BY id"
    for en, ru in zip(*(world.rows(query) for world in worlds.values()), strict=True):
        assert figures(en["body"]) == figures(ru["body"]), en["title"]


def test_both_schemas_have_the_same_text(world):
    blocks = world.rows("SELECT * FROM notion.blocks ORDER BY position")

    def text(parent):
        for block in (each for each in blocks if each["parent_id"] == parent):
            fields = body_of(block)
            yield from map(text_of, fields.get("cells") or [fields.get("rich_text")])
            yield from text(block["id"])

    pages = {title_of(page): page["id"] for page in world.rows("SELECT * FROM notion.pages")}
    for page in world.rows("SELECT title, body FROM teamly.pages"):
        _labels, *lines = text(pages[page["title"]])
        assert words("\n".join(lines)) == words(page["body"])


def test_sales_keep_to_the_policies(worlds):
    world = worlds["en"]
    sold = """ORDERS o JOIN CUSTOMERS USING ("CUSTOMER_ID") WHERE "SEGMENT" = '{}'"""
    for title in ("Discount policy", "Discount policy (2024)"):
        for segment, (_, ceiling) in table(world, title).items():
            assert world.value(f'SELECT max("DISCOUNT") * 100 FROM {sold.format(segment)}') == int(
                ceiling
            )
    for segment, [terms] in table(world, "Payment terms").items():
        world.holds(
            f"""CUSTOMERS WHERE "SEGMENT" = '{segment}'""", f'"PAYMENT_TERMS_DAYS" IN ({terms})'
        )
    days = """(SELECT count(*) FROM WORK_CALENDAR
               WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" BETWEEN "{}" AND "{}") - 1"""
    for mode, [promise] in table(world, "Delivery times").items():
        orders = f"""ORDERS WHERE "SHIP_MODE" = '{mode}' AND "ORDER_DATE" > '2026-02-20'"""
        world.holds(orders, f"{days.format('ORDER_DATE', 'PROMISED_DATE')} = {promise}")
    for reason, (limit, _) in table(world, "Returns and refunds").items():
        returns = f"""RETURNS JOIN ORDERS USING ("ORDER_ID") WHERE "REASON" = '{reason}'"""
        world.holds(returns, f"{days.format('DELIVERED_DATE', 'RETURN_DATE')} <= {limit}")


def test_staff_records_keep_to_the_policies(worlds):
    world = worlds["en"]
    for kind, (days, _) in table(world, "Leave policy").items():
        taken = f"""(SELECT sum("DAYS") AS days FROM LEAVE_REQUESTS WHERE "LEAVE_TYPE" = '{kind}'
                     GROUP BY "EMPLOYEE_ID", extract(year FROM "START_DATE")) taken"""
        world.holds(taken, f"days <= {days}")
    for day, (reason, most, _) in table(world, "When salaries change").items():
        world.holds(
            f"""SALARY_HISTORY WHERE "CHANGE_REASON" = '{reason}'""",
            f"""to_char("EFFECTIVE_DATE", 'FMDD FMMonth') = '{day}'""",
            f'"NEW_SALARY" * 100 <= "OLD_SALARY" * (100 + {most})',
        )
    for code, (name, _, _, cost) in table(world, "Training policy").items():
        claims = f""""COURSE_NAME" = '{name}'""", f'"COST" = {cost}', '"SCORE" >= 70'
        world.holds(f"""TRAININGS WHERE "COURSE_CODE" = '{code}'""", *claims)
    targets = {
        p: [f"{each:.0f}" for each in hours]
        for p, *hours in map(dict.values, world.rows("SELECT * FROM SLA_POLICIES"))
    }
    assert table(world, "Service levels (SLA)") == targets


def test_users_are_staff_and_each_supplier_has_one_contract_in_force(world):
    world.holds(
        """notion.users u LEFT JOIN EMPLOYEES ON "EMAIL" = person->>'email' WHERE type <> 'bot'""",
        """"EMPLOYEE_NAME" = u.name AND "STATUS" = 'active'""",
    )
    world.holds(
        "SUPPLIERS",
        """1 = (SELECT count(*) FROM notion.pages
                WHERE properties #>> '{Supplier,rich_text,0,text,content}' = "SUPPLIER_NAME"
                  AND properties #>> '{Status,select,name}' = 'active')""",
    )
    world.holds(
        "(SELECT parent FROM notion.comments UNION ALL SELECT parent FROM notion.databases) each",
        "parent ->> 'page_id' IN (SELECT id FROM notion.pages)",
    )
