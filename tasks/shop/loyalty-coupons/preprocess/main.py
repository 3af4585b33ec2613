from datetime import timedelta

from .texts import FORM, OPTIONS, QUESTION, REFUND

BUYERS = """
    SELECT c.id, email, max(o.id) AS last_order, sum(total) AS spent
    FROM wc.customers c JOIN wc.orders o ON customer_id = c.id
    WHERE status = 'completed' AND o.date_created::date BETWEEN '2026-01-01' AND '2026-02-28'
      AND role = 'customer' AND c.id NOT IN (
          SELECT customer_id FROM wc.orders JOIN wc.refunds ON order_id = wc.orders.id)
    GROUP BY c.id HAVING count(*) <= %s AND sum(total) BETWEEN %s AND %s AND total_spent >= %s
    ORDER BY 1
"""
CANCEL = """
    UPDATE wc.orders SET status = 'cancelled', date_paid = NULL, date_completed = NULL WHERE id = %s
"""


def prepare(scene):
    random = scene.random
    silver, gold = random.choice([4000, 5000, 6000]), random.choice([18000, 20000, 25000])
    tiers = [
        ["Silver", silver, random.randint(4, 7), random.randrange(300, 700, 50)],
        ["Gold", gold, random.randint(9, 12), random.randrange(1000, 2100, 100)],
    ]
    header = ["Tier", "From", "Percent", "Roubles"]
    scene.write("Tiers.xlsx", scene.workbook({"Tiers": [header, *tiers]}))

    best = random.sample(scene.query(BUYERS, [8, gold, 10**6, 0]), 2)
    # This one has spent enough only if other months are counted.
    lapsed = random.choice(scene.query(BUYERS, [8, 1, silver - 1, silver]))
    middling = scene.query(BUYERS, [1, silver + 100, gold - 1, 0])
    plain, exact, slipped, cancelled = random.sample(middling, 4)
    scene.query(CANCEL, [cancelled["last_order"]])
    # Refunds leave one member just at the threshold, and another just below it.
    for member, left in (exact, silver), (slipped, silver - random.randint(1, 200)):
        refund = {"order_id": member["last_order"], "amount": member["spent"] - left}
        refund |= {"reason": scene.text(*REFUND), "date_created": scene.now - timedelta(days=1)}
        scene.insert("wc.refunds", [refund])

    # Each of the best two takes another kind of reward, and the plain member changes their mind.
    choices = [*zip(best, (0, 1), strict=True)]
    choices += [(each, random.randrange(2)) for each in (lapsed, exact, slipped, cancelled)]
    choices.append((plain, first := random.randrange(2)))
    random.shuffle(choices)
    choices.append((plain, 1 - first))
    question, options = scene.text(*QUESTION), scene.text(*OPTIONS)
    responses = [
        {"email": member["email"], question: options[at], "date": scene.now - timedelta(hours=ago)}
        for (member, at), ago in zip(choices, range(190, 0, -25), strict=True)
    ]
    scene.add_form(scene.text(*FORM), [{"title": question, "options": options}], responses)
    expires = scene.today + timedelta(days=random.randint(30, 60))
    fixed = {member["id"]: bool(at) for member, at in choices}
    scene.values.update(form=scene.text(*FORM), expires=expires, tiers=tiers, fixed=fixed)
