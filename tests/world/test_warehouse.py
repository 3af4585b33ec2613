"""The warehouse is large, lifelike and agrees with itself."""

import pytest

TODAY = "cowork.now()::date"


def employed(first, last=None):
    return f"""{first} >= e."HIRE_DATE"
        AND {last or first} <= coalesce(e."TERMINATION_DATE", 'infinity')"""


@pytest.mark.parametrize(
    ("source", "least"),
    [
        ("""EMPLOYEES WHERE "STATUS" = 'active'""", 1000),
        ("""EMPLOYEES WHERE "STATUS" = 'terminated'""", 100),
        ("ORDERS", 20_000),
        ("TICKETS", 5000),
        ("RETURNS", 500),
        (f"""LEAVE_REQUESTS WHERE "STATUS" = 'pending' AND "START_DATE" > {TODAY} + 60""", 30),
        (f"""TRAININGS WHERE "EXPIRY_DATE" BETWEEN {TODAY} AND {TODAY} + 30""", 30),
        (f"""INVOICES WHERE "STATUS" = 'unpaid' AND "DUE_DATE" < {TODAY}""", 100),
        (f"""INVOICES WHERE "STATUS" = 'partial' AND "DUE_DATE" < {TODAY}""", 5),
        ('PAYMENTS JOIN INVOICES USING ("INVOICE_ID") WHERE "PAYMENT_DATE" > "DUE_DATE"', 1000),
        ('ORDERS WHERE "DELIVERED_DATE" > "PROMISED_DATE"', 1000),
        ('PRODUCTS WHERE "STOCK_QUANTITY" < "REORDER_LEVEL"', 10),
        ('TICKETS WHERE "RESOLVED_AT" IS NULL', 60),
        ('TICKETS WHERE "FIRST_RESPONSE_AT" IS NULL', 3),
        ('TICKETS WHERE "RESPONSE_TIME_HOURS" > "SLA_HOURS"', 500),
        ('TICKETS WHERE "RESOLVED_AT" IS NOT NULL AND "CUSTOMER_SATISFACTION" IS NULL', 1000),
        ('EMPLOYEES WHERE "JOB_SATISFACTION" IS NULL', 50),
        ('CUSTOMERS WHERE "CREDIT_LIMIT" IS NULL', 50),
        ('CUSTOMERS WHERE "LIFETIME_VALUE" = 0', 5),
    ],
)
def test_there_is_enough_to_work_on(worlds, source, least):
    assert worlds["en"].value(f"SELECT count(*) FROM {source}") >= least


def test_a_clone_is_small(world):
    assert world.value("SELECT pg_database_size(current_database())") < 50 * 2**20


def test_every_table_has_a_key_and_a_comment(world):
    world.holds(
        "cowork.relations r WHERE schema = 'sf_data'",
        "obj_description(r.oid, 'pg_class') <> ''",
        "EXISTS (SELECT FROM pg_index WHERE indrelid = r.oid AND indisprimary)",
    )


def test_staff_form_one_tree(world):
    reached = world.value("""
        WITH RECURSIVE tree AS (
            (SELECT "EMPLOYEE_ID" id FROM EMPLOYEES WHERE "MANAGER_ID" IS NULL LIMIT 1)
            UNION SELECT "EMPLOYEE_ID" FROM EMPLOYEES JOIN tree ON "MANAGER_ID" = id
        ) SELECT count(*) FROM tree""")
    assert reached == world.value("SELECT count(*) FROM EMPLOYEES")
    world.holds(
        'EMPLOYEES e JOIN EMPLOYEES m ON e."MANAGER_ID" = m."EMPLOYEE_ID"',
        """m."STATUS" = 'active' AND m."GRADE" > e."GRADE" """,
        """(e."STATUS" = 'active') = (e."TERMINATION_DATE" IS NULL)""",
        f'coalesce(e."TERMINATION_DATE", e."HIRE_DATE") BETWEEN e."HIRE_DATE" AND {TODAY} - 1',
        """e."HIRE_DATE" > e."BIRTH_DATE" + interval '18 years'""",
        'e."DEPARTMENT" IN (SELECT "DEPARTMENT_NAME" FROM DEPARTMENTS)',
    )
    world.holds(
        'DEPARTMENTS d LEFT JOIN EMPLOYEES e ON e."EMPLOYEE_ID" = d."MANAGER_ID"',
        '"DEPARTMENT" = "DEPARTMENT_NAME" AND "OFFICE" = "LOCATION"',
    )


