from .texts import TEMPLATE

# Months with a response exactly on target, none still awaited, and one group that is clearly worst.
MONTHS = """
    WITH groups AS (
        SELECT to_char("CREATED_AT", 'YYYY-MM') AS month,
               round(avg(("RESPONSE_TIME_HOURS" <= "SLA_HOURS")::int), 3) AS share,
               bool_or("RESPONSE_TIME_HOURS" = "SLA_HOURS") AS borderline,
               every("FIRST_RESPONSE_AT" IS NOT NULL) AS answered
        FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" WHERE "CREATED_AT" < %s GROUP BY 1, "{field}"
    )
    SELECT month FROM groups GROUP BY 1
    HAVING bool_or(borderline) AND every(answered) AND count(DISTINCT share) = count(*)
    ORDER BY 1 DESC
"""
BREAKDOWNS = [
    ("PRIORITY", "Priority", ("priority", "приоритетам"), ("priority", "приоритет")),
    ("REPORT_CHANNEL", "Channel", ("channel", "каналам"), ("channel", "канал")),
]


def prepare(scene):
    turn, kind = divmod(scene.variant, len(BREAKDOWNS))
    field, column, breakdown, group = BREAKDOWNS[kind]
    months = scene.query(MONTHS.format(field=field), [scene.today.replace(day=1)])
    template = [line.format(scene.text(*group)) for line in scene.text(*TEMPLATE)]
    scene.write("Memo_template.docx", scene.document(template))
    scene.values.update(
        month=months[turn % len(months)]["month"],
        breakdown=scene.text(*breakdown),
        group=scene.text(*group),
        column=column,
        field=field,
        headings=[line.lstrip("# ") for line in template if line.startswith("#")],
    )
