from pytest_cowork import Document, Rows

NOT_ENTERED = {"withdrawn": "withdrawn", "loop": "returned"}
PENDING = """
    SELECT "REQUEST_ID", %(manager)s::int AS "APPROVER_ID"
    FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    WHERE "EMPLOYEE_ID" = %(person)s AND "STATUS" = 'pending' AND "APPROVER_ID" <> %(manager)s
    ORDER BY 1
"""


def expect(scene):
    present = {person["id"]: person["manager_id"] for person in scene.staff()}
    report, moved, requests = [], [], []
    for item, (case, (person, manager)) in enumerate(scene.values["moves"].items(), 1):
        if case in NOT_ENTERED:
            manager = present[person]
        else:
            requests += scene.query(PENDING, {"person": person, "manager": manager})
        if manager != present[person]:
            moved.append({"EMPLOYEE_ID": person, "MANAGER_ID": manager})
        row = {"Item": item, "Employee ID": person, "Manager ID": manager}
        report.append(row | {"Result": NOT_ENTERED.get(case, "entered")})
    heading = scene.text("Transfers", "Переводы")
    return [
        Rows("sf_data.HR_ANALYTICS__PUBLIC__EMPLOYEES", updated=moved),
        Rows("sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS", updated=requests),
        Document("Transfers.docx", headings=heading, table=report, key="Item", order_by="Item"),
    ]