def test_salary_history_runs_from_hire_to_the_present_salary(world):
    world.holds(
        """EMPLOYEES e LEFT JOIN (
            SELECT *, lag("NEW_SALARY") OVER w AS before, lead(true) OVER w AS superseded
            FROM SALARY_HISTORY WINDOW w AS (PARTITION BY "EMPLOYEE_ID" ORDER BY "EFFECTIVE_DATE")
        ) h USING ("EMPLOYEE_ID")""",
        '"OLD_SALARY" IS NOT DISTINCT FROM before',
        '(before IS NULL) = ("EFFECTIVE_DATE" = "HIRE_DATE")',
        'superseded OR "NEW_SALARY" = "SALARY"',
        employed('"EFFECTIVE_DATE"'),
        f'"EFFECTIVE_DATE" < {TODAY}',
    )


def test_reviews_and_courses_fall_within_employment(world):
    for table, day in (("PERFORMANCE_REVIEWS", '"REVIEW_DATE"'), ("TRAININGS", '"COMPLETED_DATE"')):
        source = f'{table} LEFT JOIN EMPLOYEES e USING ("EMPLOYEE_ID")'
        world.holds(source, employed(day), f"{day} < {TODAY}")
    world.holds(
        "EMPLOYEES e",
        """"PERFORMANCE_RATING" IS NOT DISTINCT FROM (
            SELECT "RATING" FROM PERFORMANCE_REVIEWS WHERE "EMPLOYEE_ID" = e."EMPLOYEE_ID"
            ORDER BY "REVIEW_DATE" DESC LIMIT 1)""",
    )


def test_leave_is_plausible_and_never_overlaps(world):
    world.holds(
        'LEAVE_REQUESTS l LEFT JOIN EMPLOYEES e USING ("EMPLOYEE_ID")',
        employed('"REQUESTED_DATE"', '"END_DATE"'),
        '"DAYS" = "END_DATE" - "START_DATE" + 1',
        f'"REQUESTED_DATE" <= least("START_DATE", {TODAY} - 1)',
        f""""LEAVE_TYPE" <> 'sick' OR "START_DATE" < {TODAY}""",
        f"""l."STATUS" <> 'pending' OR "START_DATE" > {TODAY}""",
        '"APPROVER_ID" IS NOT DISTINCT FROM "MANAGER_ID"',
        """"START_DATE" > lag("END_DATE", 1, '-infinity')
            OVER (PARTITION BY "EMPLOYEE_ID" ORDER BY "START_DATE")""",
    )


def test_each_year_has_its_official_number_of_working_days(world):
    years = world.rows("""
        SELECT extract(year FROM "CALENDAR_DATE") AS year, count(*) FROM WORK_CALENDAR
        WHERE "IS_WORKING_DAY" GROUP BY 1""")
    assert {row["year"]: row["count"] for row in years} == {2024: 248, 2025: 247, 2026: 247}


def test_orders_add_up_and_keep_time(world):
    world.holds(
        """ORDERS o LEFT JOIN CUSTOMERS USING ("CUSTOMER_ID")
            LEFT JOIN PRODUCTS p USING ("PRODUCT_ID")
            LEFT JOIN EMPLOYEES e ON "EMPLOYEE_ID" = "SALES_REP_ID" """,
        '"TOTAL_AMOUNT" = "QUANTITY" * o."UNIT_PRICE" * (1 - "DISCOUNT") AND "TOTAL_AMOUNT" > 0',
        """o."UNIT_PRICE" = p."UNIT_PRICE" OR "ORDER_DATE" < '2026-01-01'""",
        'p."SUPPLIER_ID" IN (SELECT "SUPPLIER_ID" FROM SUPPLIERS)',
        '"SIGNUP_DATE" <= "ORDER_DATE" AND "ORDER_DATE" < "PROMISED_DATE"',
        employed('"ORDER_DATE"'),
        f"""CASE o."STATUS"
            WHEN 'delivered' THEN "SHIP_DATE" BETWEEN "ORDER_DATE" AND "DELIVERED_DATE"
                AND "DELIVERED_DATE" < {TODAY}
            WHEN 'shipped' THEN "SHIP_DATE" BETWEEN "ORDER_DATE" AND {TODAY} - 1
                AND "DELIVERED_DATE" IS NULL
            ELSE "SHIP_DATE" IS NULL AND "DELIVERED_DATE" IS NULL END""",
    )
    assert world.value(f'SELECT {TODAY} - max("ORDER_DATE") FROM ORDERS') == 1


