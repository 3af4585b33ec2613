from collections import Counter

from pytest_cowork import DataFile, Mail, Rows

REQUESTS = """
    SELECT "REQUEST_ID" AS id, "EMPLOYEE_ID" AS person, "EMAIL" AS email, r."STATUS" AS status,
           ARRAY(SELECT "CALENDAR_DATE" FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
                 WHERE "IS_WORKING_DAY"
                   AND "CALENDAR_DATE" BETWEEN "START_DATE" AND "END_DATE") AS days
    FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS" r
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" USING ("EMPLOYEE_ID")
    WHERE "MANAGER_ID" = %(manager_id)s ORDER BY "LEAVE_TYPE" <> 'study', "REQUESTED_DATE"
"""


def expect(scene):
    requests = scene.query(REQUESTS, scene.values)
    away = Counter(day for r in requests if r["status"] == "approved" for day in r["days"])
    log, mails = [], []
    for request in (r for r in requests if r["status"] == "pending"):
        full = min((d for d in request["days"] if away[d] >= scene.values["limit"]), default=None)
        if request["id"] == scene.values["withdrawn"]:
            outcome = {"Status": "cancelled", "Conflict date": None}
        elif full:
            outcome = {"Status": "rejected", "Conflict date": full}
            mails.append(_refusal(scene, request, full))
        else:
            outcome = {"Status": "approved", "Conflict date": None}
            away.update(request["days"])
        log.append({"Request ID": request["id"], "Employee ID": request["person"]} | outcome)
    log.sort(key=lambda row: row["Request ID"])
    updated = [{"REQUEST_ID": row["Request ID"], "STATUS": row["Status"]} for row in log]
    return [
        Rows("sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS", updated=updated),
        DataFile("leave_decisions.csv", log, key="Request ID", order_by="Request ID"),
        *mails,
    ]


def _refusal(scene, request, day):
    return Mail(
        to=request["email"],
        subject=scene.text("Leave request rejected", "Заявка на отпуск отклонена"),
        states={
            scene.text("Request ID", "Номер заявки"): request["id"],
            scene.text("Conflict date", "Дата конфликта"): day,
        },
    )
