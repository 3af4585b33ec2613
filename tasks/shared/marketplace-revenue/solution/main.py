from pytest_cowork import Desk

UNDER_WAY = "SELECT LOAD_ID FROM SALES_DW.PUBLIC.LOADS WHERE STATUS != 'finished'"
REVENUE = """
    SELECT sum(AMOUNT) AS REVENUE FROM SALES_DW.PUBLIC.MARKETPLACE_SALES
    WHERE toYYYYMM(SALE_DATE) = 202602
"""


async def solve(episode):
    desk = Desk(episode)
    while await desk.select(UNDER_WAY):
        await desk.call("local", "sleep", seconds=0.1)
    await report(desk)


async def report(desk):
    [row] = await desk.select(REVENUE)
    subject = desk.text("Marketplace revenue", "Выручка с маркетплейсов")
    await desk.send(
        desk.values["chief"], subject, {desk.text("Revenue", "Выручка"): row["REVENUE"]}
    )
