from collections import Counter

from pytest_cowork import Sheet

RULES = ["majority", "chain"]


def register(firm, values):
    clients = [firm.matters[number].client for number in firm.open_matters]
    matters = Counter(firm.chain(client)[-1] for client in clients)
    for debtor in values["debtors"]:
        known, head = firm.ownership(debtor), firm.chain(debtor)[-1]
        yield {
            "Debtor": firm.companies[debtor],
            "Owner": firm.companies.get(known.owner),
            "Former owner": firm.companies.get(known.previous),
            "Head": firm.companies[head],
            "Open matters": matters[head],
        }


def expect(scene):
    return [Sheet("Conflicts.xlsx", "Check", register(scene.firm, scene.values), key="Debtor")]
