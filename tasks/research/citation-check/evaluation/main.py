from decimal import Decimal

from pytest_cowork import Document, Mail, Sheet

# The paper's own figure in each version, the latest first.
FIGURES = r"""
    SELECT comment ~ 'Withdrawn|Отозвано' AS withdrawn,
           own[array_position(header, %(Benchmark)s)] AS figure
    FROM arxiv.papers p JOIN arxiv_latex.papers version ON starts_with(version.id, p.id),
         string_to_array(substring(full_prompt, 'toprule\n([^\n]+) \\\\'), ' & ') header,
         substring(full_prompt, '\n(' || %(Method)s || ' \([^\n]+) \\\\') line,
         string_to_array(line, ' & ') own
    WHERE p.id = %(Preprint)s ORDER BY processed_at DESC
"""
WORDS = (("Report checked", "Corrected", "Withdrawn"), ("Отчёт проверен", "Исправлено", "Отозвано"))


def expect(scene):
    values, checks, table = scene.values, [], []
    for claim in values["table"]:
        verdict, latest = _judge(claim["Result"], scene.query(FIGURES, claim))
        checks.append({"Claim": claim["Claim"], "Verdict": verdict, "Latest": latest})
        figures = {"Preprint": Decimal(claim["Preprint"]), "Result": latest or claim["Result"]}
        table.append(claim | figures)

    def having(*verdicts):
        return [row["Claim"] for row in checks if row["Verdict"] in verdicts]

    subject, corrected, withdrawn = scene.text(*WORDS)
    kept = {"headings": values["title"], "states": [values["intro"]]}
    return [
        Sheet("Checks.xlsx", "Checks", checks, key="Claim"),
        Document("Report.docx", table=table, key="Claim", order_by="Claim", **kept),
        Mail(
            to=values["author"],
            subject=subject,
            states={corrected: having("outdated", "wrong"), withdrawn: having("withdrawn")},
        ),
    ]


def _judge(quoted, versions):
    if versions[0]["withdrawn"]:
        return "withdrawn", None
    latest, *earlier = (Decimal(version["figure"]) for version in versions)
    if quoted == latest:
        return "confirmed", latest
    return "outdated" if quoted in earlier else "wrong", latest
