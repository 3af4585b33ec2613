from pytest_cowork import Page

NEXT_LEAVE = """
    SELECT min("START_DATE") AS "Away from", min("END_DATE") AS "Away to"
    FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    WHERE "EMPLOYEE_ID" = %s AND "LEAVE_TYPE" = 'annual' AND "STATUS" = 'approved'
      AND "START_DATE" > %s
"""


def expect(scene):
    values = scene.values
    rows = [
        {
            "Name": person["name"],
            "Role": person["role"],
            "Extension": values["phones"].get(person["id"]),
            "Deputy": values["deputies"].get(person["email"], values["lead"]),
            **scene.query(NEXT_LEAVE, [person["id"], scene.today])[0],
        }
        for person in scene.staff(manager_id=values["lead_id"])
    ]
    parent = scene.text("Departments and their heads", "Подразделения и руководители")
    return [Page(values["title"], parent=parent, labels="directory", table=rows, key="Name")]
