from pytest_cowork import Mail, Rows, Sheet

# Each duplicate beside its original, the most urgent last.
DUPLICATES = """
    WITH open AS (
        SELECT *, min("CREATED_AT") OVER (PARTITION BY "ORDER_ID", "ISSUE_TYPE") AS first
        FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" WHERE "STATUS" <> 'resolved')
    SELECT d."TICKET_ID" AS "Ticket ID", o."TICKET_ID" AS "Merged into", d."PRIORITY" AS "Priority",
           d."REPORT_CHANNEL" AS "Channel", d."SLA_HOURS" AS target,
           d."SLA_HOURS" < o."SLA_HOURS" AS raises,
           bool_or('escalated' IN (o."EVENT", d."EVENT")) OVER (PARTITION BY o."TICKET_ID") AS held
    FROM open o JOIN open d USING ("ORDER_ID", "ISSUE_TYPE")
    WHERE o."CREATED_AT" = o.first AND d."CREATED_AT" > o.first
      AND d."CREATED_AT" <= o.first + %(hours)s * interval '1 hour'
    ORDER BY target DESC, 1
"""
COLUMNS = ["Ticket ID", "Merged into", "Channel", "Priority"]


def expect(scene):
    duplicates = scene.query(DUPLICATES, scene.values)
    merged = [row for row in duplicates if not row["held"]]
    held = [row["Ticket ID"] for row in duplicates if row["held"]]
    raised = {row["Merged into"]: row for row in merged if row["raises"]}
    return [
        Rows(
            "sf_data.SUPPORT_CENTER__PUBLIC__TICKETS",
            deleted=[{"TICKET_ID": row["Ticket ID"]} for row in merged],
            updated=[
                {"TICKET_ID": original, "PRIORITY": row["Priority"], "SLA_HOURS": row["target"]}
                for original, row in raised.items()
            ],
        ),
        Sheet("Merged.xlsx", "Deleted", merged, columns=COLUMNS, key="Ticket ID"),
        Mail(
            to=scene.values["head"],
            subject=scene.text("Duplicate tickets", "Дубли обращений"),
            states={scene.text("Not merged", "Не объединены"): held},
            attachments="Merged.xlsx",
        ),
    ]
