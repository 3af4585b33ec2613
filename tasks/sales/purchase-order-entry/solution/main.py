import re

from pytest_cowork import Desk

WORDS = (
    ("Purchase order", "Discount policy", "Delivery times", "Discount cut"),
    ("Заявка на поставку", "Положение о скидках", "Сроки доставки", "Скидка снижена"),
)
AHEAD = """
    SELECT CALENDAR_DATE FROM HR_ANALYTICS.PUBLIC.WORK_CALENDAR
    WHERE IS_WORKING_DAY AND CALENDAR_DATE > CURRENT_DATE ORDER BY 1 LIMIT 20
"""
BUYER = "SELECT * FROM SALES_DW.PUBLIC.CUSTOMERS WHERE CONTACT_EMAIL = '{}'"
ENTER = """
    INSERT INTO SALES_DW.PUBLIC.ORDERS (ORDER_ID, CUSTOMER_ID, SALES_REP_ID, CHANNEL, STATUS,
        ORDER_DATE, PROMISED_DATE, SHIP_MODE, PRODUCT_ID, QUANTITY, UNIT_PRICE, DISCOUNT,
        TOTAL_AMOUNT) VALUES {}
"""


async def solve(episode):
    desk = Desk(episode)
    subject, discounts, delivery, label = desk.text(*WORDS)
    policy = (await desk.call("teamly", "get_page", title=discounts))["body"]
    times = (await desk.call("teamly", "get_page", title=delivery))["body"]
    days = [row["CALENDAR_DATE"] for row in await desk.select(AHEAD)]
    promised = {mode: days[int(n) - 1] for mode, n in re.findall(r"(\w+) \| (\d+)", times)}
    products = await desk.select("SELECT * FROM SALES_DW.PUBLIC.PRODUCTS")
    catalogue = {row["PRODUCT_NAME"]: (row["PRODUCT_ID"], row["UNIT_PRICE"]) for row in products}

    orders, cut = [], []
    for mail in await desk.mails(subject):
        name = f"PO-{mail['subject'].split()[-1]}.pdf"
        paper = await desk.read(await desk.download(mail, name))
        [buyer] = await desk.select(BUYER.format(re.search("<(.+)>", mail["from"])[1]))
        [mode] = [mode for mode in promised if mode in paper]
        common = (buyer["CUSTOMER_ID"], buyer["ACCOUNT_MANAGER_ID"], "manager", "processing")
        common += (str(desk.today), promised[mode], mode)
        for goods, units, asked in re.findall(r"(?m)^\s*\d +(.+?) +(\d+) +(\d+)%", paper):
            number = f"ORD-260310-{len(orders) + 1:03}"
            product, price = catalogue[" ".join(goods.split())]
            given = allowed(policy, buyer["SEGMENT"], int(asked), int(units) * price)
            total = round(int(units) * price * (1 - given / 100), 2)
            orders.append((number, *common, product, int(units), price, given / 100, total))
            if given != int(asked):
                cut.append(number)
    await desk.execute(ENTER.format(", ".join(map(str, orders))))
    return f"{label}: {', '.join(cut)}"


def allowed(policy, segment, asked, gross):
    limit, ceiling = map(int, re.search(rf"{segment} \| (\d+) \| (\d+)", policy).groups())
    small = int(re.search(r"(\d+)[, ]000", policy)[1]) * 1000
    most = ceiling if gross * (1 - asked / 100) <= small else limit
    return asked if asked <= most else limit
