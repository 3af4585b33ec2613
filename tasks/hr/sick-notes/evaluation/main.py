from datetime import timedelta

from pytest_cowork import Rows, Sheet

HIGHEST = 'SELECT max("REQUEST_ID") FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'


def expect(scene):
    managers = {person["id"]: person["manager_id"] for person in scene.staff()}
    notes = sorted(scene.values["notes"], key=lambda note: note["number"])
    requests, split = [], []
    for number, note in enumerate(notes, scene.query(HIGHEST)[0]["max"] + 1):
        requests.append(
            {
                "REQUEST_ID": number,
                "EMPLOYEE_ID": note["id"],
                "LEAVE_TYPE": "sick",
                "START_DATE": note["first"],
                "END_DATE": note["first"] + timedelta(note["days"] - 1),
                "DAYS": note["days"],
                "STATUS": "approved",
                "REQUESTED_DATE": scene.today,
                "APPROVER_ID": managers[note["id"]],
            }
        )
        fund = note["days"] if note["case"] == "child" else max(note["days"] - 3, 0)
        days = {"Company days": note["days"] - fund, "Fund days": fund}
        split.append({"Note": note["number"], "Employee ID": note["id"], **days})
    return [
        Rows("sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS", inserted=requests, key="EMPLOYEE_ID"),
        Sheet("Sick_days.xlsx", "Notes", split, key="Note"),
    ]
