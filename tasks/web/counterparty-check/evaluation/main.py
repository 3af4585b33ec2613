from pytest_cowork import Mail, Rows

CUSTOMERS = "sf_data.SALES_DW__PUBLIC__CUSTOMERS"
RECORD = 'SELECT * FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" WHERE "CUSTOMER_ID" = %s'


def expect(scene):
    text, updated, blocked, withdrawn = scene.text, [], [], 0
    year_ago = scene.today.replace(year=scene.today.year - 1)
    for customer, card in scene.values["cards"].items():
        [old] = scene.query(RECORD, [customer])
        new = {"CUSTOMER_NAME": card["name"], "CREDIT_LIMIT": old["CREDIT_LIMIT"]}
        if card["closing"] or (card["share"] > 50 and card["owner"]["closing"]):
            new["CREDIT_LIMIT"] = 0
            blocked.append(customer)
        elif card["registered"] > year_ago:
            new["CREDIT_LIMIT"] = scene.values["cap"]
        withdrawn += old["CREDIT_LIMIT"] - new["CREDIT_LIMIT"]
        if changes := {column: value for column, value in new.items() if value != old[column]}:
            updated.append({"CUSTOMER_ID": customer} | changes)
    return [
        Rows(CUSTOMERS, updated=updated),
        Mail(
            to=scene.values["controller"],
            subject=text("New customers checked", "Новые клиенты проверены"),
            states={
                text("Blocked", "Заблокированы"): blocked,
                text("Credit withdrawn", "Лимиты снижены на"): withdrawn,
            },
        ),
    ]
