from pytest_cowork import Desk

WINTER = {"status": ["completed"], "dateAfter": "2026-01-01", "dateBefore": "2026-02-28"}
WORDS = (("Your club coupon", "Code", "You spent"), ("Ваш клубный купон", "Код", "Ваши покупки"))


async def solve(episode):
    desk = Desk(episode)
    subject, code_label, spent_label = desk.text(*WORDS)
    forms = (await desk.call("forms", "list_forms"))["forms"]
    [form] = [each["formId"] for each in forms if each["title"] == desk.values["form"]]
    responses = (await desk.call("forms", "get_form_responses", formId=form))["responses"]
    choices = {each["respondentEmail"]: str(each["answers"]) for each in responses}
    tiers = await desk.read_table("Tiers.xlsx", "Tiers")

    for email, choice in choices.items():
        [account] = (await desk.call("insales", "woo_customers_list", email=email))["customers"]
        spent = await spending(desk, account["id"])
        reached = [tier for tier in tiers if spent >= tier["From"]]
        if not reached:
            continue
        tier = max(reached, key=lambda tier: tier["From"])
        in_percent = desk.text("percentage", "процент") in choice
        coupon = {
            "code": f"CLUB-{account['id']}",
            "discount_type": "percent" if in_percent else "fixed_cart",
            "amount": str(tier["Percent" if in_percent else "Roubles"]),
            "usage_limit": 1,
            "email_restrictions": [email],
            "date_expires": desk.values["expires"],
        }
        await desk.call("insales", "woo_coupons_create", couponData=coupon)
        await desk.send(email, subject, {code_label: coupon["code"], spent_label: f"{spent:.2f}"})


async def spending(desk, account):
    found = await desk.call("insales", "woo_orders_list", customer=account, perPage=100, **WINTER)
    refunds = [refund["amount"] for order in found["orders"] for refund in order["refunds"]]
    return round(sum(order["total"] for order in found["orders"]) - sum(refunds), 2)