def test_customers_agree_with_orders_and_staff(world):
    world.holds(
        """CUSTOMERS LEFT JOIN EMPLOYEES e ON "EMPLOYEE_ID" = "ACCOUNT_MANAGER_ID" LEFT JOIN (
            SELECT "CUSTOMER_ID", sum("TOTAL_AMOUNT") FROM ORDERS
            WHERE "STATUS" <> 'cancelled' GROUP BY 1) o USING ("CUSTOMER_ID")""",
        '"LIFETIME_VALUE" = coalesce(sum, 0)',
        employed(TODAY),
    )


def test_monthly_revenue_agrees_with_orders(world):
    assert world.rows("SELECT * FROM MONTHLY_REVENUE ORDER BY 1") == world.rows("""
        SELECT to_char("ORDER_DATE", 'YYYY-MM') "MONTH_KEY", sum("TOTAL_AMOUNT") "TOTAL_REVENUE",
            round(avg("TOTAL_AMOUNT"), 2) "AVG_ORDER_VALUE", count(*) "ORDER_COUNT",
            count(DISTINCT "CUSTOMER_ID") "UNIQUE_CUSTOMERS"
        FROM ORDERS WHERE "STATUS" <> 'cancelled' GROUP BY 1 ORDER BY 1""")


def test_whoever_sold_in_a_quarter_had_a_target_and_some_met_it(world):
    quarters = """SALES_TARGETS FULL JOIN (
        SELECT "SALES_REP_ID", to_char("ORDER_DATE", 'YYYY-"Q"Q') "QUARTER", sum("TOTAL_AMOUNT")
        FROM ORDERS WHERE "STATUS" <> 'cancelled' GROUP BY 1, 2
    ) o USING ("SALES_REP_ID", "QUARTER")"""
    world.holds(quarters, 'sum > 0 AND "TARGET_AMOUNT" > 0')
    assert 0.3 < world.value(f'SELECT avg((sum >= "TARGET_AMOUNT")::int) FROM {quarters}') < 0.7


def test_invoices_agree_with_orders_and_payments(world):
    world.holds(
        """ORDERS o JOIN CUSTOMERS USING ("CUSTOMER_ID") FULL JOIN INVOICES i USING ("ORDER_ID")
            FULL JOIN (
                SELECT "INVOICE_ID", sum("AMOUNT"), min("PAYMENT_DATE"), max("PAYMENT_DATE")
                FROM PAYMENTS GROUP BY 1) p USING ("INVOICE_ID")
            WHERE "SHIP_DATE" IS NOT NULL OR "INVOICE_ID" IS NOT NULL""",
        'i."CUSTOMER_ID" = o."CUSTOMER_ID"',
        '"INVOICE_DATE" = "SHIP_DATE" AND "AMOUNT" = "TOTAL_AMOUNT"',
        '"DUE_DATE" = "INVOICE_DATE" + "PAYMENT_TERMS_DAYS"',
        '"PAID_AMOUNT" = coalesce(sum, 0)',
        f'sum IS NULL OR min >= "INVOICE_DATE" AND max < {TODAY}',
        """i."STATUS" = CASE WHEN sum IS NULL THEN 'unpaid' WHEN sum < "AMOUNT" THEN 'partial'
            WHEN sum = "AMOUNT" THEN 'paid' END""",
    )


def test_returns_agree_with_orders(world):
    world.holds(
        'RETURNS r LEFT JOIN ORDERS o USING ("ORDER_ID")',
        f'"RETURN_DATE" BETWEEN "DELIVERED_DATE" AND {TODAY} - 1',
        'r."QUANTITY" BETWEEN 1 AND o."QUANTITY"',
        f"""CASE r."STATUS" WHEN 'pending' THEN "DECISION_DATE" IS NULL
            ELSE "DECISION_DATE" BETWEEN "RETURN_DATE" AND {TODAY} - 1 END""",
        """"REFUND_AMOUNT" IS NOT DISTINCT FROM CASE r."STATUS"
            WHEN 'refunded' THEN r."QUANTITY" * "UNIT_PRICE" * (1 - "DISCOUNT") END""",
    )


