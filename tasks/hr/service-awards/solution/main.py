from pytest_cowork import Desk

STAFF = """
    SELECT e.EMPLOYEE_NAME, e.DEPARTMENT, e.HIRE_DATE, e.EMAIL, m.EMAIL AS MANAGER
    FROM HR.PUBLIC.EMPLOYEES e LEFT JOIN HR.PUBLIC.EMPLOYEES m ON m.EMPLOYEE_ID = e.MANAGER_ID
    WHERE e.STATUS = 'active' AND e.OFFICE = '{office}' ORDER BY e.EMPLOYEE_ID
"""
WORDS = (
    ("Years with us", "Gift", "Long-service ceremony"),
    ("Лет в компании", "Подарок", "Награждение за выслугу лет"),
)


async def solve(episode):
    desk = Desk(episode)
    title, gift_label, summary = desk.text(*WORDS)
    first, last, day = (str(desk.values[name]) for name in ("first", "last", "day"))
    staff = await desk.select(STAFF.format(**desk.values))
    slides, guests = [], set()
    for years, gift in (await desk.read_cells("Awards.xlsx", "Gifts"))[1:]:
        earliest, latest = (f"{int(end[:4]) - years}{end[4:]}" for end in (first, last))
        if people := [person for person in staff if earliest <= person["HIRE_DATE"] <= latest]:
            table = [["Name", "Department", "Hired"], *([*p.values()][:3] for p in people)]
            notes = f"{gift_label}: {gift}"
            slides.append({"title": f"{title}: {years}", "table": table, "notes": notes})
            guests.update(*((person["EMAIL"], person["MANAGER"]) for person in people))
    await desk.write_deck("Ceremony.pptx", slides)
    invited = sorted(filter(None, guests))
    await desk.book(summary, f"{day}T17:00:00", f"{day}T18:00:00", attendees=invited)
