from pytest_cowork import Mail


def expect(scene):
    values = scene.values
    revenue = sum(sale["AMOUNT"] for sale in values["sales"] if sale["SALE_DATE"].month == 2)
    if scene.happened("begin_load"):
        revenue += sum(amount for _, _, amount in values["late"])
    subject = scene.text("Marketplace revenue", "Выручка с маркетплейсов")
    states = {scene.text("Revenue", "Выручка"): revenue}
    return [Mail(to=values["chief"], subject=subject, states=states)]