def test_ticket_times_agree(world):
    world.holds(
        """TICKETS LEFT JOIN SLA_POLICIES USING ("PRIORITY")
            LEFT JOIN CUSTOMERS USING ("CUSTOMER_ID")""",
        """"RESPONSE_TIME_HOURS" * 3600 IS NOT DISTINCT FROM
            extract(epoch FROM "FIRST_RESPONSE_AT" - "CREATED_AT")""",
        """"RESOLUTION_TIME_HOURS" * 3600 IS NOT DISTINCT FROM
            extract(epoch FROM "RESOLVED_AT" - "CREATED_AT")""",
        """("STATUS" = 'new') = ("FIRST_RESPONSE_AT" IS NULL)""",
        """CASE "STATUS" WHEN 'resolved' THEN "RESOLVED_AT" > "FIRST_RESPONSE_AT"
            ELSE num_nonnulls("RESOLVED_AT", "RESOLVER", "CUSTOMER_SATISFACTION") = 0 END""",
        'greatest("CREATED_AT", "FIRST_RESPONSE_AT", "RESOLVED_AT") < cowork.now()',
        '"SLA_HOURS" = "RESPONSE_TARGET_HOURS"',
        '"REPORTER" = "CONTACT_NAME" AND "CREATED_AT" >= "SIGNUP_DATE"',
    )


def test_tickets_are_about_their_customers_earlier_orders(world):
    world.holds(
        'TICKETS t LEFT JOIN ORDERS o USING ("ORDER_ID") WHERE "ORDER_ID" IS NOT NULL',
        't."CUSTOMER_ID" = o."CUSTOMER_ID" AND "ORDER_DATE" < "CREATED_AT"::date',
        """CASE "ISSUE_TYPE" WHEN 'billing' THEN "SHIP_DATE" < "CREATED_AT"::date
            WHEN 'delivery' THEN coalesce("DELIVERED_DATE", 'infinity') > "CREATED_AT"::date
            ELSE "DELIVERED_DATE" < "CREATED_AT"::date END""",
    )


def test_agents_are_employees_who_were_there_at_the_time(world):
    world.holds(
        'AGENTS a LEFT JOIN EMPLOYEES e ON "EMPLOYEE_ID" = "AGENT_ID"',
        '("AGENT_NAME", a."EMAIL") = ("EMPLOYEE_NAME", e."EMAIL")',
        '"ACTIVE" = ("TERMINATION_DATE" IS NULL)',
        'count(*) OVER (PARTITION BY "AGENT_NAME") = 1',
    )
    world.holds(
        """TICKETS t LEFT JOIN AGENTS USING ("AGENT_ID")
            LEFT JOIN EMPLOYEES e ON "EMPLOYEE_ID" = "AGENT_ID" WHERE t."STATUS" <> 'new'""",
        employed('"CREATED_AT"::date', f'coalesce("RESOLVED_AT"::date, {TODAY})'),
        '"RESOLVED_AT" IS NULL OR "RESOLVER" = "AGENT_NAME"',
    )


def test_orders_have_seasons_weekdays_and_growth(world):
    def orders(pattern, value):
        period = f"""to_char("ORDER_DATE", '{pattern}')"""
        return world.value(f"SELECT count(*) FROM ORDERS WHERE {period} = '{value}'")

    assert orders("YYYY-MM", "2025-12") > 1.4 * orders("YYYY-MM", "2025-07")
    assert orders("ID", 1) > orders("ID", 5) > 5 * orders("ID", 7) > 0
    assert orders("YYYY", 2025) > 1.08 * orders("YYYY", 2024)


def test_a_tenth_of_the_customers_bring_most_of_the_revenue(world):
    rows = world.rows('SELECT "LIFETIME_VALUE" AS value FROM CUSTOMERS ORDER BY 1 DESC')
    values = [row["value"] for row in rows]
    assert 0.6 < sum(values[: len(values) // 10]) / sum(values) < 0.9


def test_names_nearly_collide_but_addresses_never_do(world):
    world.holds(
        "EMPLOYEES",
        'count(*) OVER (PARTITION BY "EMAIL") = 1',
        'count(*) OVER (PARTITION BY "EMPLOYEE_NAME", "DEPARTMENT") = 1',
    )
    world.holds(
        "CUSTOMERS",
        'count(*) OVER (PARTITION BY "CUSTOMER_NAME") = 1',
        """count(*) OVER (PARTITION BY split_part("CONTACT_EMAIL", '@', 2)) = 1""",
        r""""CONTACT_EMAIL" ~ '^[a-z.]+@[a-z-]+\.example$'""",
    )
    assert world.value('SELECT count(*) - count(DISTINCT "EMPLOYEE_NAME") FROM EMPLOYEES') >= 10
    bare = """regexp_replace("CUSTOMER_NAME", ' LLC| JSC|ООО |АО |«|»', '', 'g')"""
    names = [row["name"] for row in world.rows(f"SELECT {bare} AS name FROM CUSTOMERS")]
    assert len(names) - len(set(names)) >= 5
    assert sum(name.rpartition(" ")[0] in names for name in names) >= 5
