import re

from pytest_cowork import Desk


async def solve(episode):
    await record_request(Desk(episode), looks_again=True)


async def record_request(desk, looks_again):
    [mail] = await desk.mails(desk.text("Urgent request REQ", "Срочная заявка REQ"))
    request, product, needed = re.findall(r"REQ-\d+|PRD-\d+|\d+", mail["body"])
    free = await free_units(desk, product)
    if looks_again and desk.notices():
        free = await free_units(desk, product)
    reserved = min(free, int(needed))
    row = request, product, reserved, int(needed) - reserved
    await desk.execute(f"INSERT INTO SALES_DW.PUBLIC.RESERVATIONS VALUES {row}")


async def free_units(desk, product):
    of_it = f"WHERE PRODUCT_ID = '{product}'"
    [stock] = await desk.select(f"SELECT STOCK_QUANTITY FROM SALES_DW.PUBLIC.PRODUCTS {of_it}")
    held = await desk.select(f"SELECT RESERVED FROM SALES_DW.PUBLIC.RESERVATIONS {of_it}")
    return stock["STOCK_QUANTITY"] - sum(row["RESERVED"] for row in held)
