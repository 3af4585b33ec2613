from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    names, rows = firm.companies, []
    codes = {name: code for code, name in names.items()}
    heads = [(await firm.chain(m.client))[-1] for m in firm.matters.values() if m.is_open]
    for line in await desk.read_table("debtors.csv"):
        debtor = codes[line["Debtor"]]
        *_, head = await firm.chain(debtor)
        known = await firm.ownership(debtor)
        owners = {"Owner": names.get(known.owner), "Former owner": names.get(known.previous)}
        group = {"Head": names[head], "Open matters": heads.count(head)}
        rows.append({"Debtor": line["Debtor"], **owners, **group})
    await deliver(desk, rows)


async def deliver(desk, rows):
    await desk.write_workbook("Conflicts.xlsx", {"Check": rows})
