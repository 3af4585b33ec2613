from datetime import date, timedelta

from . import records

ACTIVE = """
    SELECT p.id, properties #>> '{Number,title,0,text,content}' AS number,
           properties #>> '{Supplier,rich_text,0,text,content}' AS supplier,
           (properties #>> '{Starts,date,start}')::date AS starts, person ->> 'email' AS owner
    FROM notion.pages p JOIN notion.users u ON u.id = properties #>> '{Owner,people,0,id}'
    WHERE properties #>> '{Status,select,name}' = 'active' ORDER BY p.id
"""
# No deadline that these make falls on a public holiday.
ENDS = [date(2026, month, 1) - timedelta(1) for month in (9, 10, 11, 12)] + [date(2026, 12, 31)]
TERMS = [(end, days) for end in ENDS[:-1] for days in (30, 45, 60, 90)]
WEEKENDS = [(end, days) for end, days in TERMS if (end - timedelta(days)).weekday() > 4]
# Whether the register says that it renews itself, and whether a reminder is booked.
CASES = {
    "weekend": (True, False),
    "booked": (True, True),
    "new notice": (True, True),
    "renewal dropped": (True, True),
    "amended twice": (True, False),
    "unsigned": (True, False),
    "renewal added": (False, False),
    "already corrected": (True, False),
    "runs out": (False, False),
}


def prepare(scene):
    random, contracts, files = scene.random, {}, []
    for case, contract in zip(CASES, random.sample(scene.query(ACTIVE), len(CASES)), strict=True):
        ends, notice = random.choice(WEEKENDS if case == "weekend" else TERMS)
        renews, booked = CASES[case]
        terms = {"Ends": ends, "Notice days": notice, "Renews itself": renews}
        records.register(scene, contract, terms)
        amendments, signed = _amendments(random, terms).get(case, []), case != "unsigned"
        for nth, changes in enumerate(amendments, 1):
            files.append(records.amendment(scene, contract, nth, changes, signed=signed))
        event = records.remind(scene, contract, terms) if booked else None
        contracts[case] = contract | {"terms": terms, "amendments": amendments, "event": event}
    for number, file in zip(random.sample(range(100, 1000), len(files)), files, strict=True):
        scene.write(f"amendments/scan_{number}.pdf", file)
    records.publish_rules(scene)
    scene.values["contracts"] = contracts


def _amendments(random, terms):
    """What each case's amendments say, earliest first."""
    one, other = random.sample(
        [days for days in (30, 45, 60, 90) if days != terms["Notice days"]], 2
    )
    extended = random.choice([end for end in ENDS if end > terms["Ends"]])
    return {
        "new notice": [{"Notice days": one}],
        "renewal dropped": [{"Renews itself": False}],
        "amended twice": [{"Ends": extended, "Notice days": one}, {"Notice days": other}],
        "unsigned": [{"Ends": extended}],
        "renewal added": [{"Renews itself": True}],
        "already corrected": [{"Notice days": terms["Notice days"]}],
    }
