from pytest_cowork import Sheet


def expect(scene):
    return [Sheet("Ledger.xlsx", "Payments", scene.values["payments"], key="Payment")]
