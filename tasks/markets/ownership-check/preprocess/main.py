from datetime import date, timedelta
from decimal import Decimal

from . import texts

STAKES = """
    SELECT symbol, "Holder" AS holder, round(100 * "pctHeld", 2) AS stake
    FROM moex.holders, jsonb_to_recordset(data) h("Holder" text, "pctHeld" numeric)
    WHERE "Holder" ~ %s ORDER BY symbol, "pctHeld" DESC, holder_type
"""
LEAST = 5


def prepare(scene):
    random, text, companies, declared, tickers = scene.random, scene.text, {}, [], []
    stakes = scene.query(STAKES, [f"{random.choice(texts.FAMILIES)}|{texts.HOLDING}"])
    members = list(dict.fromkeys(row["holder"] for row in stakes))
    for row in stakes:
        companies.setdefault(row["symbol"], {})[row["holder"]] = row["stake"]

    def draw(suits):
        """A company, its largest holder in the group, and the stake of all the others."""
        free = [t for t, held in companies.items() if t not in tickers and suits([*held.values()])]
        tickers.append(random.choice(free))
        (largest, _), *others = companies[tickers[-1]].items()
        return tickers[-1], largest, sum(stake for _, stake in others)

    def percent(least, most):
        return Decimal(random.randint(least, most)).scaleb(-2)

    # The exchange's lists are of 31 December.
    earlier, later = date(2025, 9, 30), date(2026, 1, 20) + timedelta(weeks=random.randint(0, 4))
    # The lists say related. A later declaration overrules that, and an earlier one does not.
    for day in (later, earlier):
        ticker, member, _ = draw(lambda held: sum(held) >= LEAST > sum(held[1:]) + 1)
        declared.append([member, ticker, percent(20, 90), day])
    # The lists say unrelated. The later declaration brings the group to the very threshold.
    for day, excess in ((later, percent(0, 0)), (earlier, percent(30, 150))):
        ticker, member, others = draw(lambda held: sum(held) < LEAST and len(held) > 1)
        declared.append([member, ticker, LEAST - others + excess, day])
    # A stake that only the declaration has, and a company that only the lists have.
    ticker, *_ = draw(lambda held: len(held) < len(members))
    absent = next(member for member in members if member not in companies[ticker])
    declared.append([absent, ticker, percent(10, 40), later])
    draw(lambda held: True)

    title, group, table = text(*texts.HEADINGS)
    rows = [text(*texts.COLUMNS), *sorted(declared, key=lambda row: row[1])]
    blocks = [title, group, *(f"- {member}" for member in members), table, rows]
    scene.write("Declaration.pdf", scene.pdf(blocks))
    rules = text(*texts.RULES).format(least=LEAST)
    scene.add_article("FIN", text(*texts.TITLE), rules, labels=["policy"])
    [counsel] = scene.staff(role=("General Counsel", "Директор по правовым вопросам"))
    scene.values.update(tickers=sorted(tickers), counsel=counsel["email"], least=LEAST)
    scene.values.update(members=members, declared=declared)
