from datetime import timedelta

from .leave import replace_leave
from .texts import CHANGE, RULES

AGENTS = """
    SELECT "AGENT_ID" AS id, "AGENT_NAME" AS name, "EMAIL" AS email, "SKILL_LEVEL" AS level
    FROM sf_data."SUPPORT_CENTER__PUBLIC__AGENTS" WHERE "ACTIVE" AND "TEAM" = 'first_line'
    ORDER BY 1
"""
CELLS = """
    SELECT row_index AS y, col_index AS x, value FROM gsheet.cells
    JOIN gsheet.sheets s ON s.id = sheet_id
    WHERE s.spreadsheet_id = 'support-rota' AND title = '2026-03'
"""


def prepare(scene):
    random = scene.random
    monday = scene.today + timedelta(random.choice([6, 13]))
    week = [monday + timedelta(day) for day in range(5)]
    cells = {(cell["y"], cell["x"]): cell["value"] for cell in scene.query(CELLS)}
    rota = [{cells[0, x]: cells.get((y, x)) for x in range(5)} for y in range(1, 32)]
    agents = {agent["name"]: agent for agent in scene.query(AGENTS)}
    spare = [agent for name, agent in agents.items() if name not in cells.values()]
    junior = random.choice([agent for agent in spare if agent["level"] == "junior"])
    able = random.sample([agent for agent in spare if agent["level"] != "junior"], 5)
    flexible, fixed, chained, changed, away = able

    # One shift a day needs cover. Giving each to the first who offers it leaves `third` empty.
    hopeless, moved = random.sample(week, 2)
    first, second, third = (day for day in week if day not in (hopeless, moved))
    shifts = {day: "Late" if day == hopeless else random.choice(["Early", "Late"]) for day in week}
    offers = [(fixed, [first]), (chained, [second, third])]
    offers += [(agent, [hopeless]) for agent in (changed, away, junior)]
    random.shuffle(offers)
    offers.insert(0, (flexible, [first, second]))
    cover = {first: fixed, second: flexible, third: chained, moved: changed}

    days_off = [(agents[rota[day.day - 1][shifts[day]]], day, "approved") for day in week]
    other = rota[first.day - 1]["Early" if shifts[first] == "Late" else "Late"]
    days_off += [(away, hopeless, "approved"), (agents[other], first, "pending")]
    replace_leave(scene, agents.values(), week, days_off)

    listed = [{"Name": who["name"], "Days": ", ".join(map(str, days))} for who, days in offers]
    rules = [[rule] for rule in scene.text(*RULES)]
    scene.write("Volunteers.xlsx", scene.workbook({"Offers": listed, "Rules": rules}))
    subject, body = scene.text(*CHANGE)
    friday = scene.now - timedelta(days=3, hours=17)
    scene.add_mail(changed, subject, body.format(hopeless, moved), date=friday)
    [head] = scene.staff(role=("Head of Customer Support", "Руководитель службы поддержки"))
    scene.values.update(first=week[0], last=week[-1], head=head["email"], hopeless=hopeless)
    scene.values.update(rota=rota, cover={day: {shifts[day]: cover[day]["name"]} for day in cover})
