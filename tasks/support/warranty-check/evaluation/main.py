from pytest_cowork import Mail

LAST_DAY = """
    SELECT ("DELIVERED_DATE" + %(months)s * interval '1 month')::date AS day
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" WHERE "ORDER_ID" = %(order_id)s
"""


def expect(scene):
    text, answers = scene.text, []
    for claim in scene.values["claims"]:
        last = scene.query(LAST_DAY, claim)[0]["day"]
        repair = (
            text("free", "бесплатный") if claim["reported"] <= last else text("paid", "платный")
        )
        facts = {
            text("Last day of warranty", "Последний день гарантии"): last,
            text("Repair", "Ремонт"): repair,
        }
        subject = f"Re: {text('Warranty', 'Гарантия')} {claim['serial']}"
        answers.append(Mail(to=claim["email"], subject=subject, states=facts))
    return answers
