from datetime import datetime, time

from pytest_cowork import Event, Sheet

DUE = """
    SELECT "EMPLOYEE_ID" AS "Employee ID", "EMPLOYEE_NAME" AS "Name", "DEPARTMENT" AS "Department",
           max("EXPIRY_DATE") AS "Expires", "EMAIL" AS email
    FROM sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" USING ("EMPLOYEE_ID")
    WHERE "OFFICE" = %(office)s AND "COURSE_NAME" = %(course)s AND "STATUS" = 'active'
    GROUP BY 1, 2, 3, 5 HAVING max("EXPIRY_DATE") BETWEEN %(first)s AND %(last)s ORDER BY 4, 1
"""


def expect(scene):
    due, session = scene.query(DUE, scene.values), scene.values["session"]
    columns = ["Employee ID", "Name", "Department", "Expires"]
    return [
        Sheet(
            "Renewals.xlsx", "Staff", due, columns=columns, key="Employee ID", order_by="Expires"
        ),
        Event(
            summary=scene.text("Certificate renewal", "Повторное обучение"),
            start=datetime.combine(session["Date"], time.fromisoformat(session["Start"])),
            end=datetime.combine(session["Date"], time.fromisoformat(session["End"])),
            location=session["Room"],
            attendees=[person["email"] for person in due],
        ),
    ]
