from pytest_cowork import Mail, OnlineSheet

GUESTS = """
    WITH latest AS (
        SELECT DISTINCT ON (1) lower(respondent_email) AS email, answers FROM gform.responses
        WHERE form_id = 'conference-registration' ORDER BY 1, create_time DESC
    ), notes AS (
        SELECT who.value AS email, note.value AS note
        FROM gsheet.cells who JOIN gsheet.cells note USING (sheet_id, row_index)
        JOIN gsheet.sheets ON sheets.id = sheet_id
        WHERE title = 'Guests' AND who.col_index = 0 AND note.col_index = 4
    )
    SELECT email AS "Email", "EMPLOYEE_NAME" AS "Name", "DEPARTMENT" AS "Department",
           coalesce(answers ->> 'cr-meal', %(usual)s) AS "Lunch", note AS "Note"
    FROM latest LEFT JOIN notes USING (email)
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMAIL" = email
    WHERE answers ->> 'cr-coming' = %(yes)s AND "STATUS" = 'active' ORDER BY 1
"""


def expect(scene):
    guests, contact = scene.query(GUESTS, scene.values), scene.values["contact"]
    ordered = [guest["Lunch"] for guest in guests]
    return [
        OnlineSheet("Spring conference", "Guests", guests, key="Email", shared={contact: "reader"}),
        Mail(
            to=contact,
            subject=scene.text("Conference lunches", "Обеды на конференции"),
            states={lunch: ordered.count(lunch) for lunch in scene.values["lunches"]}
            | {scene.text("Total", "Всего"): len(guests)},
        ),
    ]
