import re

from pytest_cowork import Desk

WORDS = (
    ("Related parties", "Related", "yes", "no"),
    ("Связанные стороны", "Связанные", "да", "нет"),
)


async def solve(episode):
    desk = Desk(episode)
    title, label, yes, no = desk.text(*WORDS)
    rules = await desk.call("teamly", "get_page", title=title)
    least = int(re.search(r"(\d+)%", str(rules))[1])
    declaration = re.sub(" +", " ", await desk.read("Declaration.pdf"))
    declared = re.findall(r"(?m)^ ?(.+) (\w+\.ME) ([\d.]+) (\S+)", declaration)

    rows = []
    for ticker in desk.values["tickers"]:
        stakes = {name: (day, float(x)) for name, company, x, day in declared if company == ticker}
        for kind in ("institutional_holders", "mutualfund_holders"):
            found = await desk.call(
                "moex-finance", "get_holder_info", ticker=ticker, holder_type=kind
            )
            for holder in found[kind]:
                name, listed = holder["Holder"], (holder["Date Reported"], 100 * holder["pctHeld"])
                if name in declaration:
                    stakes[name] = max(listed, stakes.get(name, listed))
        total = round(sum(stake for _, stake in stakes.values()), 2)
        rows.append([ticker, total, yes if total >= least else no])

    rows.sort(key=lambda row: -row[1])
    await desk.write_document("Related_parties.docx", [[["Ticker", "Stake", "Related"], *rows]])
    body = {label: [row[0] for row in rows if row[2] == yes]}
    await desk.send(desk.values["counsel"], title, body, attachments="Related_parties.docx")
