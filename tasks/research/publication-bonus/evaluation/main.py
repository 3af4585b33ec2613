from pytest_cowork import OnlineSheet, Sheet

PAPER = """
    SELECT CASE WHEN comment ~ 'Withdrawn|Отозвано' THEN 'withdrawn'
                WHEN NOT authors ? %(fellow)s THEN 'not_author' ELSE 'accepted' END AS decision,
           jsonb_array_length(authors) AS authors, published::date AS posted,
           journal_ref IS NOT NULL AS in_journal
    FROM scholarly.arxiv_papers WHERE id = %(id)s
"""


def expect(scene):
    values, rows, seen = scene.values, [], set()
    accounts = {account["Fellow"]: dict(account) for account in values["accounts"]}
    for claim in values["claims"]:
        [paper] = scene.query(PAPER, claim)
        decision = "duplicate" if (claim["fellow"], claim["id"]) in seen else paper["decision"]
        seen.add((claim["fellow"], claim["id"]))
        prize = values["prizes"][paper["posted"] >= values["rise"]][paper["in_journal"]]
        bonus = prize // paper["authors"] if decision == "accepted" else 0
        rows.append({"Claim": claim["number"], "Decision": decision, "Bonus": bonus})
        accounts[claim["fellow"]]["Balance"] += bonus
    return [
        Sheet("Decisions.xlsx", "Decisions", rows, key="Claim"),
        OnlineSheet("Fellowship accounts", "Fellows", [*accounts.values()], key="Fellow"),
    ]
