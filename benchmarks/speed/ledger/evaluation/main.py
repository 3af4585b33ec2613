from pytest_cowork import Sheet

INSTALMENTS = """
    SELECT n AS "Number", 'I-' || n AS "Reference", %s + n AS "Due", n * 1.25 AS "Amount"
    FROM generate_series(1, %s::int) n
"""


def expect(scene):
    rows = scene.query(INSTALMENTS, [scene.today, scene.values["count"]])
    return [Sheet("Ledger.xlsx", "Instalments", rows, key="Number", order_by="Number")]
