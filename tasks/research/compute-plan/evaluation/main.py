from datetime import timedelta

from pytest_cowork import Event, Slides

COST = r"""
    SELECT runs AS "Runs", runs * cost[1]::numeric AS "Hours", cost[2]::int AS memory
    FROM arxiv_latex.papers,
         regexp_match(full_prompt, '\n' || %(Method)s || ' & (\S+) & (\d+) ') cost,
         LATERAL (SELECT substring(full_prompt, '(?:mean of|среднее по) (\d+)')::int AS runs) n
    WHERE id = %(Preprint)s
"""
WORDS = (
    "Papers to reproduce|Left out|Not enough memory|Not enough time|Reproduction runs",
    "Что воспроизводим|Что не вошло|Не хватает памяти|Не хватает времени|Запуски на сервере",
)
COLUMNS = ["Method", "Runs", "Hours", "Points"]


def expect(scene):
    terms = scene.values["terms"]
    wishes = [wish | scene.query(COST, wish)[0] for wish in scene.values["wishes"]]
    able = [wish for wish in wishes if wish["memory"] <= terms["memory"]]
    plans = [[]]
    for wish in able:
        plans += [[*p, wish] for p in plans if _sum([*p, wish], "Hours") <= terms["hours"]]
    best = max(plans, key=lambda plan: _sum(plan, "Points"))

    chosen, left_out, memory, time, event = scene.text(*WORDS).split("|")
    reasons = {
        memory: [wish["Method"] for wish in wishes if wish not in able],
        time: [wish["Method"] for wish in able if wish not in best],
    }
    end = terms["start"] + timedelta(minutes=int(60 * _sum(best, "Hours")))
    return [
        Slides("Plan.pptx", titles=[chosen, left_out]),
        Slides("Plan.pptx", slide=chosen, table=best, columns=COLUMNS, key="Method"),
        Slides("Plan.pptx", slide=left_out, states=reasons),
        Event(summary=event, start=terms["start"], end=end, attendees=[]),
    ]


def _sum(plan, column):
    return sum(wish[column] for wish in plan)
