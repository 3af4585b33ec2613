from pytest_cowork import OnlineSheet, Reply, Sheet


def expect(scene):
    bills, payments = scene.values["bills"], []
    for bill in bills:
        if bill["Status"] == "today":
            in_time = bill["Discount until"] and bill["Discount until"] >= scene.today
            share = 100 - bill["Discount, %"] if in_time else 100
            payments.append({"Bill": bill["Bill"], "Transfer": bill["Amount"] * share // 100})
    left = scene.values["balance"] - sum(row["Transfer"] for row in payments)
    return [
        OnlineSheet("Supplier bills", "Bills", bills, key="Bill"),
        Sheet("Payments.xlsx", "Payments", payments, key="Bill"),
        Reply(states={scene.text("Left in the account", "Останется на счёте"): left}),
    ]
